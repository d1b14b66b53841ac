package goblins

import "math"

// entryAt turns a place in the unit cube into an entry, for searching.
//
// Five numbers are enough, since whatever is left of a budget does better as growth than unspent.
// The switch week goes by the fourth power, as ten weeks matter far more early than late.
func entryAt(place []float64) (e Entry) {
	shares := func(tech, exp float64) (int, int, int) {
		t := math.Round(100 * tech * tech)
		x := math.Round((100 - t) * exp)
		return int(t), int(x), int(100 - t - x)
	}
	e.Tech, e.Exp, e.Eco = shares(place[0], place[1])
	e.NewTech, e.NewExp, e.NewEco = shares(place[2], place[3])
	e.SwitchWeek = 1 + int(math.Round((MaxSwitchWeek-1)*place[4]*place[4]*place[4]*place[4]))
	return e
}

// placeOf is the inverse of entryAt.
func placeOf(e Entry) []float64 {
	share := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	return []float64{
		math.Sqrt(share(e.Tech, 100)), share(e.Exp, 100-e.Tech),
		math.Sqrt(share(e.NewTech, 100)), share(e.NewExp, 100-e.NewTech),
		math.Sqrt(math.Sqrt(share(max(e.SwitchWeek-1, 0), MaxSwitchWeek-1))),
	}
}
