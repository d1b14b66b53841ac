package catan

import "slices"

// influence is the tuned twin of cornerTotals and sampleVariance. The totals are linear in the hexes'
// values v, so their sum is reach·v and the sum of their squares is v·overlap·v. Variance then
// needs no corners, and what a change of two hexes does to it takes a dozen multiplications.
type influence struct {
	shares  [][]share   // of each hex
	reach   []float64   // the sum of a hex's shares
	overlap [][]float64 // of two hexes: the sum, over corners, of the product of their shares
	first   []int       // the first hex that a hex overlaps

	perCorner, perFreedom float64 // 1/n and 1/(n − 1)
}

// A share is how much of a hex's value goes into a corner's total.
type share struct {
	corner int
	part   float64
}

func newInfluence(s *scorer) *influence {
	n := float64(len(s.grid.Corners))
	f := &influence{shares: make([][]share, s.hexes()), perCorner: 1 / n, perFreedom: 1 / (n - 1)}
	alone := func(hex int) []float64 {
		clear(s.values)
		s.values[hex] = 1
		return s.cornerTotals(s.values)
	}
	for h := range f.shares {
		for corner, part := range alone(h) {
			if part != 0 {
				f.shares[h] = append(f.shares[h], share{corner, part})
			}
		}
	}
	for h := range f.shares {
		totals, overlap := alone(h), make([]float64, s.hexes())
		for other, shares := range f.shares {
			for _, share := range shares {
				overlap[other] += float64(share.part * totals[share.corner])
			}
		}
		f.reach, f.overlap = append(f.reach, sum(totals)), append(f.overlap, overlap)
		f.first = append(f.first, slices.IndexFunc(overlap, func(x float64) bool { return x != 0 }))
	}
	return f
}

// moments are the sum of the corners' totals, and of their squares.
type moments struct{ sum, squares float64 }

func (f *influence) moments(values []float64) (m moments) {
	for h, row := range f.overlap {
		v, from := values[h], f.first[h]
		earlier := dot(row[from:h], values[from:h])
		m.sum += float64(f.reach[h] * v)
		m.squares += float64(v * (earlier + earlier + float64(row[h]*v)))
	}
	return m
}

func (f *influence) variance(m moments) float64 {
	return float64((m.squares - float64(square(m.sum)*f.perCorner)) * f.perFreedom)
}

// A shift is a change in the values of two hexes.
type shift struct {
	a, b     int
	byA, byB float64
}

// shifted returns the moments after a shift. The pull on each hex is its row of overlap times the values before.
func (f *influence) shifted(m moments, pull []float64, s shift) moments {
	rowA := f.overlap[s.a]
	onA := pull[s.a] + float64(s.byB*rowA[s.b])
	m.sum += float64(s.byA*f.reach[s.a]) + float64(s.byB*f.reach[s.b])
	m.squares += float64(s.byA*(onA+onA+float64(s.byA*rowA[s.a]))) +
		float64(s.byB*(pull[s.b]+pull[s.b]+float64(s.byB*f.overlap[s.b][s.b])))
	return m
}

func (f *influence) shiftPull(pull []float64, s shift) {
	rowA, rowB := f.overlap[s.a][:len(pull)], f.overlap[s.b][:len(pull)]
	for h := range pull {
		pull[h] += float64(s.byA*rowA[h]) + float64(s.byB*rowB[h])
	}
}

func (f *influence) shiftTotals(totals []float64, s shift) {
	for _, share := range f.shares[s.a] {
		totals[share.corner] += float64(s.byA * share.part)
	}
	for _, share := range f.shares[s.b] {
		totals[share.corner] += float64(s.byB * share.part)
	}
}

func dot(xs, ys []float64) (total float64) {
	ys = ys[:len(xs)]
	for i, x := range xs {
		total += float64(x * ys[i])
	}
	return total
}
