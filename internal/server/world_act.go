package server

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/bugs/genomefile"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/server/quota"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

type guestLimits struct {
	Actions int `json:"actions_per_minute"`
	Bugs    int `json:"bugs_per_minute" doc:"Each cell of a release counts as a bug."`
	Side    int `json:"side" doc:"The most cells across or down that one action covers."`
}

var guestsMay = guestLimits{Actions: 60, Bugs: 100, Side: 64}

type worldAction struct {
	Verb    string `json:"verb" enum:"plant,clear,stamp,release"`
	Player  string `json:"player,omitempty" doc:"A guest must give a name. Released bugs pass it on to their descendants."`
	Map     string `json:"map"`
	X       int    `json:"x" doc:"Of the area's north-west corner."`
	Y       int    `json:"y"`
	Width   int    `json:"width,omitempty" minimum:"1" maximum:"16384" doc:"1 if it is left out. A pattern brings its own size."`
	Height  int    `json:"height,omitempty" minimum:"1" maximum:"16384"`
	Pattern string `json:"pattern,omitempty" doc:"To stamp: the text of a Life pattern's file."`
	Genome  string `json:"genome,omitempty" doc:"To release: the text of a genome file. Without it, that of the map's commonest lineage."`
}

type actionRequest struct {
	Body worldAction

	remote    string
	forwarded []string
}

// Resolve implements [huma.Resolver].
func (r *actionRequest) Resolve(ctx huma.Context) []error {
	r.remote = ctx.RemoteAddr()
	ctx.EachHeader(func(name, value string) {
		if name == "X-Forwarded-For" {
			r.forwarded = append(r.forwarded, value)
		}
	})
	return nil
}

func (s *server) routeActions() {
	actions, bugs := quota.New(guestsMay.Actions, "actions"), quota.New(guestsMay.Bugs, "bugs")
	register(s, "POST /world/actions", "act", "Plant, clear, stamp or release, and answer once that is stored", func(ctx context.Context, in *actionRequest) (none live.Moment, err error) {
		isGuest, guest := auth.RoleOf(ctx) != auth.Host, quota.Guest(in.remote, in.forwarded, s.gate.Names.Public != nil)
		if isGuest {
			// First, so that reading a guest's files is within the quota too.
			if err = actions.Take(guest, 1); err != nil {
				return none, err
			}
		}
		action, err := in.Body.read()
		if err == nil && isGuest {
			err = guestsMay.check(action)
		}
		if err != nil {
			return none, err
		}
		i, err := live.MapIndex(s.world.Plan(), action.Map)
		if err != nil {
			return none, blame("map", err)
		}
		if isGuest && action.Verb == nature.Release {
			if err = bugs.Take(guest, action.Width*action.Height); err != nil {
				return none, err
			}
		}
		shown, err := s.act(ctx, i, action)
		return shown, unavailable(err)
	})
}

func (s *server) act(ctx context.Context, mapIndex int, action nature.Action) (live.Moment, error) {
	if action.Verb == nature.Release && action.Genome == nil {
		commonest, err := s.world.Commonest(ctx, mapIndex)
		if err != nil {
			return live.Moment{}, err
		}
		action.Genome = commonest.Genome
	}
	return s.world.Act(ctx, action)
}

func blame(key string, err error) error {
	if err == nil {
		return nil
	}
	return problem.Of(err, problem.At("body."+key))
}

// read returns the action with its true size, and with no genome if none was given.
func (a worldAction) read() (action nature.Action, err error) {
	action = nature.Action{
		Verb: nature.Verb(a.Verb), Player: strings.TrimSpace(a.Player),
		Map: a.Map, X: a.X, Y: a.Y, Width: cmp.Or(a.Width, 1), Height: cmp.Or(a.Height, 1),
	}
	switch {
	case (a.Pattern != "") != (action.Verb == nature.Stamp):
		return action, blame("pattern", fault.Newf("a stamp needs a pattern, and no other action takes one"))
	case a.Genome != "" && action.Verb != nature.Release:
		return action, blame("genome", fault.Newf("only a release takes a genome"))
	case a.Genome != "":
		action.Genome, err = genomefile.Read(op.File{Name: "genome", Data: []byte(a.Genome)})
		return action, blame("genome", err)
	case a.Pattern != "":
		action.Pattern = []byte(a.Pattern)
		pattern, err := life.Parse(action.Pattern)
		if err != nil {
			return action, blame("pattern", fault.In("pattern", err))
		}
		action.Width, action.Height = pattern.Width, pattern.Height
	}
	return action, nil
}

func (g guestLimits) check(a nature.Action) error {
	switch {
	case a.Player == "":
		return blame("player", fault.Newf("a guest acts under a name; give yours"))
	case max(a.Width, a.Height) > g.Side:
		return problem.New(http.StatusRequestEntityTooLarge, "the area is %d × %d; a guest's may be %d × %[3]d at most", a.Width, a.Height, g.Side)
	case a.Verb == nature.Release && a.Width*a.Height > g.Bugs:
		return problem.New(http.StatusRequestEntityTooLarge, "the area has %d cells; a guest may release %d bugs a minute", a.Width*a.Height, g.Bugs)
	}
	return nil
}
