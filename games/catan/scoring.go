package catan

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Scoring holds the options of the measures. The zero value is the usual one.
type Scoring struct {
	Weights   map[string]float64 `json:"weights,omitempty"`    // by resource; one that is left out keeps its usual weight
	LookAhead *float64           `json:"look_ahead,omitempty"` // the weight of the corners two roads away; nil for 1
	TrueOdds  bool               `json:"true_odds,omitempty"`  // a number is worth its chance, and not 1 / |7 − number|
	Players   int                `json:"players,omitempty"`    // 0 for the map's own
}

// usualWeights are those of Jake Mitchell, "How I Built the Best Catan Board" (2021).
var usualWeights = [terrains]float64{Wood: 0.275, Sheep: 0.225, Wheat: 0.3, Brick: 0.2, Ore: 0.25}

const mostWeight = 100

func (s Scoring) weights() ([terrains]float64, error) {
	weights := usualWeights
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(s.Weights)) {
		resource, err := parseTerrain(name)
		if err == nil && resource == Desert {
			err = fault.Newf("a desert yields nothing, so it has no weight")
		} else if err == nil {
			weights[resource], err = s.Weights[name], checkWeight(resource.String(), s.Weights[name])
		}
		faults = append(faults, about(0, "weights", err))
	}
	if weights == [terrains]float64{} {
		faults = append(faults, fault.Newf("weights: all are 0, so no corner is worth anything"))
	}
	return weights, errors.Join(faults...)
}

func checkWeight(name string, weight float64) error {
	if weight >= 0 && weight <= mostWeight {
		return nil
	}
	return fault.Newf("%s is %v; it must be 0 to %d", name, weight, mostWeight)
}

// A scorer measures boards on one map afresh, as the definitions say. It owns buffers, so each worker has its own.
type scorer struct {
	*Map
	worth     [terrains][mostNumber + 1]float64
	lookAhead []float64 // for each corner, the weight of each one that is two roads away

	values      []float64 // of the hexes, and the sea
	own, totals []float64 // of the corners
	draft       draft
}

func newScorer(m *Map, scoring Scoring) (*scorer, error) {
	lookAhead, players := *cmp.Or(scoring.LookAhead, new(1.0)), cmp.Or(scoring.Players, m.players)
	weights, err := scoring.weights()
	if err = errors.Join(err, checkWeight("look-ahead", lookAhead), m.checkPlayers(players)); err != nil {
		return nil, err
	}
	corners := len(m.grid.Corners)
	s := &scorer{
		Map: m, values: make([]float64, m.hexes()+1), own: make([]float64, corners), totals: make([]float64, corners),
		draft: newDraft(m, players),
	}
	for resource, weight := range weights {
		for _, number := range tokens {
			s.worth[resource][number] = weight / math.Abs(7-float64(number))
			if scoring.TrueOdds {
				s.worth[resource][number] = weight * float64(numberPips[number]) / 36
			}
		}
	}
	for _, corner := range m.grid.Corners {
		s.lookAhead = append(s.lookAhead, lookAhead/float64(len(corner.TwoAway)))
	}
	return s, nil
}

// score leaves the corners' totals and the draft in the scorer.
func (s *scorer) score(tiles []Tile, harbours []Resource) Scores {
	totals := s.cornerTotals(s.hexValues(tiles))
	counts := s.tally(tiles)
	return Scores{
		Variance: sampleVariance(totals),
		Balance:  s.balance(s.balanceParts(&counts, tiles, harbours)),
		DraftGap: s.draft.gap(totals),
	}
}

// Score measures the board. To learn what its scores mean, ask a Judge.
func (b *Board) Score(scoring Scoring) (Scores, error) {
	s, err := newScorer(b.on, scoring)
	if err != nil {
		return Scores{}, err
	}
	return s.score(b.tiles, b.harbours), nil
}
