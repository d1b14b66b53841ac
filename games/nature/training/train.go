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

const mostGenerations = 1_000_000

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
	if plan.Generations < 1 || plan.Generations > mostGenerations {
		return Result{}, fault.Newf("generations is %d; it must be 1 to %d", plan.Generations, mostGenerations)
	}
	t, stages := trainer{Plan: plan, Options: options, venue: venue{Preset: options.Preset}}, schedule
	if plan.From != nil {
		t.venue.History, stages = plan.From.Layout().History(), schedule[roughStages:]
	}
	var err error
	if t.ground, err = t.venue.open(); err != nil {
		return Result{}, err
	}
	course := legs(stages, plan.Generations)
	for _, l := range course {
		t.total += l.populations * l.trials()
	}
	t.found(course[0].populations)
	for _, l := range course {
		if err := t.run(ctx, l); err != nil {
			return Result{}, err
		}
	}
	t.result.Genome, err = t.winner(ctx)
	return t.result, err
}

type trainer struct {
	Plan
	Options
	venue  venue
	ground *ground

	field      []contender // the best first
	generation int
	total      int // trials
	result     Result
}

// found makes the first populations. They keep each gene of From that is allowed, and draw the rest.
func (t *trainer) found(populations int) {
	random, allowed := t.Seed.Stream("founders").Rand(), t.ground.allowed(t.Hint)
	t.field = make([]contender, populations)
	for i := range t.field {
		for range populationSize {
			genes := make(strategy, len(allowed))
			if t.From != nil {
				genes = t.ground.strategyOf(t.From)
			}
			for gene, action := range genes {
				if t.From == nil || !slices.Contains(allowed[gene], action) {
					genes[gene] = pick(allowed[gene], random)
				}
			}
			t.field[i].Members = append(t.field[i].Members, genes)
		}
	}
}

// run plays one round, and ranks the field anew.
func (t *trainer) run(ctx context.Context, l leg) error {
	r := round{
		Venue: t.venue, Hint: t.Hint, Seed: t.Seed.Stream("rounds").Trial(t.generation), Populations: t.field[:l.populations],
		Generations: l.generations, Heats: l.heats, Length: t.ground.actions * l.length / 100,
	}
	t.field = nil
	err := rounds.Run(ctx, t.Executor, r, lab.Batch{Hi: l.populations}, func(c contender) error {
		t.field = append(t.field, c)
		t.result.Trials += l.trials()
		t.report(t.result.Trials, t.total)
		return nil
	})
	slices.SortStableFunc(t.field, func(a, b contender) int { return cmp.Compare(b.Score.Value, a.Score.Value) })
	t.generation += l.generations
	checkpoint := Checkpoint{Generation: t.generation}
	for _, c := range t.field {
		checkpoint.Scores = append(checkpoint.Scores, c.Score)
	}
	t.result.History = append(t.result.History, checkpoint)
	return err
}

// winner returns the best population's consensus, unless the genome that it started from does as well.
func (t *trainer) winner(ctx context.Context) (*genome.Genome, error) {
	best := t.field[0].Members.consensus()
	if t.From == nil {
		random, untested := t.Seed.Stream("untested").Rand(), make([]genome.Action, t.ground.layout.Genes())
		for i := range untested {
			untested[i] = pick(t.ground.repertoire, random)
		}
		return t.ground.genomeOf(best, untested)
	}
	if t.ground.check(t.From) == nil {
		var scores [2]lab.Estimate
		for i, genes := range []strategy{t.ground.strategyOf(t.From), best} {
			var err error
			scores[i], err = exam{t.venue, genes, t.Seed.Stream("final")}.sit(ctx, mostExamTrials, Options{Executor: t.Executor})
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
