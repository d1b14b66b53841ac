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

// calmRounds is how many in a row must find no clear lead for the field to count as settled.
const calmRounds = 3

type metaInput struct {
	Entries op.File  `json:"entries" arg:"[ENTRIES]"`
	Rounds  int      `json:"rounds" help:"play N rounds"`
	Budget  int      `json:"budget" help:"play at most this many GAMES in each round"`
	Seed    lab.Seed `json:"seed" help:"search from this NUMBER"`
	textOptions
}

func metaOp() op.Op {
	return op.Define(op.About{
		Name:    "meta",
		Summary: "See what a field of clever entrants would settle on",
		Help: `In each round, the best entry against the field replaces its worst. The round's exploitability is
that entry's lead over the field's best. Without ENTRIES, it starts from the made-up example field.`,
		Example:  "ludoprobe goblins meta --rounds 5\nludoprobe goblins meta entries.xlsx --rounds 30 --budget 3000",
		Parallel: true, Batched: true, HasKernels: true,
	}, metaInput{Rounds: 10, Budget: 1500, Seed: 1}, runMeta)
}

func runMeta(ctx context.Context, env op.Env, in metaInput) (*metagame, error) {
	field, err := in.readField(env, in.Entries)
	if err != nil {
		return nil, err
	}
	history, err := goblins.Meta(ctx, field, in.Seed, in.Rounds, in.Budget, options(env, "Playing games"))
	if err != nil {
		return nil, err
	}
	r := &metagame{Example: !in.Entries.Given(), Seed: in.Seed, Budget: in.Budget}
	for _, advice := range history {
		round := metaRound{Advised: advice.Best, Exploitability: advice.Lead.Value, Interval: intervalOf(advice.Lead)}
		for _, rival := range advice.Rivals {
			round.Field = append(round.Field, rival.Entry)
		}
		r.Rounds, r.Field = append(r.Rounds, round), append([]goblins.Entry{advice.Best}, round.Field[:len(round.Field)-1]...)
	}
	exploited := func(round metaRound) bool { return round.Interval[0] > 0 }
	r.Settled = len(r.Rounds) >= calmRounds && !slices.ContainsFunc(r.Rounds[len(r.Rounds)-calmRounds:], exploited)
	return r, nil
}

type metagame struct {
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

func (r *metagame) Text() string {
	verdict := "The field has not settled: it may need more --rounds, or it may cycle."
	if r.Settled {
		verdict = fmt.Sprintf("The field has settled, as far as this budget can tell: in the last %d rounds, nothing was found that clearly beats its best.", calmRounds)
	}
	rounds := render.NewTable("Round", "<Advised entry", "Exploitability", "95% interval", "<Replaces")
	for i, round := range r.Rounds {
		rounds.Add(i+1, numbersOf(round.Advised), render.Number(round.Exploitability, 1), span(round.Interval), round.Field[len(round.Field)-1].Name)
	}
	field := render.NewTable("<The field now", "<Entry")
	for _, e := range r.Field {
		field.Add(e.Name, numbersOf(e))
	}
	return fmt.Sprintf("From %s: %s of %s, seed %d\n\n%s\n%s\n%s", fieldName(r.Example, len(r.Field)),
		render.Count(len(r.Rounds), "round"), render.Count(r.Budget, "game"), r.Seed, render.Paragraph(verdict), rounds, field)
}
