package fault

import (
	"errors"
	"fmt"
	"testing"
)

func asFlag(m Mention) string { return m.Named("--" + m.Input) }

func TestFrontEndsNameInputsInTheirOwnWay(t *testing.T) {
	inner := Newf("100%% of %q is too much; lower %s or add %s", "żółw max weeks", Input("max_weeks"), Input("trial").With(7))
	const plain, flags = `100% of "żółw max weeks" is too much; lower max weeks or add trial 7`,
		`100% of "żółw max weeks" is too much; lower --max_weeks or add --trial 7`
	for _, c := range []struct {
		err           error
		before, after string
	}{
		{inner, "", ""},
		{fmt.Errorf("game 3: %w", inner), "game 3: ", ""},
		{Atf("a.csv", 2, "row %d: %v!", 12, inner), "a.csv:2: row 12: ", "!"},
		{errors.Join(Newf("first"), inner), "first\n", ""},
		{Join(Flatten(fmt.Errorf("game 3: %w", inner))), "game 3: ", ""},
	} {
		if got, want := c.err.Error(), c.before+plain+c.after; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if got, want := Describe(c.err, asFlag), c.before+flags+c.after; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if faults := All(c.err); faults[len(faults)-1].Field != "max_weeks" {
			t.Errorf("%v lost its field", c.err)
		}
	}
}

func TestInFieldOverridesTheFirstMention(t *testing.T) {
	faults := All(InField("army", errors.Join(Newf("unknown creature"), Newf("see %s", Input("rules")))))
	if faults[0].Field != "army" || faults[1].Field != "army" {
		t.Errorf("the fields are %q and %q", faults[0].Field, faults[1].Field)
	}
}

func TestAMentionWithAnArgumentIndexStaysPlain(t *testing.T) {
	if got := Describe(Newf("%[2]d is not a %[1]s", Input("size"), 3), asFlag); got != "3 is not a size" {
		t.Errorf("got %s", got)
	}
}
