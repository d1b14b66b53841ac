package catan

import (
	"context"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Survey shuffles boards with no regard to any rule, and scores them on one measure.
type Survey struct {
	Seed    lab.Seed
	Boards  int // at least 2
	Measure Measure
}

// Findings are what came of a Survey.
type Findings struct {
	Mean        lab.Estimate
	SD          lab.Estimate
	Best, Worst *Board

	// Histogram counts the scores from 0 up, in bins of BinWidth.
	Histogram []int
	BinWidth  float64
}

// A census is all that a worker needs for a survey.
type census struct {
	Terms terms
	Survey
	Centre, BinWidth float64
}

// A haul sums up some shuffles.
type haul struct {
	Sum, Squares, Fourths float64 // of score − centre
	Histogram             []int
	Best, Worst           find // the cost of the worst is minus its score
}

var censuses = lab.Kind[census, haul]{Name: "catan.survey", Open: func(c census) (lab.Runner[haul], error) {
	s, err := c.Terms.scorer()
	if err != nil {
		return nil, err
	}
	boards, measure := newShuffler(s.box), s.only(c.Measure)
	return func(_ context.Context, lo, hi int) (h haul, _ error) {
		boards.start(c.Seed.Trial(lo))
		for range hi - lo {
			tiles := boards.deal()
			h.add(&c, tiles, measure(tiles))
		}
		return h, nil
	}, nil
}}

// only returns the quickest way to one score.
func (s *scorer) only(measure Measure) func([]Tile) float64 {
	switch measure {
	case Balance:
		return func(tiles []Tile) float64 {
			counts := s.tally(tiles)
			return s.balance(s.balanceParts(&counts, tiles, s.harbours))
		}
	case DraftGap:
		return func(tiles []Tile) float64 { return s.draft.gap(s.cornerTotals(s.hexValues(tiles))) }
	}
	f := newInfluence(s)
	return func(tiles []Tile) float64 { return f.variance(f.moments(s.hexValues(tiles))) }
}

func (h *haul) add(c *census, tiles []Tile, score float64) {
	const mostBins = 1000
	off := score - c.Centre
	h.Sum, h.Squares, h.Fourths = h.Sum+off, h.Squares+square(off), h.Fourths+square(square(off))
	h.count(int(min(max(score/c.BinWidth, 0), mostBins-1)), 1) // rounding can take a variance below 0
	if h.Best.Tiles == nil || score < h.Best.Cost {
		h.Best = find{slices.Clone(tiles), score}
	}
	if h.Worst.Tiles == nil || -score < h.Worst.Cost {
		h.Worst = find{slices.Clone(tiles), -score}
	}
}

func (h *haul) count(bin, boards int) {
	for bin >= len(h.Histogram) {
		h.Histogram = append(h.Histogram, 0)
	}
	h.Histogram[bin] += boards
}

func (h *haul) merge(other haul) {
	h.Sum, h.Squares, h.Fourths = h.Sum+other.Sum, h.Squares+other.Squares, h.Fourths+other.Fourths
	for bin, boards := range other.Histogram {
		h.count(bin, boards)
	}
	if h.Best.Tiles == nil || other.Best.Cost < h.Best.Cost {
		h.Best = other.Best
	}
	if h.Worst.Tiles == nil || other.Worst.Cost < h.Worst.Cost {
		h.Worst = other.Worst
	}
}

// Survey carries out a survey, in memory that does not grow with it.
func (j *Judge) Survey(ctx context.Context, survey Survey, options Options) (*Findings, error) {
	const binsADeviation = 6
	if survey.Boards < 2 {
		return nil, fault.Newf("boards is %d; a survey needs at least 2", survey.Boards)
	}
	if survey.Measure < 0 || survey.Measure >= measures {
		return nil, fault.Newf("there is no measure %d", survey.Measure)
	}
	c := census{j.terms, survey, j.mean[survey.Measure], j.sd[survey.Measure] / binsADeviation}
	var all haul
	err := censuses.Run(ctx, options.Executor, c, lab.Batch{Hi: survey.Boards, Step: shufflesAtOnce}, func(h haul) error {
		all.merge(h)
		options.report(sum(all.Histogram), survey.Boards)
		return nil
	})
	if err != nil {
		return nil, err
	}
	found := &Findings{
		Best: &Board{j.on, all.Best.Tiles, j.on.harbours}, Worst: &Board{j.on, all.Worst.Tiles, j.on.harbours},
		Histogram: all.Histogram, BinWidth: c.BinWidth,
	}
	found.Mean, found.SD = all.estimates(float64(survey.Boards), c.Centre)
	return found, nil
}

// estimates have the normal intervals of large samples. The scores are skewed, so
// the deviation's comes from their fourth moment: Var(s²) = (m₄ − s⁴) / n.
func (h *haul) estimates(n, centre float64) (mean, sd lab.Estimate) {
	const z95 = 1.96 // the deviations that hold 95% of a normal distribution
	drift := h.Sum / n
	variance := max(h.Squares-float64(drift*h.Sum), 0) / (n - 1)
	// The centre is all but the mean, so the fourth moment is taken about it.
	meanMargin := float64(z95 * math.Sqrt(variance/n))
	varianceMargin := float64(z95 * math.Sqrt(max(h.Fourths/n-square(variance), 0)/n))
	return lab.Estimate{Value: centre + drift, Low: centre + drift - meanMargin, High: centre + drift + meanMargin},
		lab.Estimate{Value: math.Sqrt(variance), Low: math.Sqrt(max(variance-varianceMargin, 0)), High: math.Sqrt(variance + varianceMargin)}
}
