package cli

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
)

func argumentNames(inputs []op.Input) (names []string) {
	for _, input := range inputs {
		if input.Arg != "" {
			names = append(names, input.Arg)
		}
	}
	return names
}

// bindArguments assigns the arguments to the positional inputs.
func bindArguments(cmd *cobra.Command, inputs []op.Input, args []string) error {
	for _, input := range inputs {
		name := strings.Trim(input.Arg, "[].")
		switch {
		case input.Arg == "" || len(args) == 0 && !input.Required():
			continue
		case len(args) == 0:
			return usageFault(cmd, name+" is missing")
		}
		taken := 1
		if input.Value.Kind() == reflect.Slice {
			taken = len(args)
		}
		for _, arg := range args[:taken] {
			if err := (flagValue{input.Value}).Set(arg); err != nil {
				return fault.Newf("%s is %s; %v", name, fault.Quote(arg), err)
			}
		}
		args = args[taken:]
	}
	if len(args) > 0 {
		return usageFault(cmd, "unexpected argument "+fault.Quote(args[0]))
	}
	return nil
}

// readEnvironment fills in omitted inputs from their environment variables. A value may be a secret, so no error shows it.
func readEnvironment(inputs []op.Input) error {
	for _, input := range inputs {
		if text := os.Getenv(input.Env); text != "" && input.Value.IsZero() {
			if err := (flagValue{input.Value}).Set(text); err != nil {
				return fault.Newf("$%s is wrong; %v", input.Env, err)
			}
		}
	}
	return nil
}

// openFiles reads the files that the inputs name, since operations take contents and never paths.
func openFiles(inputs []op.Input, stdin io.Reader) error {
	var faults []error
	for _, input := range inputs {
		var err error
		switch field := input.Value.Addr().Interface().(type) {
		case *op.Folder:
			*field, err = openFolderOrZip(field.Name, stdin, input.MaxFileSize)
		case *op.TextOrFile:
			if isPath(field.Text) {
				*field = op.TextOrFile{File: op.File{Name: field.Text}}
			}
		}
		faults = append(faults, err)
		for _, file := range input.Files() {
			*file, err = readFile(file.Name, stdin, input.MaxFileSize)
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}

// filesOf returns every file that the inputs were given.
func filesOf(inputs ...op.Input) (files []*op.File) {
	for _, input := range inputs {
		files = append(files, input.Files()...)
	}
	return files
}

var extensionPattern = regexp.MustCompile(`^\.[A-Za-z]{2,4}$`)

// isPath reports whether a TextOrFile argument names a file. Text that ends in a file extension counts,
// so that a mistyped path is reported as a missing file.
func isPath(text string) bool {
	info, err := os.Stat(text)
	return text == "-" || err == nil && !info.IsDir() || extensionPattern.MatchString(filepath.Ext(text))
}

func readFile(path string, stdin io.Reader, maxSize int) (op.File, error) {
	name := "standard input"
	source := stdin
	var size int64
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return op.File{}, pathFault(path, err)
		}
		defer func() { _ = file.Close() }()
		name = path
		source = file
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
	}
	tooLarge := fault.Atf(name, 0, "the file is too large; the maximum is %d MiB", maxSize>>20)
	if size > int64(maxSize) {
		return op.File{}, tooLarge
	}
	if err := memory.Require(size, "reading this file"); err != nil {
		return op.File{}, fault.InFile(name, err)
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(source, int64(maxSize)+1)); err != nil {
		return op.File{}, pathFault(name, err)
	}
	if data.Len() > maxSize {
		return op.File{}, tooLarge
	}
	return op.File{Name: name, Data: data.Bytes()}, nil
}

func openFolderOrZip(path string, stdin io.Reader, maxSize int) (op.Folder, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return openFolder(path)
	}
	file, err := readFile(path, stdin, maxSize)
	if err != nil {
		return op.Folder{}, err
	}
	return op.OpenZip(file)
}

func openFolder(path string) (op.Folder, error) {
	info, err := os.Stat(path)
	if err != nil {
		return op.Folder{}, pathFault(path, err)
	}
	if !info.IsDir() {
		return op.Folder{}, fault.Atf(path, 0, "this is a file, but a folder is needed")
	}
	return op.Folder{Name: path, FS: os.DirFS(path)}, nil
}

// pathFault names the path that the user gave, and not the system call that failed.
func pathFault(path string, err error) error {
	var failure *fs.PathError
	if errors.As(err, &failure) {
		err = failure.Err
	}
	return fault.Atf(path, 0, "%v", err)
}
