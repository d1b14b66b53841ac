package boarding

import "testing"

func TestIntervalsAreWideEnoughForRareEvents(t *testing.T) {
	for _, bridge := range []Survivors{{1, 0, 0}, {0.999, 0, 0.001}} {
		o := Outlook{Decks: []Survivors{bridge}, Runs: 1000}
		for _, interval := range [][2]float64{o.MeanInterval(), o.Interval(bridge[2])} {
			if interval[0] < 0 || interval[1] < 0.003 {
				t.Errorf("%v gives %v", bridge, interval)
			}
		}
	}
}

func TestExactOutlookHasZeroWidthIntervals(t *testing.T) {
	o := Outlook{Decks: []Survivors{{0.25, 0, 0.75}}}
	if o.Interval(0.75) != [2]float64{0.75, 0.75} || o.MeanInterval() != [2]float64{1.5, 1.5} {
		t.Errorf("got %v and %v", o.Interval(0.75), o.MeanInterval())
	}
}
