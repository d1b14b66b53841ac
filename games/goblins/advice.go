package goblins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// leastBudget, in games, pays for the smallest search and a few fresh bouts. An entrant's own entry plays those again.
const leastBudget, leastBudgetWithOwn = 100, 125

// Advice is the best entry that was found against a field. Its figures come from fresh games, which the search never saw.
type Advice struct {
	Best  Entry
	Score lab.Estimate // its mean game score, 0 to 100, with the worlds weighted equally
	Games int          // the fresh ones

	Rivals []Rival      // the field in those same games, the best first
	Lead   lab.Estimate // the score, less that of the first of those
	// Effects say how much each number matters. A small budget leaves them out.
	Effects []Effect

	Own *OwnEntry // set by AdviseOn
}

// OwnEntry is an entrant's own entry, as it does in the advised one's place in the same fresh games.
type OwnEntry struct {
	Entry Entry
	Score lab.Estimate
	Gain  lab.Estimate // the advised entry's score, less this one's
}

// A Rival is an entry of the field, and its score when the advised entry joins.
type Rival struct {
	Entry Entry
	Score lab.Estimate
}

// Advise searches for the entry that scores most when it joins the field, in a budget of games.
func Advise(ctx context.Context, field []Entry, seed lab.Seed, budget int, options Options) (*Advice, error) {
	return advise(ctx, field, nil, seed, budget, options)
}

// AdviseOn searches for what the named tribe should enter instead, against the rest of the field.
func AdviseOn(ctx context.Context, name string, field []Entry, seed lab.Seed, budget int, options Options) (*Advice, error) {
	if err := (Contest{Entries: field, Games: 1}).Check(); err != nil {
		return nil, err
	}
	if budget < leastBudgetWithOwn {
		return nil, fault.Newf("budget is %d; to advise a tribe it must be at least %d games", budget, leastBudgetWithOwn)
	}
	var names []string
	for i, own := range field {
		if nameKey(own.Name) == nameKey(name) {
			return advise(ctx, slices.Concat(field[:i], field[i+1:]), []Entry{own}, seed, budget, options)
		}
		names = append(names, own.Name)
	}
	return nil, fault.Unknown("tribe", name, names)
}

func advise(ctx context.Context, field, own []Entry, seed lab.Seed, budget int, options Options) (*Advice, error) {
	if err := checkAdvice(field, budget); err != nil {
		return nil, err
	}
	// Percent of the budget. Effects are left out where they would rest on too few bouts each.
	const freshShare, effectsShare, fewestBouts = 12, 18, 10
	bouts := budget / len(Worlds())
	a := adviser{field: byName(field), own: own, seed: seed, options: options, total: bouts}
	effectBouts := bouts / 100 * effectsShare / (1 + mostEffects)
	if effectBouts < fewestBouts {
		effectBouts = 0
	}
	advice, err := a.advise(ctx, bouts-effectBouts*(1+mostEffects), max(bouts/100*freshShare, 8))
	if err == nil && effectBouts > 0 {
		advice.Effects, err = a.effects(ctx, advice.Best, effectBouts)
	}
	return advice, err
}

func checkAdvice(field []Entry, budget int) error {
	if len(field) < 1 || len(field) >= MaxTribes {
		return fault.Newf("a field to join has 1 to %d tribes, and this one has %d", MaxTribes-1, len(field))
	}
	if budget < leastBudget {
		return errors.Join(checkEntries(field), fault.Newf("budget is %d; it must be at least %d games", budget, leastBudget))
	}
	return checkEntries(field)
}

// An adviser plays candidates against one field, and counts the bouts for progress.
type adviser struct {
	field         []Entry
	own           []Entry // the entrant's, if they have one
	seed          lab.Seed
	options       Options
	played, total int
}

func (a *adviser) play(ctx context.Context, candidates []Entry, seed lab.Seed, lo, hi int, see func(candidate int, scores []float64)) error {
	worlds := len(Worlds())
	return audition{a.field, candidates, seed, lo, hi}.play(ctx, a.options, func(candidate int, scores []float64) {
		a.played++
		a.options.report(a.played*worlds, a.total*worlds)
		see(candidate, scores)
	})
}

// advise spends so many bouts, the last few of them on scoring the winner afresh.
func (a *adviser) advise(ctx context.Context, bouts, fresh int) (*Advice, error) {
	search := lab.Search[Entry]{
		Candidate: entryAt, Dimensions: len(placeOf(Entry{})), Seed: a.seed.Stream("search"), Budget: bouts - fresh*(1+len(a.own)),
		Loss: func(means []float64) float64 { return -means[0] },
		Measure: func(ctx context.Context, candidates []Entry, seed lab.Seed, lo, hi int) ([][]float64, error) {
			sums := slices.Collect(slices.Chunk(make([]float64, len(candidates)), 1))
			return sums, a.play(ctx, candidates, seed, lo, hi, func(candidate int, scores []float64) { sums[candidate][0] += scores[len(a.field)] })
		},
	}
	for _, own := range a.own {
		search.Starts = append(search.Starts, placeOf(own))
	}
	for _, i := range a.seed.Stream("starts").Rand().Perm(len(a.field)) {
		search.Starts = append(search.Starts, placeOf(a.field[i]))
	}
	best, err := search.Run(ctx)
	if err != nil {
		return nil, err
	}
	best.Name = unusedName("Advised", slices.Concat(a.field, a.own))
	return a.score(ctx, best, fresh)
}

func (a *adviser) score(ctx context.Context, best Entry, bouts int) (*Advice, error) {
	last := len(a.field)
	scores, leads := make([]lab.Sample, last+1), make([]lab.Sample, last+1)
	var advised []float64
	err := a.play(ctx, []Entry{best}, a.seed.Stream("fresh"), 0, bouts, func(_ int, bout []float64) {
		advised = append(advised, bout[last])
		for tribe, score := range bout {
			scores[tribe].Add(score)
			leads[tribe].Add(bout[last] - score)
		}
	})
	if err != nil {
		return nil, err
	}
	advice := &Advice{Best: best, Score: scoreOf(scores[last]), Games: bouts * len(Worlds())}
	for tribe, entry := range a.field {
		advice.Rivals = append(advice.Rivals, Rival{entry, scoreOf(scores[tribe])})
	}
	slices.SortStableFunc(advice.Rivals, func(a, b Rival) int { return cmp.Compare(b.Score.Value, a.Score.Value) })
	advice.Lead = leads[slices.Index(a.field, advice.Rivals[0].Entry)].Mean(lab.Confidence)
	if a.own != nil {
		advice.Own, err = a.scoreOwn(ctx, advised)
	}
	return advice, err
}

// scoreOwn plays the fresh bouts again, in which the advised entry had these scores.
func (a *adviser) scoreOwn(ctx context.Context, advised []float64) (*OwnEntry, error) {
	var scores, gains lab.Sample
	err := a.play(ctx, a.own, a.seed.Stream("fresh"), 0, len(advised), func(_ int, bout []float64) {
		scores.Add(bout[len(a.field)])
		gains.Add(advised[0] - bout[len(a.field)])
		advised = advised[1:]
	})
	return &OwnEntry{a.own[0], scoreOf(scores), gains.Mean(lab.Confidence)}, err
}

func scoreOf(sample lab.Sample) lab.Estimate {
	e := sample.Mean(lab.Confidence)
	e.Low, e.High = max(e.Low, 0), min(e.High, max(bestScore, e.Value))
	return e
}

// unusedName numbers a name until no entry has it.
func unusedName(stem string, entries []Entry) string {
	name := stem
	for n := 2; slices.ContainsFunc(entries, func(e Entry) bool { return nameKey(e.Name) == nameKey(name) }); n++ {
		name = fmt.Sprint(stem, " ", n)
	}
	return name
}
