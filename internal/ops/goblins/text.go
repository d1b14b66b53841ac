package goblins

import (
	"context"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/entrylist"
)

type textInput struct {
	Entries op.File `json:"entries" arg:"[ENTRIES]"`
	textOptions
}

func textOp() op.Op {
	return op.Define(op.About{
		Name:    "text",
		Summary: "Show an entry list as UTF-8 text, faults and all",
		Help:    "A workbook's sheet of entries becomes CSV. Without ENTRIES, this shows the made-up example field.",
		Example: "ludoprobe goblins text > example.csv\nludoprobe goblins text entries.xlsx",
	}, textInput{}, func(_ context.Context, env op.Env, in textInput) (listText, error) {
		text, warnings, err := entrylist.Text(in.orExample(in.Entries))
		for _, warning := range warnings {
			env.Warn(warning)
		}
		return listText{text}, err
	})
}

type listText struct {
	Contents string `json:"text"`
}

// Text keeps a list's control codes from the terminal.
func (l listText) Text() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, l.Contents)
}
