package catan

// epsilon is the largest difference at which two scores count as equal.
const epsilon = 1e-9

func sum[N int | int32 | float64](terms []N) (total N) {
	for _, term := range terms {
		total += term
	}
	return total
}

// square rounds its result, so that the compiler cannot fuse it with an addition.
func square(x float64) float64 { return float64(x * x) }

func dot(xs, ys []float64) (total float64) {
	ys = ys[:len(xs)] // removes the bounds check from the loop
	for i, x := range xs {
		total += float64(x * ys[i])
	}
	return total
}

func sampleVariance(xs []float64) float64 {
	n := float64(len(xs))
	mean := sum(xs) / n
	var squares float64
	for _, x := range xs {
		squares += square(x - mean)
	}
	return squares / (n - 1)
}

// argMax returns the index of the largest value. Of values within epsilon of each other, the first wins.
func argMax(xs []float64) (index int) {
	threshold := xs[0] + epsilon
	for i, x := range xs {
		if x > threshold {
			index = i
			threshold = x + epsilon
		}
	}
	return index
}

func boolToInt(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
