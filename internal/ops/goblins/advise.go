package goblins

import (
	"context"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

type adviseInput struct {
	Entries op.File  `json:"entries" arg:"[ENTRIES]"`
	Tribe   string   `json:"tribe" help:"advise the tribe of this NAME on what to enter instead, and compare the two"`
	Budget  int      `json:"budget" help:"play at most this many GAMES"`
	Seed    lab.Seed `json:"seed" help:"search from this NUMBER"`
	textOptions
}

func adviseOp() op.Op {
	return op.Define(op.About{
		Name:    "advise",
		Summary: "Find the entry that scores most against a field",
		Help: `ENTRIES is your guess at the others. Without it, the made-up example field plays.
The winner of the search is scored again on fresh games, and each of its numbers is moved to see how much it matters.`,
		Example:  "ludoprobe goblins advise\nludoprobe goblins advise rivals.xlsx --budget 20000\nludoprobe goblins advise --tribe \"Slow Snails\"",
		Parallel: true, Batched: true, HasKernels: true,
	}, adviseInput{Budget: 6000, Seed: 1}, runAdvise)
}

func runAdvise(ctx context.Context, env op.Env, in adviseInput) (*advised, error) {
	field, err := in.readField(env, in.Entries)
	if err != nil {
		return nil, err
	}
	var advice *goblins.Advice
	if in.Tribe == "" {
		advice, err = goblins.Advise(ctx, field, in.Seed, in.Budget, options(env, "Playing games"))
	} else {
		advice, err = goblins.AdviseOn(ctx, in.Tribe, field, in.Seed, in.Budget, options(env, "Playing games"))
	}
	if err != nil {
		return nil, err
	}
	r := &advised{
		Example: !in.Entries.Given(), Seed: in.Seed, Budget: in.Budget, Best: advice.Best, scored: scoredOf(advice.Score), Games: advice.Games,
		Lead: advice.Lead.Value, LeadInterval: intervalOf(advice.Lead), Field: rivalsOf(advice), Effects: []effect{},
	}
	if own := advice.Own; own != nil {
		r.Own = &ownEntry{rival{own.Entry, scoredOf(own.Score)}, own.Gain.Value, intervalOf(own.Gain)}
	}
	for _, e := range advice.Effects {
		r.Effects = append(r.Effects, effect{e.Number, e.From, e.To, e.Change.Value, intervalOf(e.Change)})
	}
	return r, nil
}

type advised struct {
	Example bool          `json:"example"`
	Seed    lab.Seed      `json:"seed"`
	Budget  int           `json:"budget"`
	Best    goblins.Entry `json:"best"`
	scored
	Games        int        `json:"fresh_games"`
	Lead         float64    `json:"lead"`
	LeadInterval [2]float64 `json:"lead_interval"`
	Field        []rival    `json:"field"`
	Effects      []effect   `json:"effects"`
	Own          *ownEntry  `json:"own,omitempty"`
}

type ownEntry struct {
	rival
	Gain         float64    `json:"gain"`
	GainInterval [2]float64 `json:"gain_interval"`
}

type scored struct {
	Score    float64    `json:"score"`
	Interval [2]float64 `json:"interval"`
}

type rival struct {
	goblins.Entry
	scored
}

type effect struct {
	Number   string     `json:"number"`
	From     int        `json:"from"`
	To       int        `json:"to"`
	Change   float64    `json:"change"`
	Interval [2]float64 `json:"interval"`
}

func intervalOf(e lab.Estimate) [2]float64 { return [2]float64{e.Low, e.High} }

func scoredOf(e lab.Estimate) scored { return scored{e.Value, intervalOf(e)} }

func rivalsOf(advice *goblins.Advice) (rivals []rival) {
	for _, r := range advice.Rivals {
		rivals = append(rivals, rival{r.Entry, scoredOf(r.Score)})
	}
	return rivals
}

func (r *advised) Text() string {
	standing := "is level with"
	if r.LeadInterval[0] > 0 {
		standing = "beats"
	} else if r.LeadInterval[1] < 0 {
		standing = "falls short of"
	}
	text := fmt.Sprintf("Advice against %s, from %s, seed %d\n\n    (%s, %s)\n\n",
		fieldName(r.Example, len(r.Field)), render.Count(r.Budget, "game"), r.Seed, r.Best.Name, numbersOf(r.Best))
	text += render.Paragraph(fmt.Sprintf("In %s it scores %.1f of 100, and %s the field's best, %s: its lead is %.1f (%s).",
		render.Count(r.Games, "fresh game"), r.Score, standing, r.Field[0].Name, r.Lead, span(r.LeadInterval)))
	if own := r.Own; own != nil {
		text += "\n" + render.Paragraph(fmt.Sprintf("In its place, %s (%s) scores %.1f. The change gains %.1f (%s).",
			own.Name, numbersOf(own.Entry), own.Score, own.Gain, span(own.GainInterval)))
	}

	const mostShown = 12
	table := render.NewTable("<Tribe", "<Entry", "Score", "95% interval")
	for _, t := range append([]rival{{r.Best, r.scored}}, r.Field[:min(len(r.Field), mostShown)]...) {
		table.Add(t.Name, numbersOf(t.Entry), render.Number(t.Score, 1), span(t.Interval))
	}
	text += "\n" + table.String()
	if len(r.Field) > mostShown {
		text += fmt.Sprintf("and %d more\n", len(r.Field)-mostShown)
	}
	if len(r.Effects) == 0 {
		return text + "\nWith a --budget of 2700 or more, this also shows how much each number matters.\n"
	}
	effects := render.NewTable("<Number", "From", "To", "Score", "95% interval")
	for _, e := range r.Effects {
		effects.Add(e.Number, e.From, e.To, fmt.Sprintf("%+.1f", e.Change), span(e.Interval))
	}
	return text + "\nHow much each number matters. The other two shares make up for one that moves.\n\n" + effects.String()
}

func fieldName(example bool, tribes int) string {
	if example {
		return "the made-up example field"
	}
	return "a field of " + render.Count(tribes, "tribe")
}

func numbersOf(e goblins.Entry) string {
	return fmt.Sprintf("%d, %d, %d, %d, %d, %d, %d", e.Tech, e.Exp, e.Eco, e.SwitchWeek, e.NewTech, e.NewExp, e.NewEco)
}

func span(interval [2]float64) string {
	return render.Number(interval[0], 1) + " to " + render.Number(interval[1], 1)
}
