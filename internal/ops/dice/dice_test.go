package dice

import (
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

func TestErrorsCarryTheirField(t *testing.T) {
	for _, c := range []struct {
		in    input
		field string
	}{
		{input{Expressions: []string{"d6+", "1000d1000"}}, "expressions"},
		{input{Expressions: slices.Repeat([]string{"d6"}, maxExpressions+1)}, "expressions"},
		{input{Expressions: []string{"d6"}, Depth: -1}, "depth"},
	} {
		_, err := run(t.Context(), op.Env{}, c.in)
		faults := fault.All(err)
		if len(faults) == 0 || slices.ContainsFunc(faults, func(f *fault.Fault) bool { return f.Field != c.field }) {
			t.Errorf("%+v gave %v; want only faults in the field %s", c.in, err, c.field)
		}
	}
}
