package engine

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// tables implements the global of that name, which maps each table's name to a tuple with a struct for each row.
type tables struct {
	opaque
	rows map[string]starlark.Tuple // by name, in lower case
}

func newTables(sources []Table) tables {
	t := tables{rows: map[string]starlark.Tuple{}}
	for _, table := range sources {
		rows := starlark.Tuple{}
		for _, row := range table.Rows {
			fields := starlark.StringDict{}
			for i, column := range table.Columns {
				fields[column] = toStarlark(row[i])
			}
			rows = append(rows, starlarkstruct.FromStringDict(starlarkstruct.Default, fields))
		}
		t.rows[strings.ToLower(table.Name)] = rows
	}
	return t
}

// toStarlark converts a table's cell or a parameter's value.
func toStarlark(value any) starlark.Value {
	switch value := value.(type) {
	case bool:
		return starlark.Bool(value)
	case int:
		return starlark.MakeInt(value)
	case float64:
		return starlark.Float(value)
	case string:
		return starlark.String(value)
	}
	return starlark.None
}

func (tables) Type() string   { return "tables" }
func (tables) String() string { return "tables" }

// Get implements tables[name]. Unlike a dict, it explains how to supply a table that is missing.
func (t tables) Get(key starlark.Value) (starlark.Value, bool, error) {
	name := label(key)
	rows, found := t.rows[strings.ToLower(name)]
	if !found {
		input := fault.Input("table").With(name + "=FILE")
		return nil, false, fault.Newf("there is no table %s; give one with %s", display(key), input)
	}
	return rows, true, nil
}

// Has implements "name in tables", which lets a script make a table optional.
func (t tables) Has(key starlark.Value) (bool, error) {
	return t.rows[strings.ToLower(label(key))] != nil, nil
}
