package coordinator

import (
	"encoding/json"

	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

// maxReceipts is the number of completed requests that are remembered. A client whose response was lost retries
// within a second of the next epoch starting, long before this many other requests have been carried out.
const maxReceipts = 1000

// persistentState is what one epoch stores for the next, apart from the world itself.
type persistentState struct {
	Pace     live.Pace `json:"pace"`
	Receipts []receipt `json:"receipts"` // oldest first
}

// A receipt records the moment at which a request was carried out.
type receipt struct {
	RequestID string `json:"id"`
	live.Moment
}

func (s *persistentState) findReceipt(requestID string) (_ live.Moment, ok bool) {
	for _, r := range s.Receipts {
		if r.RequestID == requestID {
			return r.Moment, true
		}
	}
	return live.Moment{}, false
}

// addReceipt records a completed request, and drops the oldest receipt if there are too many.
func (s *persistentState) addReceipt(requestID string, moment live.Moment) {
	if requestID == "" {
		return // an action that a single process logged
	}
	if _, ok := s.findReceipt(requestID); ok {
		return
	}
	dropped := max(0, len(s.Receipts)+1-maxReceipts)
	s.Receipts = append(s.Receipts[dropped:], receipt{RequestID: requestID, Moment: moment})
}

// saveState stores the persistent state, with a tick that the next epoch must catch up to.
func (e *epoch) saveState(tick int) error {
	return e.write(func() error {
		data, err := json.Marshal(e.state)
		if err != nil {
			return err
		}
		return e.writer.SaveNotes(e.ctx, tick, data)
	})
}

// loadState reads the state that the previous epoch stored, and returns the tick that it recorded.
func (e *epoch) loadState() (tick int, err error) {
	stored, err := e.Store.EpochState(e.ctx)
	if err != nil {
		return 0, err
	}
	if len(stored.Notes) > 0 {
		err = json.Unmarshal(stored.Notes, &e.state)
	}
	return stored.Tick, err
}
