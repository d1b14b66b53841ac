package catan

import (
	"context"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/mathx/stats"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Survey describes a sample of shuffled boards to score on one measure. The boards follow no placement rules.
type Survey struct {
	Seed    lab.Seed
	Boards  int // the sample size; at least 2
	Measure Measure
}

// Findings are the results of a [Survey].
type Findings struct {
	Mean        lab.Estimate
	SD          lab.Estimate // the standard deviation
	Best, Worst *Board

	// Histogram[i] counts the scores from i × BinWidth up to (i+1) × BinWidth.
	Histogram []int
	BinWidth  float64
}

// Survey runs a survey. Its memory use does not depend on the number of boards.
func (j *Judge) Survey(ctx context.Context, survey Survey, options Options) (*Findings, error) {
	const binsPerSD = 6
	if survey.Boards < 2 {
		return nil, fault.Newf("%s is %d; a survey needs at least 2", fault.Input("boards"), survey.Boards)
	}
	if survey.Measure < 0 || survey.Measure >= numMeasures {
		return nil, fault.Newf("%s is %d; it must be Variance, Balance or DraftGap",
			fault.Input("measure"), survey.Measure)
	}
	spec := surveySpec{
		Terms:    j.spec,
		Survey:   survey,
		Centre:   j.mean[survey.Measure],
		BinWidth: j.sd[survey.Measure] / binsPerSD,
	}
	var total surveyStats
	batch := lab.Batch{Hi: survey.Boards, Step: shufflesPerRange}
	err := surveyKind.Run(ctx, options.Executor, spec, batch, func(scores surveyStats) error {
		total.merge(scores)
		options.reportProgress(sum(total.Histogram), survey.Boards)
		return nil
	})
	if err != nil {
		return nil, err
	}
	mean, sd := total.estimates(float64(survey.Boards), spec.Centre)
	return &Findings{
		Mean:      mean,
		SD:        sd,
		Best:      &Board{gameMap: j.gameMap, tiles: total.Best.Tiles, harbours: j.gameMap.harbours},
		Worst:     &Board{gameMap: j.gameMap, tiles: total.Worst.Tiles, harbours: j.gameMap.harbours},
		Histogram: total.Histogram,
		BinWidth:  spec.BinWidth,
	}, nil
}

// A surveySpec is what a worker needs to run part of a survey.
type surveySpec struct {
	Terms scorerSpec
	Survey
	Centre   float64 // the baseline's mean, about which the moments are taken
	BinWidth float64
}

// surveyKind scores shuffled boards on one measure. A trial is one board.
var surveyKind = lab.Kind[surveySpec, surveyStats]{Name: "catan.survey", Open: openSurvey}

func openSurvey(spec surveySpec) (lab.Runner[surveyStats], error) {
	s, err := spec.Terms.newScorer()
	if err != nil {
		return nil, err
	}
	boards := newShuffler(s.pieces)
	score := s.measureFunc(spec.Measure)
	return func(ctx context.Context, lo, hi int) (surveyStats, error) {
		var scores surveyStats
		boards.reset(spec.Seed.Trial(lo))
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			tiles := boards.next()
			scores.add(&spec, tiles, score(tiles))
		}
		return scores, ctx.Err()
	}, nil
}

// measureFunc returns a function that computes just one measure, which is faster than score.
func (s *scorer) measureFunc(measure Measure) func([]Tile) float64 {
	switch measure {
	case Balance:
		return func(tiles []Tile) float64 {
			counts := s.countBalance(tiles)
			return s.balance(s.balanceParts(&counts, tiles, s.harbours))
		}
	case DraftGap:
		return func(tiles []Tile) float64 { return s.draft.gap(s.cornerTotals(s.hexValues(tiles))) }
	default:
		form := newVarianceForm(s)
		return func(tiles []Tile) float64 { return form.variance(form.moments(s.hexValues(tiles))) }
	}
}

// surveyStats summarises the scores of some shuffled boards.
type surveyStats struct {
	Sum, Squares, Fourths float64 // the sums of the first, second and fourth powers of score − Centre
	Histogram             []int
	Best, Worst           solution // Worst.Cost is the negated score
}

func (s *surveyStats) add(spec *surveySpec, tiles []Tile, score float64) {
	const maxBins = 1000
	offset := score - spec.Centre
	s.Sum += offset
	s.Squares += square(offset)
	s.Fourths += square(square(offset))
	bin := min(max(score/spec.BinWidth, 0), maxBins-1) // rounding can make a variance slightly negative
	s.addToBin(int(bin), 1)
	if s.Best.Tiles == nil || score < s.Best.Cost {
		s.Best = solution{Tiles: slices.Clone(tiles), Cost: score}
	}
	if s.Worst.Tiles == nil || -score < s.Worst.Cost {
		s.Worst = solution{Tiles: slices.Clone(tiles), Cost: -score}
	}
}

func (s *surveyStats) addToBin(bin, boards int) {
	for bin >= len(s.Histogram) {
		s.Histogram = append(s.Histogram, 0)
	}
	s.Histogram[bin] += boards
}

func (s *surveyStats) merge(other surveyStats) {
	s.Sum += other.Sum
	s.Squares += other.Squares
	s.Fourths += other.Fourths
	for bin, boards := range other.Histogram {
		s.addToBin(bin, boards)
	}
	if s.Best.Tiles == nil || other.Best.Cost < s.Best.Cost {
		s.Best = other.Best
	}
	if s.Worst.Tiles == nil || other.Worst.Cost < s.Worst.Cost {
		s.Worst = other.Worst
	}
}

// estimates returns the mean and the standard deviation of n scores, with large-sample normal 95% intervals.
// The scores are skewed, so the interval of the deviation uses their fourth moment: Var(s²) = (m₄ − s⁴) / n.
func (s *surveyStats) estimates(n, centre float64) (mean, sd lab.Estimate) {
	z := stats.CriticalZ(lab.Confidence)
	meanOffset := s.Sum / n
	variance := max(s.Squares-float64(meanOffset*s.Sum), 0) / (n - 1)
	meanMargin := float64(z * math.Sqrt(variance/n))
	// The fourth moment is taken about the centre, which is very close to the mean.
	varianceMargin := float64(z * math.Sqrt(max(s.Fourths/n-square(variance), 0)/n))
	mean = lab.Estimate{
		Value: centre + meanOffset,
		Low:   centre + meanOffset - meanMargin,
		High:  centre + meanOffset + meanMargin,
	}
	sd = lab.Estimate{
		Value: math.Sqrt(variance),
		Low:   math.Sqrt(max(variance-varianceMargin, 0)),
		High:  math.Sqrt(variance + varianceMargin),
	}
	return mean, sd
}
