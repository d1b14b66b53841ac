package live

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// replay gives the page's decoder each tick's messages, and writes the cells that it then has in view.
const replay = `
import { Mirror } from "../../../web/src/nature/wire";
import { wrap } from "../../../web/src/ui/grid";
const mirror = new Mirror();
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0)).map(({ Messages, View: v, Width, Height }) => {
  for (const message of Messages) mirror.apply(Buffer.from(message, "base64"));
  const cell = (_, i) => mirror.at(wrap(v.x + i % v.width, Width), wrap(v.y + Math.floor(i / v.width), Height)) ?? 255;
  return Buffer.from(Array.from({ length: v.width * v.height }, cell)).toString("base64");
})));`

func TestThePagesViewEqualsTheWorld(t *testing.T) {
	esbuild, err := exec.LookPath("../../../web/node_modules/.bin/esbuild")
	if err != nil {
		t.Skip("no esbuild: run npm ci in web")
	}
	type tick struct {
		Messages      [][]byte
		View          tilecodec.View
		Width, Height int
	}
	var ticks []tick
	var want, got [][]byte
	synctest.Test(t, func(t *testing.T) {
		world := start(t, "", paused)
		_, err := world.Act(t.Context(), release("Ada", 30))
		must(t, err)
		c := join(t, NewHub(t.Context(), world, 1), garden)
		for i := range 300 {
			if i%10 == 5 {
				c.look(anyView.Example(i))
			}
			must(t, world.Step(t.Context()))
			time.Sleep(2 * leastFrameGap)
			c.catchUp()
			rows, view, cells := truthOf(world.keeper.World)[c.mirror.Map], c.view, []byte{}
			width, height := len(rows[0]), len(rows)
			for at := range view.Width * view.Height {
				cells = append(cells, byte(rows[(view.Y+at/view.Width+100*height)%height][(view.X+at%view.Width+100*width)%width]))
			}
			ticks, want, c.messages = append(ticks, tick{c.messages, view, width, height}), append(want, cells), nil
		}
	})

	output := func(input string, program string, args ...string) []byte {
		command := exec.Command(program, args...)
		command.Stdin, command.Stderr = strings.NewReader(input), t.Output()
		output, err := command.Output()
		must(t, err)
		return output
	}
	_, err = os.Stat("../../../web/src/nature/wire.ts") // so that go test knows what its cached result depends on
	must(t, err)
	input, err := json.Marshal(ticks)
	must(t, err)
	must(t, json.Unmarshal(output(string(input), "node", "-e", string(output(replay, esbuild, "--bundle", "--platform=node"))), &got))
	for i := range want {
		if !bytes.Equal(got[i], want[i]) {
			t.Fatalf("at tick %d the page's view %+v is not the world's", i+1, ticks[i].View)
		}
	}
}
