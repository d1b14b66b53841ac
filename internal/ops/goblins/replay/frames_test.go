package replay

import (
	"encoding/binary"
	"math"
	"reflect"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/goblins"
)

func TestAFrameMatchesTheGameAndDoesNotDependOnOtherFrames(t *testing.T) {
	game, world := duel(24, 7, 1000), goblins.Worlds()[0]
	frames, err := Frames(t.Context(), world, game, goblins.Options{}, SampleWeeks(game.Weeks, 30))
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[uint32]bool{}
	for _, frame := range frames {
		alone, _ := Frames(t.Context(), world, game, goblins.Options{}, []int{frame.Week})
		if !reflect.DeepEqual(alone[0], frame) {
			t.Fatalf("week %d differs when it is the only frame", frame.Week)
		}
		match, _ := game.Start(goblins.Options{})
		_ = match.PlayUntil(t.Context(), frame.Week)
		for i := range game.Width * game.Height {
			bits, cell := binary.LittleEndian.Uint32(frame.Map[4*i:]), match.Cell(i%game.Width, i/game.Width)
			kind, tribe, population := bits&3, int(bits>>2&1023), float64(bits>>12)/100
			kinds[kind] = true
			if kind < colonyCell {
				tribe = -1
			}
			if tribe != cell.Tribe || (kind == villageCell) != cell.Village() ||
				math.Abs(population-cell.Population) > 0.0051 {
				t.Fatalf("week %d, cell %d: %#x is not %+v", frame.Week, i, bits, cell)
			}
		}
	}
	if len(kinds) != 4 {
		t.Errorf("the kinds of cell are %v", kinds)
	}
}
