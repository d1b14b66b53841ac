package engine

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// tables is the script's global of that name: each table's rows, as structs.
type tables struct {
	opaque
	rows map[string]starlark.Tuple
}

func newTables(given []Table) tables {
	t := tables{rows: map[string]starlark.Tuple{}}
	for _, table := range given {
		rows := starlark.Tuple{}
		for _, row := range table.Rows {
			fields := starlark.StringDict{}
			for i, column := range table.Columns {
				fields[column] = valueOf(row[i])
			}
			rows = append(rows, starlarkstruct.FromStringDict(starlarkstruct.Default, fields))
		}
		t.rows[strings.ToLower(table.Name)] = rows
	}
	return t
}

func valueOf(given any) starlark.Value {
	switch given := given.(type) {
	case bool:
		return starlark.Bool(given)
	case int:
		return starlark.MakeInt(given)
	case float64:
		return starlark.Float(given)
	case string:
		return starlark.String(given)
	}
	return starlark.None
}

func (tables) Type() string   { return "tables" }
func (tables) String() string { return "tables" }

// Get says how to give a table that is missing, where a dict would only say that it is.
func (t tables) Get(key starlark.Value) (starlark.Value, bool, error) {
	rows, given := t.rows[strings.ToLower(label(key))]
	if !given {
		return nil, false, fmt.Errorf("there is no table %s; give one with --table %s=FILE", show(key), label(key))
	}
	return rows, true, nil
}

// Has answers name in tables, so that a script can do without one.
func (t tables) Has(key starlark.Value) (bool, error) {
	return t.rows[strings.ToLower(label(key))] != nil, nil
}
