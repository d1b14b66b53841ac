package training

import (
	"cmp"
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// DefaultGenerations is enough to bring Robby close to the best genome known.
const DefaultGenerations = 1000

const maxGenerations = 1_000_000

// A Plan says what to train.
type Plan struct {
	Generations int            // 1 to 1,000,000
	From        *genome.Genome // whose layout and genes to start from; nil for random genes
	// Hint rules out genes that stay, walk into a wall or eat where there is no food, so evolution need not learn
	// that.
	Hint bool
}

// A Result is the best genome of a training run, and the run's history. Use [Score] to evaluate the genome.
type Result struct {
	Genome  *genome.Genome // Plan.From itself, if nothing that was bred beat it
	Trials  int            // that were played in breeding
	History []Checkpoint
}

// A Checkpoint holds the populations' scores after a generation.
type Checkpoint struct {
	Generation int
	Scores     []lab.Estimate // of each population's commonest genes, the best first
}

// Train evolves separate populations with a genetic algorithm. As it goes, it drops the worst populations and gives
// more trials to the rest.
func Train(ctx context.Context, plan Plan, options Options) (Result, error) {
	if plan.Generations < 1 || plan.Generations > maxGenerations {
		return Result{}, fault.Newf("%s is %d; it must be 1 to %d",
			fault.Input("generations"), plan.Generations, maxGenerations)
	}
	t, stages := trainer{Plan: plan, Options: options, groundSpec: groundSpec{Preset: options.Preset}}, schedule
	if plan.From != nil {
		t.groundSpec.History, stages = plan.From.Layout().History(), schedule[warmUpStages:]
	}
	var err error
	if t.ground, err = t.groundSpec.open(); err != nil {
		return Result{}, err
	}
	rounds := scheduleRounds(stages, plan.Generations)
	for _, round := range rounds {
		t.totalTrials += round.populations * round.trials()
	}
	t.initPopulations(rounds[0].populations)
	for _, round := range rounds {
		if err := t.runRound(ctx, round); err != nil {
			return Result{}, err
		}
	}
	t.result.Genome, err = t.winner(ctx)
	return t.result, err
}

type trainer struct {
	Plan
	Options
	groundSpec groundSpec
	ground     *ground

	populations []scoredPopulation // the best first
	generation  int
	totalTrials int
	result      Result
}

// initPopulations creates the first populations. They keep each allowed gene of From, and the other genes are random.
func (t *trainer) initPopulations(populations int) {
	random, allowed := t.Seed.Stream("founders").Rand(), t.ground.allowedActions(t.Hint)
	t.populations = make([]scoredPopulation, populations)
	for i := range t.populations {
		for range populationSize {
			genes := make(strategy, len(allowed))
			if t.From != nil {
				genes = t.ground.strategyOf(t.From)
			}
			for gene, action := range genes {
				if t.From == nil || !slices.Contains(allowed[gene], action) {
					genes[gene] = randomAction(allowed[gene], random)
				}
			}
			t.populations[i].Members = append(t.populations[i].Members, genes)
		}
	}
}

// runRound runs one round, and sorts the populations by their new scores.
func (t *trainer) runRound(ctx context.Context, round scheduledRound) error {
	r := roundSpec{
		Venue: t.groundSpec, Hint: t.Hint, Seed: t.Seed.Stream("rounds").Trial(t.generation),
		Populations: t.populations[:round.populations],
		Generations: round.generations, Heats: round.batches, Length: t.ground.actions * round.lengthPercent / 100,
	}
	t.populations = nil
	err := roundKind.Run(ctx, t.Executor, r, lab.Batch{Hi: round.populations}, func(c scoredPopulation) error {
		t.populations = append(t.populations, c)
		t.result.Trials += round.trials()
		t.report(t.result.Trials, t.totalTrials)
		return nil
	})
	slices.SortStableFunc(t.populations, func(a, b scoredPopulation) int {
		return cmp.Compare(b.Score.Value, a.Score.Value)
	})
	t.generation += round.generations
	checkpoint := Checkpoint{Generation: t.generation}
	for _, c := range t.populations {
		checkpoint.Scores = append(checkpoint.Scores, c.Score)
	}
	t.result.History = append(t.result.History, checkpoint)
	return err
}

// winner returns the best population's consensus, unless the genome that it started from does as well.
func (t *trainer) winner(ctx context.Context) (*genome.Genome, error) {
	best := t.populations[0].Members.consensus()
	if t.From == nil {
		random, filler := t.Seed.Stream("untested").Rand(), make([]genome.Action, t.ground.layout.Genes())
		for i := range filler {
			filler[i] = randomAction(t.ground.legalActions, random)
		}
		return t.ground.genomeOf(best, filler)
	}
	if t.ground.check(t.From) == nil {
		var scores [2]lab.Estimate
		for i, genes := range []strategy{t.ground.strategyOf(t.From), best} {
			var err error
			spec := evalSpec{t.groundSpec, genes, t.Seed.Stream("final")}
			scores[i], err = spec.run(ctx, maxEvalTrials, Options{Executor: t.Executor})
			if err != nil {
				return nil, err
			}
		}
		if scores[0].Value >= scores[1].Value {
			return t.From, nil
		}
	}
	return t.ground.genomeOf(best, t.From.Genes())
}
