package goblins

import (
	"context"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// The field has settled when this many rounds in a row find no entry with a significant lead.
const roundsToSettle = 3

type metaInput struct {
	Entries op.File  `json:"entries" arg:"[ENTRIES]"`
	Rounds  int      `json:"rounds" help:"play N rounds"`
	Budget  int      `json:"budget" help:"play at most this many GAMES in each round"`
	Seed    lab.Seed `json:"seed" help:"seed the search with this NUMBER"`
	encodingOption
}

func metaOp() op.Op {
	return op.Define(op.About{
		Name:    "meta",
		Summary: "See how a field changes if its entrants keep taking advice",
		Help: `Each round finds the best entry against the field, and puts it in place of the field's worst entry.
A round's exploitability is the new entry's lead over the field's best entry.
Without ENTRIES, it starts from the made-up example field.`,
		Example: `ludoprobe goblins meta --rounds 5
ludoprobe goblins meta entries.xlsx --rounds 30 --budget 3000`,
		Parallel: true, Batched: true, HasKernels: true,
	}, metaInput{Rounds: 10, Budget: 1500, Seed: 1}, runMeta)
}

func runMeta(ctx context.Context, env op.Env, in metaInput) (*metaResult, error) {
	field, err := in.readField(env, in.Entries)
	if err != nil {
		return nil, err
	}
	if err := fitAdvice(&env, len(field), in.Rounds); err != nil {
		return nil, err
	}
	history, err := goblins.Meta(ctx, field, in.Seed, in.Rounds, in.Budget, playOptions(env, "Playing games"))
	if err != nil {
		return nil, err
	}
	r := &metaResult{Example: !in.Entries.Given(), Seed: in.Seed, Budget: in.Budget}
	for _, advice := range history {
		round := metaRound{Advised: advice.Best, Exploitability: advice.Lead.Value, Interval: intervalOf(advice.Lead)}
		for _, rival := range advice.Rivals {
			round.Field = append(round.Field, rival.Entry)
		}
		r.Rounds = append(r.Rounds, round)
		withoutWorst := round.Field[:len(round.Field)-1]
		r.Field = append([]goblins.Entry{advice.Best}, withoutWorst...)
	}
	exploited := func(round metaRound) bool { return round.Interval[0] > 0 }
	if len(r.Rounds) >= roundsToSettle {
		r.Settled = !slices.ContainsFunc(r.Rounds[len(r.Rounds)-roundsToSettle:], exploited)
	}
	return r, nil
}

type metaResult struct {
	Example bool            `json:"example"`
	Seed    lab.Seed        `json:"seed"`
	Budget  int             `json:"budget"`
	Rounds  []metaRound     `json:"rounds"`
	Settled bool            `json:"settled"`
	Field   []goblins.Entry `json:"field"` // after the last round
}

type metaRound struct {
	Field          []goblins.Entry `json:"field"` // before the round, the best first
	Advised        goblins.Entry   `json:"advised"`
	Exploitability float64         `json:"exploitability"`
	Interval       [2]float64      `json:"interval"`
}

func (r *metaResult) Text() string {
	verdict := "The field has not settled: it may need more rounds, or it may cycle."
	if r.Settled {
		verdict = fmt.Sprintf("The field has settled, as far as this budget can tell: "+
			"the last %d rounds found no entry that clearly beats its best.", roundsToSettle)
	}
	rounds := render.NewTable("Round", "<Advised entry", "Exploitability", "95% interval", "<Replaces")
	for i, round := range r.Rounds {
		worst := round.Field[len(round.Field)-1]
		rounds.Add(i+1, formatEntry(round.Advised),
			render.Number(round.Exploitability, 1), formatInterval(round.Interval), worst.Name)
	}
	field := render.NewTable("<The field now", "<Entry")
	for _, e := range r.Field {
		field.Add(e.Name, formatEntry(e))
	}
	return fmt.Sprintf("From %s: %s of %s, seed %d\n\n%s\n%s\n%s", describeField(r.Example, len(r.Field)),
		render.Count(len(r.Rounds), "round"), render.Count(r.Budget, "game"), r.Seed,
		render.Paragraph(verdict), rounds, field)
}
