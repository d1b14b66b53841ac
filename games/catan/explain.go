package catan

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// An Explanation says how fair a board is, and why.
type Explanation struct {
	Scores       Scores
	Standings    [measures]Standing
	BalanceParts []float64 // raw: resource spread and clustering, pips per resource, number clustering, pip spread, harbours

	Corners     []Corner // in reading order
	Best, Worst Corner
	Supplies    []Supply // of each resource on the board
	Starved     Supply   // the one with the fewest pips for its tiles
	Seats       []Seat   // in the order of the first pick
	Broken      []string // those of the HouseRules that the board breaks
}

// A Corner is a place for a settlement.
type Corner struct {
	At    Point   `json:"at"`
	Hexes []int   `json:"hexes"` // that it touches, from 1
	Pips  int     `json:"pips"`
	Total float64 `json:"total"` // its worth, with the look-ahead
}

// A Supply is how much of one resource a board yields.
type Supply struct {
	Resource string  `json:"resource"`
	Tiles    int     `json:"tiles"`
	Pips     int     `json:"pips"`
	FairPips float64 `json:"fair_pips"` // its share of all pips, by its number of tiles
}

// A Seat is what one player gets in the draft.
type Seat struct {
	Picks [2]Corner `json:"picks"`
	Total float64   `json:"total"`
}

// Explain measures a board on the judge's map.
func (j *Judge) Explain(b *Board) (*Explanation, error) {
	if b.on != j.on {
		return nil, fault.Newf("the board is on another map than the judge's")
	}
	s, err := newScorer(j.on, j.terms.Scoring)
	if err != nil {
		return nil, err
	}
	e := &Explanation{Scores: s.score(b.tiles, b.harbours), Broken: b.brokenRules()}
	for measure, score := range e.Scores {
		e.Standings[measure] = j.standing(Measure(measure), score)
	}
	counts := s.tally(b.tiles)
	parts := s.balanceParts(&counts, b.tiles, b.harbours)
	e.BalanceParts, e.Supplies = parts[:], counts.supplies()
	e.Starved = slices.MinFunc(e.Supplies, func(a, b Supply) int { return a.Pips*b.Tiles - b.Pips*a.Tiles })

	e.Corners = b.corners(s.totals)
	lowest := slices.Min(s.totals)
	e.Best = e.Corners[firstHighest(s.totals)]
	e.Worst = e.Corners[slices.IndexFunc(s.totals, func(total float64) bool { return total <= lowest+tie })]
	for seat, picks := range s.draft.picks {
		e.Seats = append(e.Seats, Seat{[2]Corner{e.Corners[picks[0]], e.Corners[picks[1]]}, s.draft.sums[seat]})
	}
	return e, nil
}

func (t *tally) supplies() (supplies []Supply) {
	for r := Wood; r <= Ore; r++ {
		if t.tiles[r] > 0 {
			supplies = append(supplies, Supply{r.String(), int(t.tiles[r]), int(t.pips[r]), t.fairPips(r)})
		}
	}
	return supplies
}

func (b *Board) corners(totals []float64) (corners []Corner) {
	for c, place := range b.on.grid.Corners {
		corner := Corner{At: Point(place.At), Pips: pipsAt(&place, b.tiles), Total: totals[c]}
		for _, h := range place.Hexes {
			if h != b.on.grid.Sea() {
				corner.Hexes = append(corner.Hexes, h+1)
			}
		}
		corners = append(corners, corner)
	}
	return corners
}

func (b *Board) brokenRules() (names []string) {
	rules, _ := HouseRules().list(b.on) // they suit any map
	for _, rule := range rules {
		if newReferee(b.on, rule).breaches(b.tiles) > 0 {
			names = append(names, rule.name)
		}
	}
	return names
}
