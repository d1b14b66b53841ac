package live

import (
	"context"
	"image"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// Picture implements [World].
func (l *Local) Picture(ctx context.Context, tiles []tilecodec.Tile) (Picture, error) {
	picture := Picture{Tiles: Blank(tiles)}
	err := l.hold(ctx, func() error {
		picture.Moment = l.now()
		for i, m := range l.keeper.World.Maps() {
			Paint(picture.Tiles, i, m, image.Rect(0, 0, m.Plan().Width, m.Plan().Height))
		}
		return nil
	})
	return picture, err
}

// Find implements [World].
func (l *Local) Find(ctx context.Context, search Search) (sighting Sighting, err error) {
	err = l.ask(ctx, func() error {
		m := l.keeper.World.Maps()[search.Map]
		bug, found := search.Nearest(m.Plan(), m.Bugs())
		if !found {
			return ErrNoBug
		}
		sighting = Sighting{bug, l.keeper.World.Tick()}
		return nil
	})
	return sighting, err
}

// Survey implements [World].
func (l *Local) Survey(ctx context.Context) (survey Survey, err error) {
	err = l.ask(ctx, func() error {
		survey = Survey{Moment: l.now(), Layout: l.keeper.World.Layout()}
		for _, m := range l.keeper.World.Maps() {
			clans := Clans{}
			clans.Count(m.Bugs())
			survey.Maps = append(survey.Maps, MapSurvey{m.Census(), clans})
		}
		return nil
	})
	return survey, err
}

// History implements [World].
func (l *Local) History(ctx context.Context, mapIndex int) (history []nature.Census, err error) {
	err = l.ask(ctx, func() error {
		history = l.keeper.World.Maps()[mapIndex].History()
		return nil
	})
	return history, err
}

// Commonest implements [World].
func (l *Local) Commonest(ctx context.Context, mapIndex int) (portrait nature.Portrait, err error) {
	err = l.ask(ctx, func() (err error) {
		portrait, err = l.keeper.World.Commonest(l.plan.Maps[mapIndex].Name)
		return err
	})
	return portrait, err
}
