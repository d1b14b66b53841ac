package goblins

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

type adviseInput struct {
	Entries op.File  `json:"entries" arg:"[ENTRIES]"`
	Tribe   string   `json:"tribe" help:"find a better entry for the tribe of this NAME, and compare the two"`
	Budget  int      `json:"budget" help:"play at most this many GAMES"`
	Worlds  op.List  `json:"worlds" help:"play only this LIST of worlds: small, medium, large"`
	Seed    lab.Seed `json:"seed" help:"seed the search with this NUMBER"`
	encodingOption
}

func adviseOp() op.Op {
	return op.Define(op.About{
		Name:    "advise",
		Summary: "Find the entry that scores best against a field of rivals",
		Help: `ENTRIES is your guess at the other players' entries. Without it, the made-up example field is used.
The best entry found is scored again in fresh games, which the search did not use.
Then each of its seven numbers is changed in turn, to show how much it matters.`,
		Example: `ludoprobe goblins advise
ludoprobe goblins advise rivals.xlsx --budget 20000
ludoprobe goblins advise --tribe "Slow Snails"`,
		Parallel: true, Batched: true, HasKernels: true,
	}, adviseInput{Budget: 6000, Seed: 1}, runAdvise)
}

func runAdvise(ctx context.Context, env op.Env, in adviseInput) (*adviseResult, error) {
	field, err := in.readField(env, in.Entries)
	if err != nil {
		return nil, err
	}
	if err := fitAdvice(&env, len(field), 1); err != nil {
		return nil, err
	}
	contest := goblins.Contest{Entries: field, Seed: in.Seed, Worlds: in.Worlds}
	advice, err := contest.Advise(ctx, in.Tribe, in.Budget, playOptions(env, "Playing games"))
	if err != nil {
		return nil, err
	}
	r := &adviseResult{
		Example: !in.Entries.Given(), Seed: in.Seed, Budget: in.Budget,
		Best: advice.Best, scoreEstimate: scoreOf(advice.Score), Games: advice.Games,
		Lead: advice.Lead.Value, LeadInterval: intervalOf(advice.Lead),
		Field: rivalsOf(advice), Effects: []effect{},
	}
	for _, world := range goblins.Worlds() {
		if slices.ContainsFunc(in.Worlds, func(name string) bool { return strings.EqualFold(name, world.Name) }) {
			r.Worlds = append(r.Worlds, world.Name)
		}
	}
	if own := advice.Own; own != nil {
		r.Own = &ownEntry{rival{own.Entry, scoreOf(own.Score)}, own.Gain.Value, intervalOf(own.Gain)}
	}
	for _, e := range advice.Effects {
		r.Effects = append(r.Effects, effect{e.Number, e.From, e.To, e.Change.Value, intervalOf(e.Change)})
	}
	return r, nil
}

type adviseResult struct {
	Example bool          `json:"example"`
	Seed    lab.Seed      `json:"seed"`
	Budget  int           `json:"budget"`
	Worlds  []string      `json:"worlds,omitempty" doc:"The worlds that were played, if the input chose some."`
	Best    goblins.Entry `json:"best"`
	scoreEstimate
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

type scoreEstimate struct {
	Score    float64    `json:"score"`
	Interval [2]float64 `json:"interval"`
}

type rival struct {
	goblins.Entry
	scoreEstimate
}

type effect struct {
	Number   string     `json:"number"`
	From     int        `json:"from"`
	To       int        `json:"to"`
	Change   float64    `json:"change"`
	Interval [2]float64 `json:"interval"`
}

func intervalOf(e lab.Estimate) [2]float64 { return [2]float64{e.Low, e.High} }

func scoreOf(e lab.Estimate) scoreEstimate { return scoreEstimate{e.Value, intervalOf(e)} }

func rivalsOf(advice *goblins.Advice) (rivals []rival) {
	for _, r := range advice.Rivals {
		rivals = append(rivals, rival{r.Entry, scoreOf(r.Score)})
	}
	return rivals
}

func (r *adviseResult) Text() string {
	comparison := "is level with"
	if r.LeadInterval[0] > 0 {
		comparison = "beats"
	} else if r.LeadInterval[1] < 0 {
		comparison = "scores less than"
	}
	games := render.Count(r.Budget, "game")
	if r.Worlds != nil {
		games += " (worlds: " + strings.Join(r.Worlds, ", ") + ")"
	}
	text := fmt.Sprintf("Advice against %s, from %s, seed %d\n\n    (%s, %s)\n\n",
		describeField(r.Example, len(r.Field)), games, r.Seed, r.Best.Name, formatEntry(r.Best))
	text += render.Paragraph(fmt.Sprintf(
		"In %s it scores %.1f of 100, and %s the field's best, %s: its lead is %.1f (%s).",
		render.Count(r.Games, "fresh game"), r.Score, comparison, r.Field[0].Name, r.Lead, formatInterval(r.LeadInterval)))
	if own := r.Own; own != nil {
		text += "\n" + render.Paragraph(fmt.Sprintf(
			"In the same games, the current entry of %s (%s) scores %.1f. The change gains %.1f (%s).",
			own.Name, formatEntry(own.Entry), own.Score, own.Gain, formatInterval(own.GainInterval)))
	}

	const maxShown = 12
	table := render.NewTable("<Tribe", "<Entry", "Score", "95% interval")
	for _, t := range append([]rival{{r.Best, r.scoreEstimate}}, r.Field[:min(len(r.Field), maxShown)]...) {
		table.Add(t.Name, formatEntry(t.Entry), render.Number(t.Score, 1), formatInterval(t.Interval))
	}
	text += "\n" + table.String()
	if len(r.Field) > maxShown {
		text += fmt.Sprintf("and %d more\n", len(r.Field)-maxShown)
	}
	if len(r.Effects) == 0 {
		const minGamesPerWorld = 900
		return text + fmt.Sprintf("\nWith a budget of %d games or more, this also shows how much each number matters.\n",
			minGamesPerWorld*cmp.Or(len(r.Worlds), len(goblins.Worlds())))
	}
	effects := render.NewTable("<Number", "From", "To", "Score", "95% interval")
	for _, e := range r.Effects {
		effects.Add(e.Number, e.From, e.To, fmt.Sprintf("%+.1f", e.Change), formatInterval(e.Interval))
	}
	text += "\nHow much each number matters. When a share changes, the other two are adjusted to keep the sum.\n\n"
	return text + effects.String()
}

func describeField(example bool, tribes int) string {
	if example {
		return "the made-up example field"
	}
	return "a field of " + render.Count(tribes, "tribe")
}

func formatEntry(e goblins.Entry) string {
	return fmt.Sprintf("%d, %d, %d, %d, %d, %d, %d", e.Tech, e.Exp, e.Eco, e.SwitchWeek, e.NewTech, e.NewExp, e.NewEco)
}

func formatInterval(interval [2]float64) string {
	return render.Interval(interval, 1)
}
