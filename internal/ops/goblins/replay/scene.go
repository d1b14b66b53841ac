package replay

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
)

// A Scene is a game at the end of one week. It is valid only until the game goes on.
type Scene struct {
	Week    int
	Results []goblins.Result

	game    goblins.Game
	match   *goblins.Match
	settled []bool // the cells that some survey has found owned
}

// Watch plays a game, and stops to show it at each of the weeks, which must not fall.
func Watch(ctx context.Context, game goblins.Game, options goblins.Options, weeks []int, show func(*Scene)) error {
	match, err := game.Start(options)
	if err != nil {
		return err
	}
	scene := Scene{game: game, match: match, settled: make([]bool, game.Width*game.Height)}
	nextSurvey := 0
	for _, week := range weeks {
		for ; nextSurvey <= week; nextSurvey += surveyWeeks(game) {
			if err := match.PlayUntil(ctx, nextSurvey); err != nil {
				return err
			}
			scene.survey()
		}
		if err := match.PlayUntil(ctx, week); err != nil {
			return err
		}
		scene.Week, scene.Results = week, match.Results()
		show(&scene)
		if options.Progress != nil {
			options.Progress(week, game.Weeks)
		}
	}
	return nil
}

// surveyWeeks is how often the owned land is noted: every 20 weeks, unless the game is larger than any contest's.
// The weeks that are shown will not do for that, as each must look the same whichever the others are.
func surveyWeeks(game goblins.Game) int {
	const contestCellWeeks = 400_000_000
	return 20 * int(1+int64(game.Width*game.Height)*int64(game.Weeks)/contestCellWeeks)
}

func (s *Scene) survey() {
	for i := range s.settled {
		s.settled[i] = s.settled[i] || s.match.Cell(i%s.game.Width, i/s.game.Width).Tribe >= 0
	}
}

// Spread picks up to count + 1 weeks from 0 to the last. They are closer together at first, when most happens.
func Spread(last, count int) []int {
	var weeks []int
	for i := range count {
		weeks = append(weeks, last*i*(3*i+count)/(4*count*count))
	}
	return slices.Compact(append(weeks, last))
}

// Moments picks the weeks that tell a game's story in four pictures. In a contest's games
// they show the land rush, the first borders, the belts that archers and catapults clear, and the end.
func Moments(last int) []int {
	return slices.Compact([]int{min(last/10, 120), min(last/4, 280), min(last/2, 600), last})
}

// scorched reports whether an empty cell is kept so by war: it was lost, or two tribes' villages can hit it.
func (s *Scene) scorched(x, y int) bool {
	if s.settled[y*s.game.Width+x] {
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
