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
	// Hint rules out genes that stay, walk into a wall or eat nothing. That is our knowledge, not evolution's.
	Hint bool
}

// A Result is the winner of a training, and how it came about. Use [Score] to judge it.
type Result struct {
	Genome  *genome.Genome // Plan.From itself, if nothing that was bred beat it
	Trials  int            // that were played in breeding
	History []Checkpoint
}

// A Checkpoint is how the populations stood after a generation.
type Checkpoint struct {
	Generation int
	Scores     []lab.Estimate // of each population's commonest genes, the best first
}

// Train breeds separate populations with a genetic algorithm, and gives ever more trials to ever fewer of them.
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
	course := scheduleRounds(stages, plan.Generations)
	for _, l := range course {
		t.totalTrials += l.populations * l.trials()
	}
	t.initPopulations(course[0].populations)
	for _, l := range course {
		if err := t.runRound(ctx, l); err != nil {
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
	totalTrials int // trials
	result      Result
}

// initPopulations makes the first populations. They keep each gene of From that is allowed, and draw the rest.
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

// runRound plays one round, and ranks the field anew.
func (t *trainer) runRound(ctx context.Context, l scheduledRound) error {
	r := roundSpec{
		Venue: t.groundSpec, Hint: t.Hint, Seed: t.Seed.Stream("rounds").Trial(t.generation), Populations: t.populations[:l.populations],
		Generations: l.generations, Heats: l.batches, Length: t.ground.actions * l.lengthPercent / 100,
	}
	t.populations = nil
	err := roundKind.Run(ctx, t.Executor, r, lab.Batch{Hi: l.populations}, func(c scoredPopulation) error {
		t.populations = append(t.populations, c)
		t.result.Trials += l.trials()
		t.report(t.result.Trials, t.totalTrials)
		return nil
	})
	slices.SortStableFunc(t.populations, func(a, b scoredPopulation) int { return cmp.Compare(b.Score.Value, a.Score.Value) })
	t.generation += l.generations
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
		random, untested := t.Seed.Stream("untested").Rand(), make([]genome.Action, t.ground.layout.Genes())
		for i := range untested {
			untested[i] = randomAction(t.ground.legalActions, random)
		}
		return t.ground.genomeOf(best, untested)
	}
	if t.ground.check(t.From) == nil {
		var scores [2]lab.Estimate
		for i, genes := range []strategy{t.ground.strategyOf(t.From), best} {
			var err error
			scores[i], err = evalSpec{t.groundSpec, genes, t.Seed.Stream("final")}.run(ctx, maxEvalTrials, Options{Executor: t.Executor})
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
