package form

import (
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Blame returns the location in a request of what a fault speaks of: the input that holds its file,
// or else the given input whose name or value it mentions first.
func Blame(call op.Call, f *fault.Fault) string {
	location, first := "body", len(f.Problem)
	for _, input := range call.Inputs {
		if f.File != "" && slices.ContainsFunc(input.Files(), func(file *op.File) bool { return file.Name == f.File }) {
			return "body." + input.Name
		}
		for _, mention := range mentionsOf(input) {
			if at := indexOfWord(f.Problem, mention); at >= 0 && at < first && (at == 0 || !input.Value.IsZero()) {
				location, first = "body."+input.Name, at
			}
		}
	}
	return location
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
