package training

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

func TestTrainingDependsOnTheSeedAlone(t *testing.T) {
	train := func(seed lab.Seed, workers int) Result {
		options := Options{Preset: Robby, Seed: seed, Executor: lab.Pool{Workers: workers}}
		return must(Train(t.Context(), Plan{Generations: 3}, options))
	}
	alone := train(1, 1)
	if !reflect.DeepEqual(alone, train(1, 5)) {
		t.Error("five workers train otherwise than one")
	}
	if alone.Genome.Equal(train(2, 1).Genome) {
		t.Error("two seeds give one genome")
	}
}

func TestTrainingImprovesAGenome(t *testing.T) {
	from, options := mitchellGenome("designed"), Options{Preset: Robby, Seed: 1}
	var done, total int
	options.Progress = func(d, t int) { done, total = d, t }
	result := must(Train(t.Context(), Plan{Generations: 28, From: from}, options))
	if done != total || done != result.Trials || result.History[len(result.History)-1].Generation != 28 {
		t.Errorf("progress ended at %d of %d, after %d trials", done, total, result.Trials)
	}
	before := must(Score(t.Context(), from, FewestTrials, options))
	after := must(Score(t.Context(), result.Genome, FewestTrials, options))
	if after.Low < before.High+10 {
		t.Errorf("the score went from %v to %v", before, after)
	}
}

func TestAGrownGenomeKeepsWhatTrainingCannotTest(t *testing.T) {
	layout := must(genome.Base().Grow(genome.AddState, genome.AddCell))
	from := genome.Random(layout, 1)
	trained := must(Train(t.Context(), Plan{Generations: 1, From: from, Hint: true}, Options{Preset: Robby})).Genome
	code := layout.Code([]genome.State{genome.Food, genome.Bug, 0, 0, 0, 0})
	if !trained.Layout().Equal(layout) || trained.Equal(from) || trained.Action(code) != from.Action(code) {
		t.Error("the layout or a gene for meeting another bug changed, or nothing did")
	}
}

func TestOnlyAllowedGenesAreBred(t *testing.T) {
	coins := must(Train(t.Context(), Plan{Generations: 2}, Options{Preset: Coins})).Genome
	if strings.ContainsAny(coins.String(), "46") {
		t.Errorf("a coin eater stays or moves at random: %s", coins)
	}
	hinted := must(Train(t.Context(), Plan{Generations: 2, Hint: true}, Options{Preset: Robby})).Genome
	for _, s := range must(groundSpec{Preset: Robby}.open()).situations {
		here, north := genome.State(s.code%3), genome.State(s.code/81)
		if action := hinted.Action(s.code); action == genome.Stay ||
			action == genome.Eat && here != genome.Food || action == genome.North && north == genome.Blocked {
			t.Errorf("despite the hint, gene %d is %d", s.code, action)
		}
	}
}

func TestTrainingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := Options{Preset: Robby, Progress: func(_, _ int) { cancel() }}
	if _, err := Train(ctx, Plan{Generations: DefaultGenerations}, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
