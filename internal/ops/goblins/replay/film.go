package replay

import (
	"context"
	"encoding/binary"
	"math"

	"github.com/ludoprobe/ludoprobe/games/goblins"
)

// A Frame is a game at the end of one week, for a program to draw.
type Frame struct {
	Week   int        `json:"week"`
	Tribes []Progress `json:"tribes"`
	Map    []byte     `json:"map" doc:"Row by row, 32 little-endian bits a cell: from the lowest, 2 of kind, 10 of tribe and 20 of population in hundredths."`
}

// Progress is how far a tribe has come.
type Progress struct {
	goblins.Result
	Cap   float64 `json:"cap"`
	Score float64 `json:"score" doc:"If the game ended here."`
}

// The kinds of cell in a Frame's map.
const (
	wildCell = iota
	scorchedCell
	colonyCell
	villageCell
)

// Film plays a game of a world, and returns a frame for each of the weeks, which must not fall.
func Film(ctx context.Context, world goblins.World, game goblins.Game, options goblins.Options, weeks []int) (frames []Frame, err error) {
	err = Watch(ctx, game, options, weeks, func(s *Scene) {
		frames = append(frames, Frame{s.Week, s.progress(world), s.pack()})
	})
	return frames, err
}

func (s *Scene) progress(world goblins.World) (tribes []Progress) {
	var results []float64
	for _, result := range s.Results {
		results = append(results, world.Result(result))
	}
	for tribe, score := range (goblins.Round{Results: [][]float64{results}}).Scores(0) {
		tribes = append(tribes, Progress{s.Results[tribe], s.Results[tribe].Cap(), score})
	}
	return tribes
}

func (s *Scene) pack() []byte {
	packed := make([]byte, 0, 4*len(s.settled))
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
		return wildCell
	}
	owned := uint32(cell.Tribe)<<2 | uint32(math.Round(100*cell.Population))<<12
	if cell.Village() {
		return owned | villageCell
	}
	return owned | colonyCell
}
