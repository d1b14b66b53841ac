package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// Picture implements [live.World]. A tile that lies across a border comes in parts, all of one moment.
func (g *Gateway) Picture(ctx context.Context, tiles []tilecodec.Tile) (live.Picture, error) {
	answer, err := askBriefly(ctx, g, zones.Picture, tiles)
	picture := live.Picture{Moment: answer.News.Moment, Tiles: live.Blank(tiles)}
	for _, painted := range answer.Value {
		var part tilecodec.Cells
		err = errors.Join(err, part.Apply(painted.Cells))
		for i, cells := 0, picture.Tiles[painted.Tile]; i < len(part); i++ {
			cells[i] |= part[i]
		}
	}
	return picture, err
}

// Find implements [live.World].
func (g *Gateway) Find(ctx context.Context, search live.Search) (live.Sighting, error) {
	answer, err := askBriefly(ctx, g, zones.Find, search)
	if err != nil {
		return live.Sighting{}, err
	}
	var bugs []nature.Bug
	for _, bug := range answer.Value {
		bugs = append(bugs, bug.Bug)
	}
	best, found := search.Nearest(g.plan.Maps[search.Map], slices.Values(bugs))
	if !found {
		return live.Sighting{}, live.ErrNoBug
	}
	best.Genome, err = decodeGenome(answer.Value[slices.Index(bugs, best)].Genome)
	return live.Sighting{Bug: best, Tick: answer.News.Tick}, err
}

func decodeGenome(data []byte) (*genome.Genome, error) {
	_, genomes, err := genome.Decode(data)
	if err != nil {
		return nil, err
	}
	return genomes[0], nil
}

// Survey implements [live.World].
func (g *Gateway) Survey(ctx context.Context) (survey live.Survey, err error) {
	answer, err := askBriefly(ctx, g, zones.Survey, zones.None{})
	if err != nil {
		return survey, err
	}
	for i, census := range answer.Value.Censuses {
		clans := live.Clans{}
		for _, zone := range answer.Value.Clans {
			for _, clan := range zone[i] {
				clans.Add(clan)
			}
		}
		survey.Maps = append(survey.Maps, live.MapSurvey{Census: census, Clans: clans})
	}
	survey.Moment = answer.News.Moment
	survey.Layout, err = genome.Base().Grow(answer.Value.Growth...)
	return survey, err
}

// History implements [live.World].
func (g *Gateway) History(ctx context.Context, mapIndex int) ([]nature.Census, error) {
	answer, err := askBriefly(ctx, g, zones.History, mapIndex)
	return answer.Value, err
}

// Commonest implements [live.World].
func (g *Gateway) Commonest(ctx context.Context, mapIndex int) (nature.Portrait, error) {
	answer, err := askBriefly(ctx, g, zones.Commonest, mapIndex)
	portrait := answer.Value.Portrait
	if err == nil {
		portrait.Genome, err = decodeGenome(answer.Value.Genome)
	}
	return portrait, err
}

// Act implements [live.World].
func (g *Gateway) Act(ctx context.Context, action nature.Action) (live.Moment, error) {
	answer, err := askBriefly(ctx, g, zones.Act, once(action))
	if _, unsure := errors.AsType[unanswered](err); unsure {
		err = fmt.Errorf("%w; the action may yet be taken, so look before you repeat it", err)
	}
	return answer.Value, err
}

// SetPace implements [live.World], for every gateway.
func (g *Gateway) SetPace(ctx context.Context, pace live.Pace) error {
	if err := pace.Check(); err != nil {
		return err
	}
	_, err := askBriefly(ctx, g, zones.SetPace, once(pace))
	return err
}

// Step implements [live.World].
func (g *Gateway) Step(ctx context.Context) error {
	_, err := askBriefly(ctx, g, zones.Step, once(zones.None{}))
	return err
}

// askBriefly outlasts the loss of a node, unless the caller has its own deadline, and then says what is wrong.
func askBriefly[Q, A any](ctx context.Context, g *Gateway, route rpc.Route[Q, zones.Answer[A]], question Q) (zones.Answer[A], error) {
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, 20*time.Second)
		defer cancel()
	}
	return ask(ctx, g.client, route, question)
}
