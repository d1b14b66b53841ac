package life

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

var (
	torusSuffix  = regexp.MustCompile(`^[Tt](\d+)(?:[-+]0)?(?:\s*,\s*(?:(\d+)(?:[-+]0)?)?)?$`)
	endlessPlane = regexp.MustCompile(`^([TtPp]0(,0)?)?$`)
)

// SetRule sets the pattern's rule from text for [ParseRule]. A torus may follow a colon, as in "B3/S23:T512,512".
func (p *Pattern) SetRule(text string) error {
	ruleText, topology, _ := strings.Cut(strings.Trim(text, " \t\"',;"), ":")
	rule, ruleErr := ParseRule(ruleText)
	if ruleErr == nil {
		p.Rule = rule
	}
	return cmp.Or(ruleErr, p.setTopology(strings.TrimSpace(topology)))
}

func (p *Pattern) setTopology(topology string) error {
	if endlessPlane.MatchString(topology) {
		return nil
	}
	sides := torusSuffix.FindStringSubmatch(topology)
	if sides == nil {
		return errUnsupportedTopology(topology, describeTopology(topology))
	}
	if sides[2] == "" {
		sides[2] = sides[1]
	}
	// Too many digits give the largest int, which is refused below.
	width, _ := strconv.Atoi(sides[1])
	height, _ := strconv.Atoi(sides[2])
	switch {
	case min(width, height) == 0:
		return errUnsupportedTopology(topology, "an endless tube")
	case max(width, height) > MaxSide:
		return fault.Newf("the torus %s is too large; the most is %d a side", fault.Quote(topology), MaxSide)
	}
	p.TorusWidth, p.TorusHeight = width, height
	return nil
}

func describeTopology(topology string) string {
	kind := strings.ToUpper(topology[:1])
	if kind == "T" && strings.ContainsAny(topology, "+-") {
		return "a shifted torus"
	}
	shapes := map[string]string{"P": "a bounded plane", "K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}
	if shape, known := shapes[kind]; known {
		return shape
	}
	return "not well formed"
}

func errUnsupportedTopology(topology, shape string) error {
	return fault.Newf("topology %s is %s; only a plain torus, such as T512,512, is played", fault.Quote(topology), shape)
}
