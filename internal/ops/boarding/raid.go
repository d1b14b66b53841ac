package boarding

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
)

type raidInput struct {
	shipInput
	Marines op.TextOrFile `json:"marines" help:"the SQUAD's fighting skills, such as 21x100, or a roster file"`
	defenceInput
	encodingInput
	samplingInput
}

func raidOp() op.Op {
	return op.Define(op.About{
		Name:    "raid",
		Summary: "Can this squad take that ship? Show how many marines reach the bridge",
		Help:    squadHelp + "\n\n" + rulesDisclaimer,
		Example: `ludoprobe boarding raid --class M2 --race xenon --marines 21x100
ludoprobe boarding raid --class M7 --race atf --marines roster.xlsx --lasers --enemy-skill 800 --out decks.svg`,
		Parallel: true,
		Batched:  true,
		Output: op.Output{
			Help:    "draw a chart of the survivors on each deck in a FILE, .svg or .png",
			Formats: render.DrawingFormats(),
		},
	}, raidInput{samplingInput: defaultSampling}, runRaid)
}

func runRaid(ctx context.Context, env op.Env, in raidInput) (*raid, error) {
	ship, shipErr := newShip(env, in.shipInput, in.defenceInput)
	marines, marinesErr := in.readMarines(env, "marines", in.Marines, fightingColumn)
	if err := errors.Join(shipErr, marinesErr); err != nil {
		return nil, err
	}
	squad := skillsOf(marines)
	outlook, err := ship.Raid(ctx, squad, in.options(env, "Sampling raids"))
	if err != nil {
		return nil, err
	}
	stand := scenario{name: "Defenders stand", ship: ship, Outlook: outlook}
	r := &raid{
		Ship:      ship,
		Squad:     squad,
		Attack:    boarding.Attack(squad),
		Survivors: stand.Bridge(),
		Expected:  stand.Bridge().Mean(),
		Decks:     stand.Decks,
		Fights:    stand.fights(),
		Intervals: stand.intervals(),
		scenarios: []scenario{stand},
	}
	if outlook.Runs > 0 {
		r.Sampled = &sample{Runs: outlook.Runs, Seed: in.Seed}
	}
	if !ship.Manned() {
		return r, nil
	}

	ship.DefendersFall = true
	outlook, err = ship.Raid(ctx, squad, in.options(env, "Sampling the second scenario"))
	if err != nil {
		return nil, err
	}
	fall := scenario{name: "Defenders fall", ship: ship, Outlook: outlook}
	r.SurvivorsIfFall = fall.Bridge()
	r.ExpectedIfFall = new(fall.Bridge().Mean())
	r.FightsIfFall = fall.fights()
	r.IntervalsIfFall = fall.intervals()
	r.scenarios = append(r.scenarios, fall)
	return r, nil
}

// A raid is the result of the operation. The "IfFall" fields are set only if the ship has marines of its own.
type raid struct {
	Ship   boarding.Ship `json:"ship"`
	Squad  []int         `json:"squad"`
	Attack int           `json:"attack"`

	Survivors boarding.Survivors   `json:"survivors"`
	Expected  float64              `json:"expected_survivors"`
	Decks     []boarding.Survivors `json:"survivors_by_deck"`
	Fights    []fight              `json:"decks"`

	SurvivorsIfFall boarding.Survivors `json:"survivors_if_defenders_fall,omitempty"`
	ExpectedIfFall  *float64           `json:"expected_survivors_if_defenders_fall,omitempty"`
	FightsIfFall    []fight            `json:"decks_if_defenders_fall,omitempty"`

	Sampled         *sample    `json:"sampled,omitempty"`
	Intervals       *intervals `json:"intervals,omitempty"`
	IntervalsIfFall *intervals `json:"intervals_if_defenders_fall,omitempty"`

	scenarios []scenario
}

// A scenario is the raid under one assumption about the ship's own marines, whose losses no source describes.
// Either they fight on every deck ("stand"), or only on the first ("fall").
type scenario struct {
	name string
	ship boarding.Ship
	boarding.Outlook
}

// A fight describes one deck: its defence, and the survivors after it.
type fight struct {
	Defence  int       `json:"defence"`
	Expected float64   `json:"expected_survivors"`
	AtLeast  []float64 `json:"at_least"` // element i is the chance that at least i marines are alive
}

func (s scenario) fights() (fights []fight) {
	for i, survivors := range s.Decks {
		f := fight{Defence: s.ship.Defence(i + 1), Expected: survivors.Mean()}
		for alive := range survivors {
			f.AtLeast = append(f.AtLeast, survivors.AtLeast(alive))
		}
		fights = append(fights, f)
	}
	return fights
}

// intervals are the 95% confidence intervals of a sampled raid.
type intervals struct {
	Survivors [][2]float64 `json:"survivors"`
	Expected  [2]float64   `json:"expected_survivors"`
}

// intervals returns nil if the raid was solved exactly.
func (s scenario) intervals() *intervals {
	if s.Runs == 0 {
		return nil
	}
	result := &intervals{Expected: s.MeanInterval()}
	for _, chance := range s.Bridge() {
		result.Survivors = append(result.Survivors, s.Interval(chance))
	}
	return result
}

func (r *raid) Text() string {
	view := distribution.View{Label: "Alive at the bridge"}
	for _, s := range r.scenarios {
		view.Names = append(view.Names, s.name)
		view.Summaries = append(view.Summaries, distribution.Of(s.Bridge().Outcomes()))
	}
	return strings.Join([]string{render.Paragraph(r.summary()), view.Table(), r.deckTable()}, "\n")
}

func (r *raid) summary() string {
	text := fmt.Sprintf("A squad of %s reaches the bridge of %s %s.",
		describeSquad(r.Squad), describeShip(r.Ship), r.scenarios[0].describeOdds())
	if len(r.scenarios) > 1 {
		text += fmt.Sprintf(" That assumes that the ship's own marines fight on every deck."+
			" If they fall on the first deck, the squad gets there %s.", r.scenarios[1].describeOdds())
	}
	text += " To capture the ship, the squad must also win the last fight and hack the core, and the hull must hold." +
		" Those rules are only partly known, so no chance of capture is given."
	if r.Sampled != nil {
		text += " " + r.Sampled.note()
	}
	return text
}

func (s scenario) describeOdds() string {
	mean := render.Number(s.Bridge().Mean(), 1)
	if s.Runs > 0 {
		low, high := roundOutwards(s.MeanInterval(), 1)
		mean = fmt.Sprintf("%.2f (%.2f to %.2f)", s.Bridge().Mean(), low, high)
	}
	chance := formatChance(s.Outlook, s.Bridge().AtLeast(1))
	return fmt.Sprintf("in %s of raids; on average %s marines survive, counting failed raids too", chance, mean)
}

func (r *raid) deckTable() string {
	table := render.NewTable("<", "Deck", "Defence", "Alive after it, on average", "Anyone alive")
	for _, s := range r.scenarios {
		for i, f := range s.fights() {
			label := ""
			if i == 0 && len(r.scenarios) > 1 {
				label = s.name
			}
			anyoneAlive := render.Percent(f.AtLeast[1], 1)
			table.Add(label, i+1, render.Number(f.Defence, 0), render.Number(f.Expected, 1), anyoneAlive)
		}
	}
	return table.String()
}

// Save draws a line for each scenario: the mean number alive after each deck, with the interquartile range.
func (r *raid) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	chart := render.Chart{
		Title: fmt.Sprintf("%s on %s", describeSquad(r.Squad), describeShip(r.Ship)),
		X:     render.Axis{Names: []string{"Boarded"}},
		Y:     render.Axis{Label: "Marines alive: the mean, and the middle half of raids", Whole: true, FromZero: true},
	}
	for deck := range r.Ship.Decks {
		chart.X.Names = append(chart.X.Names, fmt.Sprint("Deck ", deck+1))
	}
	size := float64(len(r.Squad))
	for _, s := range r.scenarios {
		line := render.Line{Name: s.name, X: []float64{0}, Y: []float64{size}, Low: []float64{size}, High: []float64{size}}
		for i, survivors := range s.Decks {
			alive := distribution.Of(survivors.Outcomes())
			line.X = append(line.X, float64(i+1))
			line.Y = append(line.Y, alive.Mean)
			line.Low = append(line.Low, alive.Quartiles[0])
			line.High = append(line.High, alive.Quartiles[2])
		}
		chart.Lines = append(chart.Lines, line)
	}
	return chart.Save(w, format)
}
