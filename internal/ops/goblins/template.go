package goblins

import (
	"context"
	"io"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/entrylist"
)

func templateOp() op.Op {
	return op.Define(op.About{
		Name:    "template",
		Summary: "Make an entry list to fill in",
		Help:    "It has two example rows, which you replace with the real entries.",
		Example: "ludoprobe goblins template --out entries.xlsx",
		Output:  op.Output{Help: "save it as a new FILE, .xlsx or .csv", Formats: []string{"xlsx", "csv"}, NoOverwrite: true},
	}, struct{}{}, func(context.Context, op.Env, struct{}) (blankList, error) {
		var csv strings.Builder
		err := entrylist.Template("csv", &csv)
		return blankList{csv.String()}, err
	})
}

type blankList struct {
	CSV string `json:"csv"`
}

func (l blankList) Text() string { return l.CSV }

func (blankList) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	return entrylist.Template(format, w)
}
