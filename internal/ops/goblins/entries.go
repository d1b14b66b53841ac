package goblins

import (
	"context"
	_ "embed"
	"io"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/entrylist"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

//go:embed example.csv
var exampleField []byte

// encodingOption is embedded in the input of every operation that reads an entry list.
type encodingOption struct {
	Encoding string `json:"encoding" help:"read a text file in this character SET, such as windows-1250 (default: UTF-8)"`
}

// orExample returns the list and its encoding. If no list is given, it returns the example field.
func (o encodingOption) orExample(list op.File) (_ op.File, encoding string) {
	if !list.Given() {
		return op.File{Name: "the example field", Data: exampleField}, ""
	}
	return list, o.Encoding
}

// readField returns the entries of a list, or the example field if none is given.
func (o encodingOption) readField(env op.Env, list op.File) ([]goblins.Entry, error) {
	entries, warnings, err := entrylist.Read(o.orExample(list))
	for _, warning := range warnings {
		env.Warn(warning)
	}
	return entries, err
}

// exampleModel lets the laboratory sweep or tune an entry against the example field.
// It parses the field only when it is used, so that other commands start faster.
type exampleModel struct{}

func (exampleModel) Schema() lab.Schema {
	schema := goblins.Model(nil).Schema()
	schema.Summary = "What a Goblin Wars entry scores against the example field"
	return schema
}

func (exampleModel) Bind(values lab.Values) (lab.Trial, error) {
	field, _, err := entrylist.Read(op.File{Data: exampleField}, "")
	if err != nil {
		return nil, err
	}
	return goblins.Model(field).Bind(values)
}

func templateOp() op.Op {
	return op.Define(op.About{
		Name:    "template",
		Summary: "Make an entry list to fill in",
		Help:    "It has two example rows, which you replace with the real entries.",
		Example: "ludoprobe goblins template --out entries.xlsx",
		Output: op.Output{
			Help:        "save it as a new FILE, .xlsx or .csv",
			Formats:     []string{"xlsx", "csv"},
			NoOverwrite: true,
		},
	}, struct{}{}, func(context.Context, op.Env, struct{}) (templateResult, error) {
		var csv strings.Builder
		err := entrylist.Template("csv", &csv)
		return templateResult{strings.TrimPrefix(csv.String(), sheet.ByteOrderMark)}, err
	})
}

type templateResult struct {
	CSV string `json:"csv"`
}

func (l templateResult) Text() string { return l.CSV }

func (templateResult) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	return entrylist.Template(format, w)
}

type checkInput struct {
	Entries op.File `json:"entries" arg:"ENTRIES"`
	encodingOption
}

func checkOp() op.Op {
	return op.Define(op.About{
		Name:    "check",
		Summary: "Check an entry list, and show its entries or all of its errors",
		Help: `ENTRIES is an xlsx workbook, a CSV file, or tuples pasted from messages. Use - for standard input.
An entry is: name, tech, exp, eco, switch_week, new_tech, new_exp, new_eco.
The shares are whole percentages. Each set of three must sum to at most 100.`,
		Example: "ludoprobe goblins check entries.xlsx\nludoprobe goblins check zgloszenia.csv --encoding windows-1250",
	}, checkInput{}, func(_ context.Context, env op.Env, in checkInput) (checkResult, error) {
		entries, err := in.readField(env, in.Entries)
		if len(entries) == 1 { // not an error, because a player may be checking their own entry
			env.Warn("a contest needs at least two tribes; add another before you run it")
		}
		return checkResult{entries}, err
	})
}

type checkResult struct {
	Entries []goblins.Entry `json:"entries"`
}

func (l checkResult) Text() string {
	table := render.NewTable("<Tribe", "<Player",
		"Tech", "Exp", "Eco", "Switch week", "New tech", "New exp", "New eco")
	for _, e := range l.Entries {
		table.Add(e.Name, e.Player, e.Tech, e.Exp, e.Eco, e.SwitchWeek, e.NewTech, e.NewExp, e.NewEco)
	}
	summary := render.Count(len(l.Entries), "tribe") + ", and no faults."
	if len(l.Entries) == 1 {
		summary = "1 valid tribe, which is too few for a contest."
	}
	return summary + "\n\n" + table.String()
}

type textInput struct {
	Entries op.File `json:"entries" arg:"[ENTRIES]"`
	encodingOption
}

func textOp() op.Op {
	return op.Define(op.About{
		Name:    "text",
		Summary: "Show an entry list as UTF-8 text, without checking it",
		Help:    "A workbook's entries are shown as CSV. Without ENTRIES, this shows the made-up example field.",
		Example: "ludoprobe goblins text > example.csv\nludoprobe goblins text entries.xlsx",
	}, textInput{}, func(_ context.Context, env op.Env, in textInput) (textResult, error) {
		text, warnings, err := entrylist.Text(in.orExample(in.Entries))
		for _, warning := range warnings {
			env.Warn(warning)
		}
		return textResult{text}, err
	})
}

type textResult struct {
	Contents string `json:"text"`
}

// Text replaces control characters, so that a list cannot send escape sequences to the terminal.
func (l textResult) Text() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, l.Contents)
}
