package lab

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/mathx/stats"
)

// maxTallyValues bounds a Tally's memory, however many trials it counts.
const maxTallyValues = 1 << 14

// A Witness is a value of a metric, with the index of a trial that gave it, so that the trial can be replayed.
type Witness struct {
	Value float64 `json:"value"`
	Trial int     `json:"trial"`
}

// A Tally is a Sample with a histogram: it also counts how often each value occurred. If there are
// more than 16,384 distinct values, it merges those that are close together. The zero value is empty.
type Tally struct {
	sample          Sample
	lowest, highest Witness
	buckets         map[float64]*bucket
	ignoredBits     int // values share a bucket if they differ only in this many low bits
}

type bucket struct {
	Witness
	count int
}

func (t *Tally) add(x float64, trial int) {
	witness := Witness{Value: x, Trial: trial}
	if t.buckets == nil {
		t.buckets = map[float64]*bucket{}
		t.lowest, t.highest = witness, witness
	}
	if x < t.lowest.Value {
		t.lowest = witness
	} else if x > t.highest.Value {
		t.highest = witness
	}
	t.sample.Add(x)
	t.merge(bucket{Witness: witness, count: 1})
	for len(t.buckets) > maxTallyValues {
		t.coarsen()
	}
}

// coarsen doubles the width of the buckets.
func (t *Tally) coarsen() {
	old := t.buckets
	t.buckets = map[float64]*bucket{}
	t.ignoredBits++
	for _, b := range old {
		t.merge(*b)
	}
}

// merge adds b to the bucket for its value. The earliest trial is kept as the witness,
// so the order of merging does not matter.
func (t *Tally) merge(b bucket) {
	key := math.Float64frombits(math.Float64bits(b.Value) >> t.ignoredBits << t.ignoredBits)
	existing := t.buckets[key]
	if existing == nil {
		t.buckets[key] = new(b)
		return
	}
	existing.count += b.count
	if b.Trial < existing.Trial {
		existing.Witness = b.Witness
	}
}

func (t *Tally) sortedBuckets() []*bucket {
	return slices.SortedFunc(maps.Values(t.buckets), func(a, b *bucket) int { return cmp.Compare(a.Value, b.Value) })
}

// Mean estimates the metric's mean.
func (t *Tally) Mean() Estimate { return t.sample.Mean(Confidence) }

// Deviation returns the metric's standard deviation.
func (t *Tally) Deviation() float64 { return t.sample.Deviation() }

// Quantile returns the smallest value that at least the given share of trials did not exceed.
// A share of 0 gives the minimum, 0.5 the median and 1 the maximum.
func (t *Tally) Quantile(share float64) Witness {
	if share <= 0 {
		return t.lowest
	}
	if share >= 1 {
		return t.highest
	}
	trials := 0
	found := stats.Quantile(t.sortedBuckets(), share*float64(t.sample.count), func(b *bucket) float64 {
		trials += b.count
		return float64(trials)
	})
	if found == nil { // there are no trials
		return t.highest
	}
	return found.Witness
}

// Outcomes returns each value with the share of trials that gave it, sorted by value.
func (t *Tally) Outcomes() (outcomes []Outcome) {
	for _, b := range t.sortedBuckets() {
		outcomes = append(outcomes, Outcome{Value: b.Value, Chance: float64(b.count) / float64(t.sample.count)})
	}
	return outcomes
}
