package lab

import (
	"math"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

func TestMeasureSolvesUntilItMustSample(t *testing.T) {
	s := newStudy(t, solvableCoin{})
	grid := must(s.Grid(must(s.Model.Schema().Vary("prize=400..700:100"))))
	points := must(s.Measure(t.Context(), grid, 2000))
	for i, p := range points {
		truth := float64(200 + 50*i)
		pay := p.Metrics[1]
		solved := i < 2
		isNear := math.Abs(pay.Value-truth) <= 2*pay.Margin()
		if solved != (p.Runs == 0) || solved && pay != exactEstimate(truth) || !isNear {
			t.Errorf("point %d is %+v", i, p)
		}
	}
}

func TestFaultsCarryTheirInput(t *testing.T) {
	s := newStudy(t, coin{})
	everything := must(s.Model.Schema().Vary("odds=0..0.5:0.0001", "prize"))
	_, runsErr := s.Run(t.Context(), 1)
	_, budgetErr := s.Tune(t.Context(), everything, []Goal{{Target: 0.5}}, 1)
	_, pointsErr := s.Scatter(everything, 0)
	_, gridErr := s.Grid(everything)
	for field, err := range map[string]error{"runs": runsErr, "budget": budgetErr, "points": pointsErr, "vary": gridErr} {
		if faults := fault.All(err); len(faults) != 1 || faults[0].Field != field {
			t.Errorf("got %v, want one fault in the field %s", err, field)
		}
	}
}
