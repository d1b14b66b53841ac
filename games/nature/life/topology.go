package life

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

var torusSuffix = regexp.MustCompile(`^[Tt](\d+)(?:\s*,\s*(\d+))?$`)

// setRule takes a file's rule, which may have a topology after a colon, as in "B3/S23:T512,512".
func (p *Pattern) setRule(text []byte) (err error) {
	if len(text) > maxHeaderLength {
		return fault.Newf("rule %s is too long to be a B/S rule, such as B3/S23", quote(text))
	}
	rule, topology, _ := strings.Cut(strings.TrimSpace(string(text)), ":")
	if p.Rule, err = ParseRule(rule); err != nil {
		return err
	}
	if topology = strings.TrimSpace(topology); topology == "" {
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
	p.TorusWidth, _ = strconv.Atoi(sides[1])
	p.TorusHeight, _ = strconv.Atoi(sides[2])
	switch {
	case min(p.TorusWidth, p.TorusHeight) == 0:
		return errUnsupportedTopology(topology, "an endless tube")
	case max(p.TorusWidth, p.TorusHeight) > MaxSide:
		return fault.Newf("the torus %s is too large; the most is %d a side", fault.Quote(topology), MaxSide)
	}
	return nil
}

func describeTopology(topology string) string {
	kind := strings.ToUpper(topology[:1])
	if kind == "T" && strings.ContainsAny(topology, "+-") {
		return "a shifted torus"
	}
	if shape, known := map[string]string{"P": "a bounded plane", "K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}[kind]; known {
		return shape
	}
	return "not well formed"
}

func errUnsupportedTopology(topology, shape string) error {
	return fault.Newf("topology %s is %s; only a plain torus, such as T512,512, is played", fault.Quote(topology), shape)
}
