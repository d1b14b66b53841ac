// Package form decodes a request's JSON body into an operation's inputs, and finds the field that an error is about.
package form

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/lab"
)

// An Upload is a file in a request.
type Upload struct {
	Name string `json:"name,omitempty" doc:"The name to use in messages."`
	Text string `json:"text,omitempty" doc:"Its contents, if they are text."`
	Data []byte `json:"data,omitempty" doc:"Its bytes, in place of text."`
}

const (
	maxKeys = 1000
	// maxNameLength limits a file's name, because every error about the file repeats it.
	maxNameLength = 255
)

// decodeObject splits a JSON object into its values. It counts the keys first, since millions would fit in a body.
func decodeObject(data []byte) (values map[string]json.RawMessage, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if _, err = decoder.ReadToken(); err == nil && decoder.StackDepth() > 0 {
		for items := 0; decoder.SkipValue() == nil; items++ {
			if items == 2*maxKeys {
				return nil, fmt.Errorf("it has more than %d keys", maxKeys)
			}
		}
	}
	err = json.Unmarshal(data, &values)
	return values, err
}

// Decode sets a call's inputs from a JSON object. An input that is omitted or null keeps its default.
func Decode(call op.Call, body []byte) error {
	given, err := decodeObject(body)
	if err != nil && len(body) > 0 {
		return problem.New(http.StatusBadRequest, "the body must be one JSON object: %v", err)
	}
	var faults []error
	var names []string
	for _, input := range call.Inputs {
		names = append(names, input.Name)
		if value := given[input.Name]; value != nil && string(value) != "null" {
			faults = append(faults, fault.InField(input.Name, setInput(input, value)))
		} else if input.Required() {
			faults = append(faults, fault.Newf("%s is missing", fault.Input(input.Name)))
		}
		delete(given, input.Name)
	}
	const maxUnknownKeys = 20
	for _, key := range slices.Sorted(maps.Keys(given))[:min(len(given), maxUnknownKeys)] {
		faults = append(faults, fault.InField(fault.Truncate(key, 40), fault.Unknown("key", key, names)))
	}
	err = errors.Join(faults...)
	if err == nil {
		return nil
	}
	return problem.FromError(err, func(f *fault.Fault) string { return "body." + f.Field })
}

// maxOptionSize matches Linux's limit on one argument. It also bounds the number of faults that a list can cause.
const maxOptionSize = 128 << 10

func setInput(input op.Input, value json.RawMessage) (err error) {
	if isFile := value[0] == '{'; !isFile && len(value) > maxOptionSize {
		return fault.Newf("%s is too long; the maximum is %d KiB", fault.Input(input.Name), maxOptionSize>>10)
	}
	switch field := input.Value.Addr().Interface().(type) {
	case *op.File:
		*field, err = readUpload(input, input.Name, value)
	case *op.TextOrFile:
		if json.Unmarshal(value, &field.Text) != nil {
			field.File, err = readUpload(input, input.Name, value)
		}
	case *op.Folder:
		*field, err = readZip(input, value)
	case *op.NamedFiles:
		*field, err = readUploads(input, value)
	case *lab.Seed, **lab.Seed:
		// A seed may be a string of digits, because JavaScript's numbers are exact only up to 2^53.
		if json.Unmarshal(bytes.Trim(value, `"`), field) != nil {
			err = fault.Newf("%s is %s; it must be a whole number from 0 to %d",
				fault.Input(input.Name), fault.Truncate(string(value), 40), uint64(math.MaxUint64))
		}
	default:
		input.Value.SetZero() // otherwise decoding would write into a default slice that all calls share
		malformed := json.Unmarshal(value, field) != nil
		emptyList := input.Value.Kind() == reflect.Slice && input.Value.Len() == 0
		if malformed || emptyList && input.Required() {
			err = fault.Newf("%s is %s; it must be %s",
				fault.Input(input.Name), fault.Truncate(string(value), 40), describeType(input.Value.Type()))
		}
	}
	return err
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describeType(t.Elem())
	case reflect.Slice:
		return "a list of strings"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number"
}

func readUpload(input op.Input, name string, value json.RawMessage) (op.File, error) {
	var u Upload
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&u) != nil || u.Text != "" && u.Data != nil {
		return op.File{}, fault.Newf(`%s must be a file: {"name": …, "text": …}, or with "data" in base64 in place of "text"`,
			name)
	}
	file := op.File{Name: fault.Truncate(cmp.Or(u.Name, name), maxNameLength), Data: append(u.Data, u.Text...)}
	if len(file.Data) > input.MaxFileSize {
		return op.File{}, fault.Atf(file.Name, 0, "the file is too large; the maximum is %d MiB", input.MaxFileSize>>20)
	}
	return file, nil
}

func readUploads(input op.Input, value json.RawMessage) (files op.NamedFiles, _ error) {
	uploads, err := decodeObject(value)
	if err != nil {
		return nil, fault.Newf("%s must be an object, with a file for each of up to %d names", input.Name, maxKeys)
	}
	for _, name := range slices.Sorted(maps.Keys(uploads)) {
		file, err := readUpload(input, name, uploads[name])
		if err != nil {
			return nil, err
		}
		files = append(files, op.NamedFile{Name: name, File: file})
	}
	return files, nil
}

func readZip(input op.Input, value json.RawMessage) (op.Folder, error) {
	file, err := readUpload(input, input.Name, value)
	if err != nil {
		return op.Folder{}, err
	}
	return op.OpenZip(file)
}

// Locate returns where in a request a fault is: the input that holds the fault's file, or else the
// fault's field, or else the operation's only required input. Failing those, it is the whole body.
func Locate(call op.Call, f *fault.Fault) string {
	holdsFile := func(input op.Input) bool {
		return slices.ContainsFunc(input.Files(), func(file *op.File) bool { return file.Name == f.File })
	}
	isField := func(input op.Input) bool { return input.Name == f.Field }
	for _, matches := range []func(op.Input) bool{holdsFile, isField} {
		if i := slices.IndexFunc(call.Inputs, matches); i >= 0 {
			return "body." + call.Inputs[i].Name
		}
	}
	required := slices.DeleteFunc(slices.Clone(call.Inputs), func(input op.Input) bool { return !input.Required() })
	if len(required) == 1 {
		return "body." + required[0].Name
	}
	return "body"
}
