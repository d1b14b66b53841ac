package replay

import (
	"bytes"
	"fmt"
	"image/color"
	"image/gif"
	"image/png"
	"reflect"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// duel returns a game of two identical tribes, half the width of the map apart.
func duel(width, height, weeks int) goblins.Game {
	game := goblins.Game{Width: width, Height: height, Weeks: weeks}
	for i := range 2 {
		entry := goblins.Entry{
			Name: fmt.Sprint("<", i, `>"`), Exp: 50, Eco: 50, SwitchWeek: 200, NewTech: 40, NewExp: 30, NewEco: 30,
		}
		game.Tribes = append(game.Tribes, goblins.Tribe{Entry: entry, X: i * width / 2})
	}
	return game
}

func TestGameFileRoundTrips(t *testing.T) {
	want := duel(9, 4, 100)
	if got, err := Read(op.File{Data: Encode(want)}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWeaponsWidenTheScorchedBelts(t *testing.T) {
	game, widest := duel(24, 7, 3000), map[int]int{}
	err := Watch(t.Context(), game, goblins.Options{}, SampleWeeks(game.Weeks, gifSteps), func(s *Scene) {
		picture, belts := s.Map(game.Width), 0
		for x := range game.Width {
			if picture.At(x, 0) == color.Color(Scorched) {
				belts++
			}
		}
		reach := s.Results[0].Reach()
		widest[reach] = max(widest[reach], belts)
	})
	if err != nil || widest[1] == 0 || widest[3] <= widest[1] {
		t.Errorf("scorched cells in a row, by reach: %v (%v)", widest, err)
	}
}

func TestPicturesOfOddMapsStaySmall(t *testing.T) {
	games := []goblins.Game{duel(3, 3, 1), duel(5000, 3, 2), duel(4, 3000, 3), duel(3, 3, goblins.MaxWeeks)}
	for _, game := range games {
		var still, animated bytes.Buffer
		if err := PNG(t.Context(), game, goblins.Options{}, &still); err != nil {
			t.Fatal(err)
		}
		if size, err := png.DecodeConfig(&still); err != nil || size.Width > 1200 || size.Height > 1200 {
			t.Errorf("%d × %d cells give %+v, %v", game.Width, game.Height, size, err)
		}
		if err := GIF(t.Context(), game, goblins.Options{}, &animated); err != nil {
			t.Fatal(err)
		}
		animation, err := gif.DecodeAll(&animated)
		if err != nil || len(animation.Image) != min(game.Weeks, gifSteps)+1 {
			t.Errorf("%d weeks: %v", game.Weeks, err)
		}
	}
}
