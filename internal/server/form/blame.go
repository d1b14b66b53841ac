package form

import (
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Blame returns the location in a request of what a fault speaks of: the input that holds its file,
// or else the input whose name or value it mentions first, or else the only one that is required.
func Blame(call op.Call, f *fault.Fault) string {
	location, first := "body", len(f.Problem)
	if required := slices.DeleteFunc(slices.Clone(call.Inputs), func(input op.Input) bool { return !isRequired(input) }); len(required) == 1 {
		location = "body." + required[0].Name
	}
	for _, input := range call.Inputs {
		if f.File != "" && slices.ContainsFunc(input.Files(), func(file *op.File) bool { return file.Name == f.File }) {
			return "body." + input.Name
		}
		for _, mention := range mentionsOf(input) {
			at := indexOfWord(f.Problem, mention)
			if at >= 0 && at < first && (!input.Value.IsZero() || namesAnInput(f.Problem[:at], f.Problem[at+len(mention):])) {
				location, first = "body."+input.Name, at
			}
		}
	}
	return location
}

// namesAnInput tells from the words round it whether the name of an input that was left out is more than an ordinary word.
func namesAnInput(before, after string) bool {
	return before == "" || strings.HasSuffix(before, "--") || strings.HasPrefix(after, " is ")
}

func mentionsOf(input op.Input) []string {
	var texts []string
	switch value := input.Value.Interface().(type) {
	case string:
		texts = []string{value}
	case op.TextOrFile:
		texts = []string{value.Text}
	case op.List:
		texts = value
	case []string:
		texts = value
	}
	mentions := []string{input.Name, strings.ReplaceAll(input.Name, "_", " "), strings.ReplaceAll(input.Name, "_", "-")}
	for _, text := range texts {
		mentions = append(mentions, fault.Quote(text))
		if setting, _, isSetting := strings.Cut(text, "="); isSetting && setting != "" {
			mentions = append(mentions, setting, fault.Quote(setting))
		}
	}
	return mentions
}

func indexOfWord(text, word string) int {
	const letters = "abcdefghijklmnopqrstuvwxyz_"
	before, after, found := strings.Cut(text, word)
	if !found || strings.TrimRight(before, letters) != before || strings.TrimLeft(after, letters) != after {
		return -1
	}
	return len(before)
}
