package coordinator

import (
	"encoding/json"
	"strconv"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

func TestStateFromFirstReleaseStillLoads(t *testing.T) {
	const stored = `{"pace":{"paused":true,"ticks_per_second":3},"receipts":[{"id":"A","tick":7,"actions":2}]}`
	var state persistentState
	if err := json.Unmarshal([]byte(stored), &state); err != nil {
		t.Fatal(err)
	}
	if state.Pace != (live.Pace{Paused: true, Rate: 3}) {
		t.Errorf("the pace is %+v", state.Pace)
	}
	if moment, _ := state.findReceipt("A"); moment != (live.Moment{Tick: 7, Actions: 2}) {
		t.Errorf("the receipt's moment is %+v", moment)
	}
}

func TestOnlyLatestReceiptsAreKept(t *testing.T) {
	var state persistentState
	for i := range maxReceipts + 1 {
		state.addReceipt(strconv.Itoa(i), live.Moment{Actions: i})
	}
	_, hasFirst := state.findReceipt("0")
	_, hasSecond := state.findReceipt("1")
	if hasFirst || !hasSecond {
		t.Errorf("there are %d receipts, starting with %+v", len(state.Receipts), state.Receipts[0])
	}
}
