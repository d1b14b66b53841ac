package lab

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// mostValues bounds a Tally's memory, however many trials it sees.
const mostValues = 1 << 14

// A Witness is a value of a metric, and a trial that gave it.
type Witness struct {
	Value float64 `json:"value"`
	Trial int     `json:"trial"`
}

// A Tally is a Sample that also counts how often each value came up. Past 16,384 values,
// the nearest are counted as one. The zero value is empty.
type Tally struct {
	sample          Sample
	lowest, highest Witness
	counts          map[float64]*count
	blur            int // how many low bits of a value are ignored
}

type count struct {
	Witness
	times int
}

func (t *Tally) add(x float64, trial int) {
	seen := Witness{x, trial}
	if t.counts == nil {
		t.counts, t.lowest, t.highest = map[float64]*count{}, seen, seen
	}
	if x < t.lowest.Value {
		t.lowest = seen
	} else if x > t.highest.Value {
		t.highest = seen
	}
	t.sample.Add(x)
	t.count(count{seen, 1})
	for len(t.counts) > mostValues {
		finer := t.counts
		t.counts, t.blur = map[float64]*count{}, t.blur+1
		for _, c := range finer {
			t.count(*c)
		}
	}
}

// count keeps the earliest trial as the witness, so the order of counting does not matter.
func (t *Tally) count(c count) {
	key := math.Float64frombits(math.Float64bits(c.Value) >> t.blur << t.blur)
	known := t.counts[key]
	if known == nil {
		t.counts[key] = new(c)
		return
	}
	known.times += c.times
	if c.Trial < known.Trial {
		known.Witness = c.Witness
	}
}

func (t *Tally) rising() []*count {
	return slices.SortedFunc(maps.Values(t.counts), func(a, b *count) int { return cmp.Compare(a.Value, b.Value) })
}

// Mean estimates the metric's mean.
func (t *Tally) Mean() Estimate { return t.sample.Mean(Confidence) }

// Deviation returns the metric's standard deviation.
func (t *Tally) Deviation() float64 { return t.sample.Deviation() }

// Quantile returns the least value that at least this share of the trials did not exceed: 0.5 for the median.
func (t *Tally) Quantile(share float64) Witness {
	if share <= 0 {
		return t.lowest
	}
	if share >= 1 {
		return t.highest
	}
	reached := 0
	for _, c := range t.rising() {
		if reached += c.times; float64(reached) >= share*float64(t.sample.count) {
			return c.Witness
		}
	}
	return t.highest
}

// Outcomes returns each value with the share of trials that gave it, by rising value.
func (t *Tally) Outcomes() (outcomes []Outcome) {
	for _, c := range t.rising() {
		outcomes = append(outcomes, Outcome{Value: c.Value, Chance: float64(c.times) / float64(t.sample.count)})
	}
	return outcomes
}
