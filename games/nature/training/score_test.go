package training

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// mitchellGenome returns one of Melanie Mitchell's two published genomes for Robby.
func mitchellGenome(which string) *genome.Genome {
	var genes []genome.Action
	for _, digit := range bytes.TrimSpace(must(os.ReadFile("testdata/mitchell-" + which + ".txt"))) {
		genes = append(genes, genome.Action(digit-'0'))
	}
	return must(genome.New(genome.Base(), genes))
}

// The known figures are means of 200,000 trials.
func TestMitchellsGenomesScoreAsKnown(t *testing.T) {
	for which, want := range map[string]float64{"designed": 347.6, "evolved": 483.2} {
		got := must(Score(t.Context(), mitchellGenome(which), 100_000, Options{Preset: Robby, Seed: 1}))
		if margin := got.High - got.Value; math.Abs(got.Value-want) > 2*margin || margin > 0.6 {
			t.Errorf("the %s genome scores %v, want %v", which, got, want)
		}
	}
}

func constantGenome(action genome.Action) *genome.Genome {
	return must(genome.New(genome.Base(), slices.Repeat([]genome.Action{action}, 243)))
}

func TestSimpleBugsGetCalculatedScores(t *testing.T) {
	for _, c := range []struct {
		preset Preset
		action genome.Action
		want   float64
	}{
		{Robby, genome.Stay, 0},
		{Robby, genome.North, 200 * -5},
		{Robby, genome.East, (200 - 9) * -5},
		{Robby, genome.Eat, -200 + 0.5*11},
		{Coins, genome.South, (100 - 9) * -10},
		{Coins, genome.Eat, -1000 + 0.32*20},
	} {
		got := must(Score(t.Context(), constantGenome(c.action), FewestTrials, Options{Preset: c.preset}))
		if math.Abs(got.Value-c.want) > 2*(got.High-got.Value) {
			t.Errorf("on %s, always doing %d scores %v, want %v", c.preset, c.action, got, c.want)
		}
	}
}

func TestGrowingLeavesTheScoreAsItWas(t *testing.T) {
	bug, options := mitchellGenome("evolved"), Options{Preset: Robby, Seed: 2}
	grown := must(genome.Grow(must(genome.Base().Grow(genome.AddCell, genome.AddState, genome.AddCell)), bug))[0]
	before := must(Score(t.Context(), bug, FewestTrials, options))
	options.Executor = lab.Pool{Workers: 3}
	if after := must(Score(t.Context(), grown, FewestTrials, options)); after != before {
		t.Errorf("the score went from %v to %v", before, after)
	}
}

func TestTheCoinEaterRefusesActionsThatItLacks(t *testing.T) {
	_, err := Score(t.Context(), constantGenome(genome.RandomMove), FewestTrials, Options{Preset: Coins})
	if !fault.Is(err) || !strings.Contains(err.Error(), "nor move at random") {
		t.Errorf("got %v", err)
	}
}
