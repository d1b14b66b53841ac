package catan

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/strictjson"
	"github.com/ludoprobe/ludoprobe/internal/files/textfile"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

const mapFileVersion = 1

type mapInput struct {
	Map op.TextOrFile `json:"map" mib:"1" help:"use this MAP: base (the usual), extended (5-6 players), or a map file"`
}

// tableInput is what every operation needs to know of the game being played.
type tableInput struct {
	mapInput
	Players   *int    `json:"players" help:"seat N players in the draft (default: 4, or 6 on extended)"`
	Weights   op.List `json:"weights" help:"change a LIST of weights (default: wood=0.275,sheep=0.225,wheat=0.3,brick=0.2,ore=0.25)"`
	LookAhead float64 `json:"look_ahead" help:"give the corners two roads away this WEIGHT"`
	TrueOdds  bool    `json:"true_odds" help:"value a number by its chance on the dice, and not by 1/|7 - number|"`
}

var usualTable = tableInput{LookAhead: 1}

// readMap returns nil if no map is named.
func (in mapInput) readMap() (*catan.Map, error) {
	switch {
	case in.Map.Text != "":
		return catan.BuiltIn(in.Map.Text)
	case !in.Map.File.Given():
		return nil, nil
	}
	var contents struct {
		Version int `json:"version,omitempty"`
		catan.Layout
	}
	if err := strictjson.Read(in.Map.File, mapFileVersion, &contents); err != nil {
		return nil, err
	}
	m, err := catan.NewMap(contents.Layout)
	return m, fault.In(in.Map.File.Name, err)
}

func (in mapInput) mapOrBase() (*catan.Map, error) {
	if m, err := in.readMap(); m != nil || err != nil {
		return m, err
	}
	return catan.BuiltIn("base")
}

// readBoard returns a board on the named map or, if there is none, on the map that suits it.
func (t tableInput) readBoard(env op.Env, source op.TextOrFile) (*catan.Board, error) {
	m, err := t.readMap()
	if err != nil {
		return nil, err
	}
	text := textfile.Decode(source.File.Data, unicode.UTF8)
	board, err := catan.ParseBoard(cmp.Or(source.Text, string(text)), m)
	if err != nil {
		return nil, fault.In(source.File.Name, err)
	}
	if differences := board.Differences(); len(differences) > 0 {
		env.Warn("the board differs from the box in " + render.List(differences))
	}
	return board, nil
}

// chosenMap warns a large table that has named no map.
func (t tableInput) chosenMap(env op.Env) (*catan.Map, error) {
	if !t.Map.Given() && t.Players != nil && *t.Players > 4 {
		env.Warn("the base map is meant for up to 4 players; for more, add --map extended")
	}
	return t.mapOrBase()
}

func (t tableInput) judge(ctx context.Context, env op.Env, m *catan.Map) (*catan.Judge, error) {
	scoring, err := t.scoring()
	judge, judgeErr := catan.NewJudge(ctx, m, scoring, options(env, "Shuffling boards to compare with"))
	return judge, errors.Join(err, judgeErr)
}

func (t tableInput) scoring() (catan.Scoring, error) {
	scoring := catan.Scoring{Weights: map[string]float64{}, LookAhead: &t.LookAhead, TrueOdds: t.TrueOdds}
	var faults []error
	if t.Players != nil {
		if scoring.Players = *t.Players; scoring.Players == 0 {
			faults = append(faults, fault.Newf("players is 0; a draft needs at least 2"))
		}
	}
	for _, item := range t.Weights {
		name, digits, _ := strings.Cut(item, "=")
		if weight, err := strconv.ParseFloat(strings.TrimSpace(digits), 64); err == nil {
			scoring.Weights[name] = weight
		} else {
			faults = append(faults, fault.Newf("weights: %s is not a resource and its weight, such as ore=0.3", fault.Quote(item)))
		}
	}
	return scoring, errors.Join(faults...)
}
