package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

func argumentNames(inputs []op.Input) (names []string) {
	for _, input := range inputs {
		if input.Arg != "" {
			names = append(names, input.Arg)
		}
	}
	return names
}

// bindInputs gives the arguments to the inputs that go by position. Operations take contents
// and never paths, so this is where files are read.
func bindInputs(cmd *cobra.Command, inputs []op.Input, args []string) (err error) {
	if most := len(argumentNames(inputs)); len(args) > most {
		return usageFault(cmd, "unexpected argument "+fault.Quote(args[most]))
	}
	for _, input := range inputs {
		switch {
		case input.Arg == "" || len(args) == 0 && strings.HasPrefix(input.Arg, "["):
			continue
		case len(args) == 0 || args[0] == "":
			return usageFault(cmd, strings.Trim(input.Arg, "[]")+" is missing")
		}
		switch field := input.Value.Addr().Interface().(type) {
		case *op.File:
			*field, err = readFile(args[0], cmd.InOrStdin())
		case *op.Folder:
			*field, err = openFolder(args[0])
		}
		if err != nil {
			return err
		}
		args = args[1:]
	}
	return nil
}

func readFile(path string, stdin io.Reader) (op.File, error) {
	name, source := "standard input", stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return op.File{}, pathFault(path, err)
		}
		defer func() { _ = file.Close() }()
		name, source = path, file
	}
	data, err := io.ReadAll(io.LimitReader(source, op.MaxFileSize+1))
	if err != nil {
		return op.File{}, pathFault(name, err)
	}
	if len(data) > op.MaxFileSize {
		return op.File{}, fault.Atf(name, 0, "the file is too large; the most is %d MiB", op.MaxFileSize>>20)
	}
	return op.File{Name: name, Data: data}, nil
}

func openFolder(path string) (op.Folder, error) {
	info, err := os.Stat(path)
	if err != nil {
		return op.Folder{}, pathFault(path, err)
	}
	if !info.IsDir() {
		return op.Folder{}, fault.Atf(path, 0, "this is a file, and a folder is needed")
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
