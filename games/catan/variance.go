package catan

import "slices"

// A varianceForm computes the Variance measure as a quadratic form in the values of the hexes.
// It is the fast equivalent of scorer.cornerTotals followed by sampleVariance.
//
// The corner totals are linear in the vector v of hex values: totals = A·v. So their sum is columnSums·v,
// and their sum of squares is v·G·v, where G = AᵀA is the Gram matrix. The variance therefore needs no
// corner totals, and updating it after two hexes change takes about a dozen multiplications.
type varianceForm struct {
	columns      [][]cornerWeight // the non-zero entries of A, by hex
	columnSums   []float64
	gram         [][]float64
	firstNonZero []int // in each row of gram

	invN, invNMinus1 float64 // 1/n and 1/(n − 1), for n corners
}

// A cornerWeight is how much a hex's value contributes to one corner's total.
type cornerWeight struct {
	corner int
	weight float64
}

// newVarianceForm overwrites the scorer's buffers.
func newVarianceForm(s *scorer) *varianceForm {
	n := float64(len(s.grid.Corners))
	f := &varianceForm{columns: make([][]cornerWeight, s.numHexes()), invN: 1 / n, invNMinus1: 1 / (n - 1)}
	// A hex's column of A is the corner totals when that hex has value 1 and all others have 0.
	denseColumn := func(hex int) []float64 {
		clear(s.values)
		s.values[hex] = 1
		return s.cornerTotals(s.values)
	}
	for h := range f.columns {
		for corner, weight := range denseColumn(h) {
			if weight != 0 {
				f.columns[h] = append(f.columns[h], cornerWeight{corner: corner, weight: weight})
			}
		}
	}
	for h := range f.columns {
		column := denseColumn(h)
		gramRow := make([]float64, s.numHexes())
		for other, entries := range f.columns {
			for _, entry := range entries {
				gramRow[other] += float64(entry.weight * column[entry.corner])
			}
		}
		f.columnSums = append(f.columnSums, sum(column))
		f.gram = append(f.gram, gramRow)
		f.firstNonZero = append(f.firstNonZero, slices.IndexFunc(gramRow, func(x float64) bool { return x != 0 }))
	}
	return f
}

// moments are the sum and the sum of squares of the corner totals.
type moments struct{ sum, squares float64 }

// moments reads only the lower triangle of the Gram matrix, which is symmetric.
func (f *varianceForm) moments(values []float64) (m moments) {
	for h, row := range f.gram {
		v := values[h]
		from := f.firstNonZero[h]
		offDiagonal := dot(row[from:h], values[from:h])
		m.sum += float64(f.columnSums[h] * v)
		m.squares += float64(v * (offDiagonal + offDiagonal + float64(row[h]*v)))
	}
	return m
}

func (f *varianceForm) variance(m moments) float64 {
	return float64((m.squares - float64(square(m.sum)*f.invN)) * f.invNMinus1)
}

// A valueChange adds deltaA to the value of hex a, and deltaB to the value of hex b.
type valueChange struct {
	a, b           int
	deltaA, deltaB float64
}

// momentsAfter returns the moments after a change. gramValues is G·v before the change.
func (f *varianceForm) momentsAfter(m moments, gramValues []float64, c valueChange) moments {
	rowA := f.gram[c.a]
	atA := gramValues[c.a] + float64(c.deltaB*rowA[c.b]) // (G·v)[a] once b has changed
	m.sum += float64(c.deltaA*f.columnSums[c.a]) + float64(c.deltaB*f.columnSums[c.b])
	m.squares += float64(c.deltaA*(atA+atA+float64(c.deltaA*rowA[c.a]))) +
		float64(c.deltaB*(gramValues[c.b]+gramValues[c.b]+float64(c.deltaB*f.gram[c.b][c.b])))
	return m
}

// updateGramValues applies a change to G·v.
func (f *varianceForm) updateGramValues(gramValues []float64, c valueChange) {
	rowA := f.gram[c.a][:len(gramValues)]
	rowB := f.gram[c.b][:len(gramValues)]
	for h := range gramValues {
		gramValues[h] += float64(c.deltaA*rowA[h]) + float64(c.deltaB*rowB[h])
	}
}

// updateTotals applies a change to the corner totals.
func (f *varianceForm) updateTotals(totals []float64, c valueChange) {
	for _, entry := range f.columns[c.a] {
		totals[entry.corner] += float64(c.deltaA * entry.weight)
	}
	for _, entry := range f.columns[c.b] {
		totals[entry.corner] += float64(c.deltaB * entry.weight)
	}
}
