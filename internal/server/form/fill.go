// Package form joins operations to JSON: it fills in their inputs from a request, and describes both those and their results.
package form

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// An upload is a file in a request.
type upload struct {
	Name string `json:"name,omitempty" doc:"For messages."`
	Text string `json:"text,omitempty" doc:"Its contents, if they are text."`
	Data []byte `json:"data,omitempty" doc:"Or its bytes."`
}

// Fill sets a call's inputs from a JSON object. What is left out, or null, keeps its default.
func Fill(call op.Call, body []byte) error {
	var given map[string]json.RawMessage
	if err := json.Unmarshal(body, &given); err != nil && len(body) > 0 {
		return problem.New(http.StatusBadRequest, "the body must be one JSON object: %v", err)
	}
	var faults []error
	keys := map[*fault.Fault]string{}
	blame := func(key string, err error) {
		if f, ok := errors.AsType[*fault.Fault](err); ok {
			faults, keys[f] = append(faults, err), key
		}
	}
	var names []string
	for _, input := range call.Inputs {
		names = append(names, input.Name)
		if value := given[input.Name]; value != nil && string(value) != "null" {
			blame(input.Name, set(input, value))
		} else if isRequired(input) {
			blame(input.Name, fault.Newf("%s is missing", input.Name))
		}
		delete(given, input.Name)
	}
	const mostUnknown = 20
	for _, key := range slices.Sorted(maps.Keys(given))[:min(len(given), mostUnknown)] {
		blame(fault.Shorten(key, 40), fault.Unknown("key", key, names))
	}
	if faults == nil {
		return nil
	}
	return problem.Of(errors.Join(faults...), func(f *fault.Fault) string { return "body." + keys[f] })
}

func isRequired(input op.Input) bool { return input.Arg != "" && !strings.HasPrefix(input.Arg, "[") }

// longestOption is what Linux lets an argument have. A list of millions would have as many faults.
const longestOption = 128 << 10

func set(input op.Input, value json.RawMessage) (err error) {
	if isFile := value[0] == '{'; !isFile && len(value) > longestOption {
		return fault.Newf("%s is too long; the most is %d KiB", input.Name, longestOption>>10)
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
	default:
		input.Value.SetZero() // or decoding would write into a default that every call shares
		if json.Unmarshal(value, field) != nil || isRequired(input) && input.Value.Kind() == reflect.Slice && input.Value.Len() == 0 {
			err = fault.Newf("%s is %s; it must be %s", input.Name, fault.Shorten(string(value), 40), wanted(input.Value.Type()))
		}
	}
	return err
}

func wanted(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return wanted(t.Elem())
	case reflect.Slice:
		return "a list of texts"
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.Uint64:
		return "a whole number, 0 or more"
	}
	return "a whole number"
}

func readUpload(input op.Input, name string, value json.RawMessage) (op.File, error) {
	var u upload
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&u) != nil || u.Text != "" && u.Data != nil {
		return op.File{}, fault.Newf(`%s must be a file: {"name": …, "text": …}, or with "data" in base64 in place of "text"`, name)
	}
	file := op.File{Name: cmp.Or(u.Name, name), Data: append(u.Data, u.Text...)}
	if len(file.Data) > input.MaxFileSize {
		return op.File{}, fault.Atf(file.Name, 0, "the file is too large; the most is %d MiB", input.MaxFileSize>>20)
	}
	return file, nil
}

func readUploads(input op.Input, value json.RawMessage) (files op.NamedFiles, _ error) {
	var uploads map[string]json.RawMessage
	if json.Unmarshal(value, &uploads) != nil {
		return nil, fault.Newf("%s must be an object, with a file for each name", input.Name)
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
	archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return op.Folder{}, fault.Atf(file.Name, 0, "a folder is sent as a zip file, and this is none")
	}
	return op.Folder{Name: file.Name, FS: archive}, nil
}
