package replay

import (
	"context"
	"encoding/binary"
	"math"

	"github.com/ludoprobe/ludoprobe/games/goblins"
)

// A Frame is the state of a game at the end of one week, in a form that a client can draw.
type Frame struct {
	Week   int          `json:"week"`
	Tribes []TribeState `json:"tribes"`
	Map    []byte       `json:"map" doc:"One little-endian uint32 for each cell, row by row. Bits 0-1 are its kind, 2-11 its tribe, and 12-31 its population in hundredths."`
}

// A TribeState is a tribe's numbers in one frame.
type TribeState struct {
	goblins.Result
	Cap   float64 `json:"cap"`
	Score float64 `json:"score" doc:"The score if the game ended in this week."`
}

// The kinds of cell in a Frame's map.
const (
	wildernessCell = iota
	scorchedCell
	colonyCell
	villageCell
)

// Frames plays a game, and returns a frame for each of the given weeks, which must be in ascending order.
func Frames(
	ctx context.Context, world goblins.World, game goblins.Game, options goblins.Options, weeks []int,
) (frames []Frame, err error) {
	err = Watch(ctx, game, options, weeks, func(s *Scene) {
		frames = append(frames, Frame{s.Week, s.tribeStates(world), s.pack()})
	})
	return frames, err
}

func (s *Scene) tribeStates(world goblins.World) (tribes []TribeState) {
	var results []float64
	for _, result := range s.Results {
		results = append(results, world.Result(result))
	}
	for tribe, score := range (goblins.Round{Results: [][]float64{results}}).Scores(0) {
		tribes = append(tribes, TribeState{s.Results[tribe], s.Results[tribe].Cap(), score})
	}
	return tribes
}

func (s *Scene) pack() []byte {
	packed := make([]byte, 0, 4*len(s.everOwned))
	for y := range s.game.Height {
		for x := range s.game.Width {
			packed = binary.LittleEndian.AppendUint32(packed, s.packCell(x, y))
		}
	}
	return packed
}

func (s *Scene) packCell(x, y int) uint32 {
	cell := s.match.Cell(x, y)
	switch {
	case cell.Tribe < 0 && s.scorched(x, y):
		return scorchedCell
	case cell.Tribe < 0:
		return wildernessCell
	}
	owned := uint32(cell.Tribe)<<2 | uint32(math.Round(100*cell.Population))<<12
	if cell.Village() {
		return owned | villageCell
	}
	return owned | colonyCell
}
