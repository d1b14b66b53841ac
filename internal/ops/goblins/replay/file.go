package replay

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/files/strictjson"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

const fileVersion = 1

// Read returns the game in a game file.
func Read(file op.File) (goblins.Game, error) {
	var contents struct {
		Version int `json:"version,omitempty"`
		goblins.Game
	}
	game := &contents.Game
	err := strictjson.ReadAndCheck(file, fileVersion, &contents, func() error { return game.Check() })
	return *game, err
}

// Encode returns a game file with one line for each tribe, so that it is easy to edit.
func Encode(game goblins.Game) []byte {
	var tribes [][]byte
	for _, tribe := range game.Tribes {
		line, _ := json.Marshal(tribe) // strings and integers cannot fail to encode
		tribes = append(tribes, line)
	}
	return fmt.Appendf(nil, "{\"version\":%d,\"width\":%d,\"height\":%d,\"weeks\":%d,\"tribes\":[\n%s\n]}\n",
		fileVersion, game.Width, game.Height, game.Weeks, bytes.Join(tribes, []byte(",\n")))
}
