package boarding

import (
	"context"
	"errors"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type raidInput struct {
	shipName
	Marines op.TextOrFile `json:"marines" help:"the SQUAD's fighting skills, such as 21x100, or a roster file"`
	defences
	rosterOptions
	sampling
}

func raidOp() op.Op {
	return op.Define(op.About{
		Name:    "raid",
		Summary: "Can this squad take that ship? Show how many marines reach the bridge",
		Help:    marinesHelp + "\n\n" + unchecked,
		Example: `ludoprobe boarding raid --class M2 --race xenon --marines 21x100
ludoprobe boarding raid --class M7 --race atf --marines roster.xlsx --lasers --enemy-skill 800 --out decks.svg`,
		Parallel: true, Batched: true,
		Output: op.Output{Help: "chart the survivors deck by deck in a FILE: .svg or .png", Formats: render.DrawingFormats()},
	}, raidInput{sampling: sampling{Seed: 1}}, runRaid)
}

func runRaid(ctx context.Context, env op.Env, in raidInput) (*raid, error) {
	ship, shipErr := in.ship(env, in.shipName)
	squad, squadErr := in.marines(env, in.Marines, fighting)
	if err := errors.Join(shipErr, squadErr); err != nil {
		return nil, err
	}
	r := &raid{Ship: ship, Squad: squad.skills()}
	outlook, err := ship.Raid(ctx, r.Squad, in.options(env, "Sampling raids"))
	if err != nil {
		return nil, err
	}
	r.Survivors, r.Expected, r.Decks = outlook.Bridge(), outlook.Bridge().Mean(), outlook.Decks
	r.scenarios, r.Intervals = []scenario{{"Defenders stand", ship, outlook}}, intervalsOf(outlook)
	r.Attack, r.Fights = boarding.Attack(r.Squad), r.scenarios[0].fights()
	if outlook.Runs > 0 {
		r.Sampled = &sample{outlook.Runs, in.Seed}
	}
	if ship.DefendersFall = true; ship.Manned() {
		if outlook, err = ship.Raid(ctx, r.Squad, in.options(env, "Sampling again")); err != nil {
			return nil, err
		}
		r.SurvivorsIfFall, r.ExpectedIfFall = outlook.Bridge(), new(outlook.Bridge().Mean())
		r.scenarios, r.IntervalsIfFall = append(r.scenarios, scenario{"Defenders fall", ship, outlook}), intervalsOf(outlook)
		r.FightsIfFall = r.scenarios[1].fights()
	}
	return r, nil
}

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

// A scenario is one guess at what becomes of the ship's own marines.
type scenario struct {
	name string
	ship boarding.Ship
	boarding.Outlook
}

// A fight is that for one deck, and who is alive after it.
type fight struct {
	Defence  int       `json:"defence"`
	Expected float64   `json:"expected_survivors"`
	AtLeast  []float64 `json:"at_least"` // the chances of 0, 1, 2… or more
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

type sample struct {
	Runs int    `json:"runs"`
	Seed uint64 `json:"seed"`
}

type intervals struct {
	Survivors [][2]float64 `json:"survivors"`
	Expected  [2]float64   `json:"expected_survivors"`
}

// intervalsOf returns nil for a raid that was solved.
func intervalsOf(outlook boarding.Outlook) *intervals {
	if outlook.Runs == 0 {
		return nil
	}
	all := &intervals{Expected: outlook.MeanInterval()}
	for _, chance := range outlook.Bridge() {
		all.Survivors = append(all.Survivors, outlook.Interval(chance))
	}
	return all
}
