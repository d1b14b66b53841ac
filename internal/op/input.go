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
// A field with an arg tag is given by position, and may be left out if that is in brackets.
// Any other is an option, and the first word in capitals of its help stands for its value.
// A tag such as mib:"512" gives a file another limit than [MaxFileSize].
// An option with a tag such as env:"LUDOPROBE_DB" falls back on that variable.
// A file tagged script:"true" is code that will be run.
//
// A field is an int, uint64, float64, bool or string; a pointer to one, which is nil unless it is
// given; a List; a File, TextOrFile, NamedFiles or Folder; or a []string, which takes an option each time that
// it is given, or all the remaining arguments. An embedded struct adds its fields.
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
			Name: name, Arg: field.Tag.Get("arg"), Help: field.Tag.Get("help"), Env: field.Tag.Get("env"),
			Script: field.Tag.Get("script") == "true", MaxFileSize: cmp.Or(mebibytes<<20, MaxFileSize), Value: value,
		})
	}
	return inputs
}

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

// Override sets a value to that of an optional input, if it was given.
func Override[T any](value, given *T) {
	if given != nil {
		*value = *given
	}
}
