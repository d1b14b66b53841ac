package catan

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Yardstick is how many shuffled boards a Judge compares a board with.
const Yardstick = 25_000

// yardstickSeed is fixed, so that a board stands the same whoever asks.
const yardstickSeed lab.Seed = 0

// shufflesAtOnce are one trial of a survey. They share a generator, which costs more to seed than a board does to score.
const shufflesAtOnce = 2500

// Options say how long work is done, and never change a result. The zero value uses all cores.
type Options struct {
	Executor lab.Executor
	Progress func(done, total int) // may be nil
}

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// Kinds lists the work that this package gives to an Executor, for a worker on another machine.
func Kinds() []lab.AnyKind { return []lab.AnyKind{yardsticks.Any(), climbs.Any(), censuses.Any()} }

// A Judge knows how shuffled boards score on one map, and so what any score there means.
// It never changes, and may be shared.
type Judge struct {
	on       *Map
	terms    terms
	shuffled [measures][]float64 // in rising order
	mean, sd Scores
}

// terms are what a worker needs in order to score boards.
type terms struct {
	Layout  Layout
	Scoring Scoring
}

func (t terms) scorer() (*scorer, error) {
	m, err := NewMap(t.Layout)
	if err != nil {
		return nil, err
	}
	return newScorer(m, t.Scoring)
}

var yardsticks = lab.Kind[terms, []Scores]{Name: "catan.yardstick", Open: func(t terms) (lab.Runner[[]Scores], error) {
	s, err := t.scorer()
	if err != nil {
		return nil, err
	}
	boards := newShuffler(s.box)
	return func(_ context.Context, lo, hi int) ([]Scores, error) {
		boards.start(yardstickSeed.Stream("yardstick").Trial(lo))
		scores := make([]Scores, hi-lo)
		for i := range scores {
			scores[i] = s.score(boards.deal(), s.harbours)
		}
		return scores, nil
	}, nil
}}

// NewJudge scores the Yardstick of shuffled boards.
func NewJudge(ctx context.Context, m *Map, scoring Scoring, options Options) (*Judge, error) {
	j := &Judge{on: m, terms: terms{m.Layout(), scoring}}
	err := yardsticks.Run(ctx, options.Executor, j.terms, lab.Batch{Hi: Yardstick, Step: shufflesAtOnce}, func(batch []Scores) error {
		for _, scores := range batch {
			for measure, score := range scores {
				j.shuffled[measure] = append(j.shuffled[measure], score)
			}
		}
		options.report(len(j.shuffled[0]), Yardstick)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for measure, scores := range j.shuffled {
		slices.Sort(scores)
		j.mean[measure], j.sd[measure] = sum(scores)/Yardstick, math.Sqrt(sampleVariance(scores))
		if j.sd[measure] <= tie*j.mean[measure] || j.sd[measure] == 0 {
			j.sd[measure] = 1 // all boards score alike, so any unit will do
		}
	}
	return j, nil
}

// A Standing is where a score lies among those of shuffled boards.
type Standing struct {
	FairerThan float64    `json:"fairer_than"` // this share of them
	Interval   [2]float64 `json:"interval"`    // of that share, at 95%
	Deviations float64    `json:"deviations"`  // from their mean; below it is fairer
}

func (j *Judge) standing(measure Measure, score float64) Standing {
	notWorse := sort.SearchFloat64s(j.shuffled[measure], math.Nextafter(score*(1+tie), math.Inf(1)))
	var fairer lab.Sample
	for i := range Yardstick {
		fairer.Add(float64(oneIf(i >= notWorse)))
	}
	share := fairer.Mean(lab.Confidence)
	return Standing{share.Value, [2]float64{share.Low, share.High}, (score - j.mean[measure]) / j.sd[measure]}
}
