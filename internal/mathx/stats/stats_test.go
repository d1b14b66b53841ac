package stats

import "testing"

func TestCriticalValuesMatchPublishedTables(t *testing.T) {
	for _, c := range []struct{ got, want float64 }{
		{CriticalZ(0.95), 1.96},
		{CriticalT(0.95, 1), 12.7062},
		{CriticalT(0.95, 10), 2.2281},
		{CriticalT(0.99, 5), 4.0321},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestQuantile(t *testing.T) {
	faces := []int{1, 2, 3, 4}
	atMost := func(face int) float64 { return float64(face) / 4 }
	for target, want := range map[float64]int{0: 1, 0.5: 2, 0.51: 3, 1: 4, 2: 4} {
		if got := Quantile(faces, target, atMost); got != want {
			t.Errorf("the quantile at %v is %d, want %d", target, got, want)
		}
	}
}
