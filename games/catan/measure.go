package catan

import (
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Measure is one way to say how fair a board is. On each, lower is fairer.
type Measure int

// The measures. All are proxies: none has been shown to equalise wins.
const (
	Variance Measure = iota // of what the corners are worth
	Balance                 // of resources, numbers and harbours over the land
	DraftGap                // between the best and the worst seat's opening settlements

	measures = iota
)

// Scores are a number for each Measure.
type Scores [measures]float64

// measureNames are what a user calls the measures.
var measureNames = [measures]string{"variance", "balance", "draft"}

// ParseMeasure reads "variance", "balance" or "draft".
func ParseMeasure(name string) (Measure, error) { return parseMeasure("measure", name) }

func parseMeasure(what, name string, others ...string) (Measure, error) {
	for measure, known := range measureNames {
		if strings.EqualFold(name, known) {
			return Measure(measure), nil
		}
	}
	return 0, fault.Unknown(what, name, append(others, measureNames[:]...))
}
