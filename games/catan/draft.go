package catan

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const (
	leastPlayers, usualPlayers = 2, 4
	// tie is how near two scores must be to count as equal.
	tie = 1e-9
)

// mostPlayers is how many are sure to find room for two settlements, each of which rules out up to four corners.
func (m *Map) mostPlayers() int { return min((len(m.grid.Corners)+3)/8, playerLimit) }

func (m *Map) checkPlayers(players int) error {
	if players < leastPlayers || players > m.mostPlayers() {
		return fault.Newf("players is %d; the %s map has room for %d to %d", players, m.name, leastPlayers, m.mostPlayers())
	}
	return nil
}

// A draft is the opening, in which each player in snake order settles the best corner that is left.
type draft struct {
	corners []hexgrid.Corner
	offers  []float64 // each corner's total, while it is free
	picks   [][2]int  // by seat
	sums    []float64
}

func newDraft(m *Map, players int) draft {
	return draft{m.grid.Corners, make([]float64, len(m.grid.Corners)), make([][2]int, players), make([]float64, players)}
}

// gap plays the draft, and returns (best seat's sum − worst seat's) / mean.
func (d *draft) gap(totals []float64) float64 {
	copy(d.offers, totals)
	for seat := range d.picks {
		d.picks[seat][0] = d.settle()
	}
	for seat := len(d.picks) - 1; seat >= 0; seat-- {
		d.picks[seat][1] = d.settle()
		d.sums[seat] = totals[d.picks[seat][0]] + totals[d.picks[seat][1]]
	}
	mean := sum(d.sums) / float64(len(d.sums))
	if mean < tie {
		return 0
	}
	return (slices.Max(d.sums) - slices.Min(d.sums)) / mean
}

func (d *draft) settle() int {
	const taken = -1
	corner := firstHighest(d.offers)
	d.offers[corner] = taken
	for _, next := range d.corners[corner].OneAway {
		d.offers[next] = taken
	}
	return corner
}

func firstHighest(xs []float64) (highest int) {
	bar := xs[0] + tie
	for i, x := range xs {
		if x > bar {
			highest, bar = i, x+tie
		}
	}
	return highest
}
