package form

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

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
	required := slices.DeleteFunc(slices.Clone(call.Inputs), func(input op.Input) bool { return !isRequired(input) })
	if len(required) == 1 {
		return "body." + required[0].Name
	}
	return "body"
}
