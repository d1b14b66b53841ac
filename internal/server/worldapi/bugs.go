package worldapi

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/ops/bugs/genomefile"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

// A bug seldom stands on a tree, but what it does there decides whether it survives.
// So maxTreeHabits of the habits listed are always for that case.
const maxHabits, maxTreeHabits = 15, 3

type bugQuery struct {
	Map     string `path:"map"`
	X       int    `query:"x" minimum:"0"`
	Y       int    `query:"y" minimum:"0"`
	Within  int    `query:"within" minimum:"0" doc:"Find the nearest bug up to this many steps from the cell."`
	ID      string `query:"id" pattern:"^[0-9a-f]{16}$" doc:"Find this bug, wherever it now is."`
	Lineage string `query:"lineage" pattern:"^[0-9a-f]{16}$" doc:"Find only a bug of this lineage."`
	Player  string `query:"player" doc:"Find only a bug of this player."`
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
	Genes      int     `json:"genes" doc:"The number of its genes, which rises when the genomes grow."`
	Genome     string  `json:"genome,omitempty" doc:"The text of a genome file."`
	Habits     []habit `json:"habits,omitempty" doc:"What it does in the most common situations around it: 12 on bare ground, and 3 on a tree."`
}

type habit struct {
	Sees  string  `json:"sees" doc:"A digit for each of here, W, E, S, N, NE, NW, SE and SW that it sees: 0 empty, 1 a tree, 2 blocked, 3 a bug."`
	Share float64 `json:"share" doc:"The share of the cells around the bug from which it would see this."`
	Does  string  `json:"does" enum:"north,south,east,west,stay,eat,random"`
}

var actionNames = [...]string{"north", "south", "east", "west", "stay", "eat", "random"}

func (h *Handlers) routeBugs(api *openapi.API) {
	openapi.Register(api, openapi.Route{
		Pattern: "GET /world/maps/{map}/bug",
		ID:      "get-bug",
		Summary: "Inspect a bug",
	}, func(ctx context.Context, in *bugQuery) (bug, error) {
		found, err := h.inspect(ctx, in)
		if errors.Is(err, live.ErrNoBug) {
			return found, problem.New(http.StatusNotFound, "%v", err)
		}
		return found, unavailable(err)
	})
}

func (h *Handlers) inspect(ctx context.Context, in *bugQuery) (bug, error) {
	i, err := h.mapIndex(in.Map)
	if err != nil {
		return bug{}, err
	}
	plan := h.World.Plan().Maps[i]
	search := live.Search{Map: i, X: in.X % plan.Width, Y: in.Y % plan.Height, Within: in.Within, Player: in.Player}
	search.ID, _ = strconv.ParseUint(in.ID, 16, 64) // huma has checked the pattern, so only "" fails, and gives 0
	search.Lineage, _ = strconv.ParseUint(in.Lineage, 16, 64)
	b, err := h.World.Find(ctx, search)
	if err != nil {
		return bug{}, err
	}
	found := bug{
		Tick: b.Tick, ID: hexID(b.ID), X: b.X, Y: b.Y, Born: b.Born, Generation: b.Generation,
		Energy: b.Energy, Meals: b.Meals, Lineage: lineageOf(b.Lineage), Genes: b.Genome.Layout().Genes(),
	}
	if in.Brief {
		return found, nil
	}
	var file strings.Builder
	if err := genomefile.Write(&file, b.Genome); err != nil {
		return found, err
	}
	found.Genome = file.String()
	habits, err := live.Habits(ctx, h.World, i, b)
	remaining := map[bool]int{true: maxTreeHabits, false: maxHabits - maxTreeHabits}
	for _, one := range habits {
		onTree := one.Seen[0] == genome.Food
		if remaining[onTree] == 0 {
			continue
		}
		remaining[onTree]--
		var sees []byte
		for _, state := range one.Seen {
			sees = append(sees, '0'+byte(state))
		}
		found.Habits = append(found.Habits, habit{Sees: string(sees), Share: one.Share, Does: actionNames[one.Action]})
	}
	return found, err
}
