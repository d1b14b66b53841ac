package life

import (
	"regexp"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Rule says which cells live in the next generation. Bit n is set if a dead cell with n live
// neighbours is born, and bit 9+n if a live one survives.
type Rule uint32

// Conway is the rule of Life itself, B3/S23.
const Conway Rule = 1<<3 | (1<<2|1<<3)<<survivalShift

// survivalShift is the first of a rule's bits for live cells.
const survivalShift = 9

// lives reports whether a cell is alive in the next generation.
func (r Rule) lives(alive bool, neighbours int) bool {
	if alive {
		neighbours += survivalShift
	}
	return r>>neighbours&1 == 1
}

// String writes the rule as in "B3/S23".
func (r Rule) String() string {
	counts := func(alive bool) (digits string) {
		for n := range 9 {
			if r.lives(alive, n) {
				digits += string(rune('0' + n))
			}
		}
		return digits
	}
	return "B" + counts(false) + "/S" + counts(true)
}

func (r Rule) check() error {
	if r.lives(false, 0) {
		return fault.Newf("rule %s has B0, which fills empty space; only rules without it are played", r)
	}
	return nil
}

// ruleNotations are tried in order. If only one half of a rule has its letter, the other half is the other kind.
var ruleNotations = []*regexp.Regexp{
	regexp.MustCompile(`^b(?P<birth>[0-8]*)(?:(?:[/_]?s|/)(?P<survival>[0-8]*))?$`),
	regexp.MustCompile(`^s(?P<survival>[0-8]*)(?:(?:[/_]?b|/)(?P<birth>[0-8]*))?$`),
	regexp.MustCompile(`^(?P<survival>[0-8]*)/b?(?P<birth>[0-8]*)$`),
	regexp.MustCompile(`^(?P<birth>[0-8]*)/s(?P<survival>[0-8]*)$`),
}

// ParseRule reads a rule such as "B36/S23", "S23/B36", "23/36" or "B36/23". Rules with B0 are refused.
func ParseRule(text string) (Rule, error) {
	normalized := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if normalized == "life" || normalized == "conway" {
		return Conway, nil
	}
	for _, notation := range ruleNotations {
		if parts := notation.FindStringSubmatch(normalized); parts != nil {
			birth, survival := parts[notation.SubexpIndex("birth")], parts[notation.SubexpIndex("survival")]
			rule := bitsOf(birth) | bitsOf(survival)<<survivalShift
			return rule, rule.check()
		}
	}
	return 0, fault.Newf("rule %s is %s; only two-state B/S rules, such as B3/S23, are played",
		fault.Quote(text), describeRule(normalized))
}

func bitsOf(digits string) (bits Rule) {
	for _, digit := range digits {
		bits |= 1 << (digit - '0')
	}
	return bits
}

// describeRule says what a rule that is not B/S seems to be.
func describeRule(rule string) string {
	for _, family := range []struct{ notation, name string }{
		{`^[bs]?\d*/[bs]?\d*/[cg]?\d+[hv]?$`, "a Generations rule"},
		{`^[bs]?\d*/?[bs]?[\domp]*h$`, "a hexagonal rule"},
		{`^[bs]?\d*/?[bs]?\d*v$`, "a von Neumann rule"},
		{`^r\d+,`, "a Larger than Life rule"},
		{`^map`, "a MAP rule"},
		{`^w\d+$`, "a one-dimensional rule"},
		{`^[bs]?[\d/bs]*$`, "not well formed"},
		{`^[bs]?[\d/][\d/bsaceijknqrtwyz-]*$`, "a non-totalistic rule"},
	} {
		if regexp.MustCompile(family.notation).MatchString(rule) {
			return family.name
		}
	}
	return "a named rule"
}
