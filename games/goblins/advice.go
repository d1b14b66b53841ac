package goblins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// The smallest budgets, in games.
const (
	minBudget        = 100 // enough for the smallest search and a few fresh games
	minBudgetWithOwn = 125 // the entrant's own entry plays those fresh games too
)

// Advice is the best entry that a search found against a field. Its figures come from fresh games, which
// the search did not use, so they are not biased by the choice of the winner.
type Advice struct {
	Best  Entry
	Score lab.Estimate // its mean game score, 0 to 100, with the worlds weighted equally
	Games int          // the number of fresh games

	Rivals []Rival      // the field in those same games, from the best to the worst
	Lead   lab.Estimate // Score minus the score of the best rival
	// Effects show how much each of the entry's numbers matters. They are left out if the budget is small.
	Effects []Effect

	Own *OwnEntry // set by AdviseOn
}

// OwnEntry is how an entrant's current entry does when it plays the same fresh games in place of the advised one.
type OwnEntry struct {
	Entry Entry
	Score lab.Estimate
	Gain  lab.Estimate // the advised entry's score minus this one's
}

// A Rival is an entry of the field, and its score when the advised entry joins the field.
type Rival struct {
	Entry Entry
	Score lab.Estimate
}

// Advise searches for the entry that scores highest when it joins the field. It plays at most budget games.
func Advise(ctx context.Context, field []Entry, seed lab.Seed, budget int, options Options) (*Advice, error) {
	return Contest{Entries: field, Seed: seed}.Advise(ctx, "", budget, options)
}

// AdviseOn is like [Advise] for a tribe that is already in the field. It searches for the best entry
// against the other tribes, and compares that with the named tribe's own entry.
func AdviseOn(
	ctx context.Context, name string, field []Entry, seed lab.Seed, budget int, options Options,
) (*Advice, error) {
	return Contest{Entries: field, Seed: seed}.adviseTribe(ctx, name, budget, options)
}

// Advise is like [AdviseOn], or like the function [Advise] if the tribe is "", but plays only the contest's worlds.
// It ignores the contest's Games and Settle.
func (c Contest) Advise(ctx context.Context, tribe string, budget int, options Options) (*Advice, error) {
	if tribe != "" {
		return c.adviseTribe(ctx, tribe, budget, options)
	}
	return c.advise(ctx, nil, budget, options)
}

func (c Contest) adviseTribe(ctx context.Context, name string, budget int, options Options) (*Advice, error) {
	if err := checkContestEntries(c.Entries); err != nil {
		return nil, err
	}
	if budget < minBudgetWithOwn {
		return nil, fault.Newf("%s is %d; to advise a tribe it must be at least %d games",
			fault.Input("budget"), budget, minBudgetWithOwn)
	}
	var names []string
	for i, entry := range c.Entries {
		if nameKey(entry.Name) == nameKey(name) {
			c.Entries = slices.Concat(c.Entries[:i], c.Entries[i+1:])
			return c.advise(ctx, []Entry{entry}, budget, options)
		}
		names = append(names, entry.Name)
	}
	return nil, fault.InField("tribe", fault.Unknown("tribe", name, names))
}

// advise divides the budget among the search, the fresh games and the effects, and runs all three.
func (c Contest) advise(ctx context.Context, own []Entry, budget int, options Options) (*Advice, error) {
	worlds, worldErr := selectWorlds(c.Worlds)
	if err := errors.Join(checkAdviceInputs(c.Entries, budget), fault.InField("worlds", worldErr)); err != nil {
		return nil, err
	}
	const (
		freshPercent   = 12
		effectsPercent = 18
		minFreshSets   = 8
		minEffectSets  = 10             // with fewer game sets for each variant, effects are too noisy to report
		effectEntries  = 1 + maxEffects // the advised entry and its variants
	)
	sets := budget / len(worlds)
	freshSets := max(sets/100*freshPercent, minFreshSets)
	effectSets := sets / 100 * effectsPercent / effectEntries
	if effectSets < minEffectSets {
		effectSets = 0
	}

	a := adviser{field: sortedByName(c.Entries), own: own, seed: c.Seed, options: options, totalSets: sets}
	if len(worlds) < len(Worlds()) {
		a.worlds = namesOf(worlds)
	}
	advice, err := a.findBest(ctx, sets-effectSets*effectEntries, freshSets)
	if err == nil && effectSets > 0 {
		advice.Effects, err = a.measureEffects(ctx, advice.Best, effectSets)
	}
	return advice, err
}

func checkAdviceInputs(field []Entry, budget int) error {
	if len(field) < 1 || len(field) >= MaxTribes {
		err := fault.Newf("advice needs 1 to %d rival tribes, and this list has %d", MaxTribes-1, len(field))
		return fault.InField("entries", err)
	}
	var budgetErr error
	if budget < minBudget {
		budgetErr = fault.Newf("%s is %d; it must be at least %d games", fault.Input("budget"), budget, minBudget)
	}
	return errors.Join(checkEntries(field), budgetErr)
}

// Meta simulates the metagame by iterated best response. Each round searches for the best entry against
// the field, in at most budget games, and that entry replaces the field's worst: the last of its Rivals.
// Meta returns each round's advice. A round's Lead measures how exploitable its field was.
func Meta(ctx context.Context, field []Entry, seed lab.Seed, rounds, budget int, options Options) ([]*Advice, error) {
	err := checkAdviceInputs(field, budget)
	if rounds < 1 {
		err = errors.Join(err, fault.Newf("%s is %d; it must be at least 1", fault.Input("rounds"), rounds))
	}
	if err != nil {
		return nil, err
	}
	sets := budget / len(Worlds())
	freshSets := sets / 5 // more than Advise uses, because these games must also identify the worst entry
	a := adviser{field: sortedByName(field), options: options, totalSets: rounds * sets}
	var history []*Advice
	for round := range rounds {
		a.seed = seed.Stream("meta").Trial(round)
		a.playedSets = round * sets
		advice, err := a.findBest(ctx, sets, freshSets)
		if err != nil {
			return nil, err
		}
		advice.Best.Name = unusedName(fmt.Sprint("Round ", round+1), a.field)
		history = append(history, advice)

		worst := advice.Rivals[len(advice.Rivals)-1].Entry
		a.field[slices.Index(a.field, worst)] = advice.Best
		a.field = sortedByName(a.field)
	}
	return history, nil
}

// An adviser evaluates candidates against one field. It counts its work in game sets; see [evaluation].
type adviser struct {
	field   []Entry
	own     []Entry  // the entrant's current entry, or nothing
	worlds  []string // empty means all three
	seed    lab.Seed
	options Options

	playedSets, totalSets int // for reporting progress
}

func (a *adviser) gamesPerSet() int { return cmp.Or(len(a.worlds), len(Worlds())) }

// evaluate plays game sets lo to hi − 1 with each candidate, and reports progress.
func (a *adviser) evaluate(
	ctx context.Context, candidates []Entry, seed lab.Seed, lo, hi int, visit scoreVisitor,
) error {
	worlds := a.gamesPerSet()
	e := evaluation{Field: a.field, Candidates: candidates, Worlds: a.worlds, Seed: seed, Lo: lo, Hi: hi}
	return e.run(ctx, a.options, func(candidate int, scores []float64) {
		a.playedSets++
		a.options.reportProgress(a.playedSets*worlds, a.totalSets*worlds)
		visit(candidate, scores)
	})
}

// findBest searches for the best entry, and then scores it in freshSets new game sets.
// It plays at most sets game sets in all.
func (a *adviser) findBest(ctx context.Context, sets, freshSets int) (*Advice, error) {
	search := lab.Search[Entry]{
		Candidate:  entryFromPoint,
		Dimensions: searchDimensions,
		Seed:       a.seed.Stream("search"),
		Budget:     sets - freshSets*(1+len(a.own)),
		Loss:       func(means []float64) float64 { return -means[0] },
		Measure:    a.sumScores,
	}
	for _, own := range a.own {
		search.Starts = append(search.Starts, pointFromEntry(own))
	}
	for _, i := range a.seed.Stream("starts").Rand().Perm(len(a.field)) {
		search.Starts = append(search.Starts, pointFromEntry(a.field[i]))
	}
	best, err := search.Run(ctx)
	if err != nil {
		return nil, err
	}
	best.Name = unusedName("Advised", slices.Concat(a.field, a.own))
	return a.scoreFresh(ctx, best, freshSets)
}

// sumScores returns one metric for each candidate: the sum of its scores in game sets lo to hi − 1.
func (a *adviser) sumScores(ctx context.Context, candidates []Entry, seed lab.Seed, lo, hi int) ([][]float64, error) {
	sums := make([][]float64, len(candidates))
	for i := range sums {
		sums[i] = make([]float64, 1)
	}
	err := a.evaluate(ctx, candidates, seed, lo, hi, func(candidate int, scores []float64) {
		sums[candidate][0] += scores[len(a.field)]
	})
	return sums, err
}

// scoreFresh scores the search's winner, and its rivals, in game sets that the search did not use.
func (a *adviser) scoreFresh(ctx context.Context, best Entry, sets int) (*Advice, error) {
	advised := len(a.field) // the index of best among the tribes
	samples := make([]lab.Sample, advised+1)
	leads := make([]lab.Sample, advised+1) // of best over each tribe
	var advisedScores []float64
	err := a.evaluate(ctx, []Entry{best}, a.seed.Stream("fresh"), 0, sets, func(_ int, scores []float64) {
		advisedScores = append(advisedScores, scores[advised])
		for tribe, score := range scores {
			samples[tribe].Add(score)
			leads[tribe].Add(scores[advised] - score)
		}
	})
	if err != nil {
		return nil, err
	}
	advice := &Advice{Best: best, Score: meanScore(samples[advised]), Games: sets * a.gamesPerSet()}
	for tribe, entry := range a.field {
		advice.Rivals = append(advice.Rivals, Rival{Entry: entry, Score: meanScore(samples[tribe])})
	}
	slices.SortStableFunc(advice.Rivals, func(a, b Rival) int { return cmp.Compare(b.Score.Value, a.Score.Value) })
	bestRival := slices.Index(a.field, advice.Rivals[0].Entry)
	advice.Lead = leads[bestRival].Mean(lab.Confidence)
	if a.own != nil {
		advice.Own, err = a.scoreOwn(ctx, advisedScores)
	}
	return advice, err
}

// scoreOwn plays the fresh game sets again with the entrant's own entry,
// and pairs each score with the advised entry's score in the same set.
func (a *adviser) scoreOwn(ctx context.Context, advisedScores []float64) (*OwnEntry, error) {
	var sample, gains lab.Sample
	set := 0
	err := a.evaluate(ctx, a.own, a.seed.Stream("fresh"), 0, len(advisedScores), func(_ int, scores []float64) {
		score := scores[len(a.field)]
		sample.Add(score)
		gains.Add(advisedScores[set] - score)
		set++
	})
	return &OwnEntry{Entry: a.own[0], Score: meanScore(sample), Gain: gains.Mean(lab.Confidence)}, err
}

// meanScore returns the sample's mean, with its interval clamped to the range of possible scores.
func meanScore(sample lab.Sample) lab.Estimate {
	e := sample.Mean(lab.Confidence)
	e.Low = max(e.Low, 0)
	e.High = min(e.High, max(maxScore, e.Value))
	return e
}

// unusedName returns base, with a number appended if one of the entries already has that name.
func unusedName(base string, entries []Entry) string {
	name := base
	hasName := func(e Entry) bool { return nameKey(e.Name) == nameKey(name) }
	for n := 2; slices.ContainsFunc(entries, hasName); n++ {
		name = fmt.Sprint(base, " ", n)
	}
	return name
}

// searchDimensions is the size of a point in the search space: tech, exp, new_tech, new_exp and switch_week.
// Eco takes the rest of the budget, since spending it on growth is better than leaving it unspent.
const searchDimensions = 5

// entryFromPoint maps a point of the unit hypercube to an entry.
// The switch week grows with the fourth power of its coordinate, because a difference of ten weeks
// matters far more early in a game than late.
func entryFromPoint(point []float64) Entry {
	var e Entry
	e.Tech, e.Exp, e.Eco = sharesFromPoint(point[0], point[1])
	e.NewTech, e.NewExp, e.NewEco = sharesFromPoint(point[2], point[3])
	week := point[4]
	e.SwitchWeek = 1 + int(math.Round((MaxSwitchWeek-1)*week*week*week*week))
	return e
}

// sharesFromPoint gives tech x² of the budget, exp the fraction y of the remainder, and eco the rest.
func sharesFromPoint(x, y float64) (tech, exp, eco int) {
	tech = int(math.Round(100 * x * x))
	exp = int(math.Round(float64(100-tech) * y))
	return tech, exp, 100 - tech - exp
}

// pointFromEntry is the inverse of entryFromPoint.
func pointFromEntry(e Entry) []float64 {
	fraction := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	return []float64{
		math.Sqrt(fraction(e.Tech, 100)),
		fraction(e.Exp, 100-e.Tech),
		math.Sqrt(fraction(e.NewTech, 100)),
		fraction(e.NewExp, 100-e.NewTech),
		math.Sqrt(math.Sqrt(fraction(max(e.SwitchWeek-1, 0), MaxSwitchWeek-1))),
	}
}
