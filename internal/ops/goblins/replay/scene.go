// Package replay reads and writes Goblin Wars game files, and shows the games in them.
//
// A game is deterministic, so its file holds only the starting position. [Watch] plays it and stops at chosen
// weeks with a [Scene]. [Frames] converts scenes to data for the web page, and [GIF] and [PNG] draw them.
package replay

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
)

// A Scene is the state of a game at the end of one week. It is valid only until the next week is played.
type Scene struct {
	Week    int
	Results []goblins.Result

	game      goblins.Game
	match     *goblins.Match
	everOwned []bool // the cells that had an owner at any call of markOwnedCells
}

// Watch plays a game, and calls show after each of the given weeks, which must be in ascending order.
func Watch(ctx context.Context, game goblins.Game, options goblins.Options, weeks []int, show func(*Scene)) error {
	match, err := game.Start(options)
	if err != nil {
		return err
	}
	scene := Scene{game: game, match: match, everOwned: make([]bool, game.Width*game.Height)}
	nextMark := 0
	for _, week := range weeks {
		for ; nextMark <= week; nextMark += markInterval(game) {
			if err := match.PlayUntil(ctx, nextMark); err != nil {
				return err
			}
			scene.markOwnedCells()
		}
		if err := match.PlayUntil(ctx, week); err != nil {
			return err
		}
		scene.Week = week
		scene.Results = match.Results()
		show(&scene)
		if options.Progress != nil {
			options.Progress(week, game.Weeks)
		}
	}
	return nil
}

// markInterval is the number of weeks between calls of markOwnedCells: 20, or more for a game larger than a contest's.
// It does not depend on the weeks that are shown, so a week looks the same whichever others are shown.
func markInterval(game goblins.Game) int {
	const contestCellWeeks = 400_000_000
	return 20 * int(1+int64(game.Width*game.Height)*int64(game.Weeks)/contestCellWeeks)
}

func (s *Scene) markOwnedCells() {
	for i := range s.everOwned {
		s.everOwned[i] = s.everOwned[i] || s.match.Cell(i%s.game.Width, i/s.game.Width).Tribe >= 0
	}
}

// SampleWeeks picks up to count + 1 weeks from 0 to last. Early weeks are closer together, as more happens in them.
func SampleWeeks(last, count int) []int {
	var weeks []int
	for i := range count {
		weeks = append(weeks, last*i*(3*i+count)/(4*count*count))
	}
	return slices.Compact(append(weeks, last))
}

// KeyWeeks picks up to four weeks that summarise a game. In a contest's games they show the early expansion,
// the first borders, the strips of land that archers and catapults clear, and the end.
func KeyWeeks(last int) []int {
	return slices.Compact([]int{min(last/10, 120), min(last/4, 280), min(last/2, 600), last})
}

// scorched reports whether an empty cell is scorched earth: it once had an owner, or two tribes can attack it.
func (s *Scene) scorched(x, y int) bool {
	if s.everOwned[y*s.game.Width+x] {
		return true
	}
	attacker := -1
	for _, step := range [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		for distance := 1; distance <= 3; distance++ {
			from := s.match.Cell(x+distance*step[0], y+distance*step[1])
			if !from.Village() || distance > s.Results[from.Tribe].Reach() {
				continue
			}
			if attacker >= 0 && attacker != from.Tribe {
				return true
			}
			attacker = from.Tribe
		}
	}
	return false
}
