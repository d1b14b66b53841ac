package goblins

import (
	_ "embed"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/entrylist"
	"github.com/ludoprobe/ludoprobe/lab"
)

//go:embed example.csv
var exampleField []byte

// textOptions are the inputs of every operation that reads an entry list.
type textOptions struct {
	Encoding string `json:"encoding" help:"read a text list as this character SET, such as windows-1250 (default: UTF-8)"`
}

// orExample returns a list and its encoding, or the example field's if none is given.
func (t textOptions) orExample(list op.File) (_ op.File, encoding string) {
	if !list.Given() {
		return op.File{Name: "the example field", Data: exampleField}, ""
	}
	return list, t.Encoding
}

// readField returns the entries of a list, or the example field if none is given.
func (t textOptions) readField(env op.Env, list op.File) ([]goblins.Entry, error) {
	entries, warnings, err := entrylist.Read(t.orExample(list))
	for _, warning := range warnings {
		env.Warn(warning)
	}
	return entries, err
}

// exampleModel is the laboratory's model of the game. The field is read only if it is played, and not whenever the program starts.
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
