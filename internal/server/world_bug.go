package server

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/ops/bugs/genomefile"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

// A tree underfoot is rare, and yet decides a bug's life, so some of the habits listed are always about one.
const habitsListed, mealsListed = 15, 3

type bugSearch struct {
	Map     string `path:"map"`
	X       int    `query:"x" minimum:"0"`
	Y       int    `query:"y" minimum:"0"`
	Within  int    `query:"within" minimum:"0" doc:"Take the nearest bug up to this many steps from the cell."`
	ID      string `query:"id" pattern:"^[0-9a-f]{16}$" doc:"Take this bug, wherever it now is."`
	Lineage string `query:"lineage" pattern:"^[0-9a-f]{16}$" doc:"Take only a bug of this lineage."`
	Player  string `query:"player" doc:"Take only one of this player's."`
	Brief   bool   `query:"brief" doc:"Leave out the genome and the habits."`
}

type bug struct {
	Tick       int     `json:"tick"`
	ID         string  `json:"id"`
	X          int     `json:"x"`
	Y          int     `json:"y"`
	Born       int     `json:"born"`
	Generation int     `json:"generation"`
	Energy     int     `json:"energy"`
	Meals      int     `json:"meals"`
	Lineage    lineage `json:"lineage"`
	Genome     string  `json:"genome,omitempty" doc:"The text of a genome file."`
	Habits     []habit `json:"habits,omitempty" doc:"What it does in the situations that are commonest around it: 12 on bare ground, and 3 on a tree."`
}

type habit struct {
	Sees  string  `json:"sees" doc:"A digit for each of here, W, E, S, N, NE, NW, SE and SW that it sees: 0 empty, 1 a tree, 2 blocked, 3 a bug."`
	Share float64 `json:"share" doc:"Of the places around the bug, those at which it would see this."`
	Does  string  `json:"does" enum:"north,south,east,west,stay,eat,random"`
}

var deeds = [...]string{"north", "south", "east", "west", "stay", "eat", "random"}

func (s *server) routeBugs() {
	register(s, "GET /world/maps/{map}/bug", "get-bug", "Inspect a bug", func(ctx context.Context, in *bugSearch) (bug, error) {
		found, err := s.inspect(ctx, in)
		if errors.Is(err, live.ErrNoBug) {
			return found, problem.New(http.StatusNotFound, "%v", err)
		}
		return found, unavailable(err)
	})
}

func (s *server) inspect(ctx context.Context, in *bugSearch) (bug, error) {
	i, err := s.mapIndex(in.Map)
	if err != nil {
		return bug{}, err
	}
	plan := s.world.Plan().Maps[i]
	search := live.Search{Map: i, X: in.X % plan.Width, Y: in.Y % plan.Height, Within: in.Within, Player: in.Player}
	search.ID, _ = strconv.ParseUint(in.ID, 16, 64) // the patterns leave only "" to fail, as 0
	search.Lineage, _ = strconv.ParseUint(in.Lineage, 16, 64)
	b, err := s.world.Find(ctx, search)
	found := bug{
		Tick: b.Tick, ID: hexID(b.ID), X: b.X, Y: b.Y, Born: b.Born, Generation: b.Generation, Energy: b.Energy, Meals: b.Meals,
		Lineage: lineageOf(b.Lineage),
	}
	if err != nil || in.Brief {
		return found, err
	}
	var file strings.Builder
	if err := genomefile.Write(&file, b.Genome); err != nil {
		return found, err
	}
	found.Genome = file.String()
	habits, err := live.Habits(ctx, s.world, i, b)
	room := map[bool]int{true: mealsListed, false: habitsListed - mealsListed}
	for _, h := range habits {
		onTree := h.Seen[0] == genome.Food
		if room[onTree]--; room[onTree] < 0 {
			continue
		}
		var sees []byte
		for _, state := range h.Seen {
			sees = append(sees, '0'+byte(state))
		}
		found.Habits = append(found.Habits, habit{string(sees), h.Share, deeds[h.Action]})
	}
	return found, err
}
