package op

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"
)

// An Input is one field of an operation's In struct, described by its tags:
//
//	Entries File `json:"entries" arg:"[ENTRIES]"`
//	Games   int  `json:"games" help:"play N games"`
//
// The tags are:
//
//   - json: the input's name. On the command line, its underscores become hyphens.
//   - arg: makes it a positional argument with this name. Square brackets mean that it is optional.
//   - help: its description. The first word in capitals is shown as the name of the flag's value.
//   - mib: a file's size limit in MiB, in place of [MaxFileSize].
//   - env: an environment variable that supplies the value when the flag is not given.
//   - script: "true" if the file is code that will be run.
//
// The field's type is one of:
//
//   - int, uint64, float64, bool or string, or a pointer to one, which stays nil unless the input is given;
//   - [List], [File], [TextOrFile], [NamedFiles] or [Folder];
//   - []string, which collects a repeated flag or all remaining arguments.
//
// An embedded struct adds its own fields as inputs.
type Input struct {
	Name        string // its JSON key
	Arg         string
	Help        string
	Env         string
	Script      bool
	MaxFileSize int           // in bytes
	Value       reflect.Value // the field itself, to be set
}

// InputsOf lists the inputs of the struct that in points to, for a front end's own options.
func InputsOf(in any) []Input { return inputsOf(reflect.ValueOf(in).Elem()) }

func inputsOf(in reflect.Value) []Input {
	var inputs []Input
	for field, value := range in.Fields() {
		if field.Anonymous {
			inputs = append(inputs, inputsOf(value)...)
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		mebibytes, _ := strconv.Atoi(field.Tag.Get("mib"))
		inputs = append(inputs, Input{
			Name:        name,
			Arg:         field.Tag.Get("arg"),
			Help:        field.Tag.Get("help"),
			Env:         field.Tag.Get("env"),
			Script:      field.Tag.Get("script") == "true",
			MaxFileSize: cmp.Or(mebibytes<<20, MaxFileSize),
			Value:       value,
		})
	}
	return inputs
}

// Required reports whether the input is a positional argument that must be given.
func (in Input) Required() bool { return in.Arg != "" && !strings.HasPrefix(in.Arg, "[") }

// Files returns every file that the input was given.
func (in Input) Files() (files []*File) {
	add := func(file *File) {
		if file.Given() {
			files = append(files, file)
		}
	}
	switch field := in.Value.Addr().Interface().(type) {
	case *File:
		add(field)
	case *TextOrFile:
		add(&field.File)
	case *NamedFiles:
		for i := range *field {
			add(&(*field)[i].File)
		}
	}
	return files
}

// Override copies an optional input into value, if the input was given.
func Override[T any](value, given *T) {
	if given != nil {
		*value = *given
	}
}
