package life

import (
	"bytes"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// readMCell reads a file from Mirek's Cellebration: settings after keywords, and RLE on the lines that start with "#L".
func (r *parser) readMCell() error {
	var at rleCursor
	settings := map[string]string{}
	for line := range r.lines {
		keyword, value, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		value = bytes.TrimSpace(value)
		var err error
		switch key := strings.ToUpper(string(truncateLine(keyword))); key {
		case "#L":
			err = r.readRuns(value, &at)
		case "#GAME":
			if !r.ignoresRule && !startsWith(value, "Life") {
				err = fault.Newf("the game %s is an MCell family other than Life; only B/S rules are played", quote(value))
			}
		case "#RULE":
			err = r.readRule(value)
		case "#BOARD", "#WRAP":
			settings[key] = string(truncateLine(value))
		}
		if err != nil {
			return err
		}
	}
	if settings["#BOARD"] == "" {
		return nil
	}
	shape := "P"
	if settings["#WRAP"] == "1" {
		shape = "T"
	}
	return r.unlessRuleIgnored(r.pattern.setTopology(shape + strings.Replace(settings["#BOARD"], "x", ",", 1)))
}
