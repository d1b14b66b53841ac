package coordinator

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

func TestTheFirstStoredFormsStillOpen(t *testing.T) {
	var n notes
	err := json.Unmarshal([]byte(`{"pace":{"paused":true,"ticks_per_second":3},"receipts":[{"id":"A","tick":7,"actions":2}]}`), &n)
	if at, _ := n.find("A"); err != nil || at != (live.Moment{Tick: 7, Actions: 2}) || n.Pace != (live.Pace{Paused: true, Rate: 3}) {
		t.Errorf("the notes are %+v, with error %v", n, err)
	}
	const logged = `{"map":"meadow","receipt":"B","verb":"plant","x":4}`
	written, _ := signed(zones.Once[nature.Action]{Receipt: "B", What: nature.Action{Verb: nature.Plant, Map: "meadow", X: 4}})
	if read, err := unsigned([]byte(logged)); string(written) != logged || read.Receipt != "B" || read.What.X != 4 {
		t.Errorf("wrote %s, and read %+v with error %v", written, read, err)
	}
}

func TestOnlyTheLatestReceiptsAreKept(t *testing.T) {
	var n notes
	for i := range receiptsKept + 1 {
		n.add(fmt.Sprint(i), live.Moment{Actions: i})
	}
	_, first := n.find("0")
	if _, second := n.find("1"); first || !second {
		t.Errorf("it has %d receipts, from %+v", len(n.Receipts), n.Receipts[0])
	}
}
