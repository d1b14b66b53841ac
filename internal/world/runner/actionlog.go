package runner

import (
	"encoding/json"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// A LoggedAction is the content of one entry in the action log.
type LoggedAction struct {
	Action nature.Action
	// RequestID lets nodes recognise a request that is sent twice. It is empty for a world in one process.
	RequestID string
}

// Encode returns the action as a JSON object. The request ID is one more key of that object, "receipt",
// so that a single write stores both.
func (a LoggedAction) Encode() ([]byte, error) {
	data, err := json.Marshal(a.Action)
	if err != nil || a.RequestID == "" {
		return data, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	fields["receipt"], err = json.Marshal(a.RequestID)
	if err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

func decodeLoggedAction(data []byte) (LoggedAction, error) {
	var extra struct {
		RequestID string `json:"receipt"`
	}
	if err := json.Unmarshal(data, &extra); err != nil {
		return LoggedAction{}, err
	}
	logged := LoggedAction{RequestID: extra.RequestID}
	err := json.Unmarshal(data, &logged.Action)
	return logged, err
}

// Replay applies each action of a log again, at the tick at which it was first applied. It calls stepUntil to bring
// the world to that tick, and then act. If an entry cannot be decoded or act fails, the error is a [*ReplayError].
func Replay(log []store.Action, stepUntil func(tick int) error, act func(LoggedAction) error) error {
	for _, entry := range log {
		if err := stepUntil(entry.Tick); err != nil {
			return err
		}
		logged, err := decodeLoggedAction(entry.Data)
		if err == nil {
			err = act(logged)
		}
		if err != nil {
			return &ReplayError{Number: entry.Number, Err: err}
		}
	}
	return nil
}

// A ReplayError says which entry of the action log could not be replayed, and why.
type ReplayError struct {
	Number int
	Err    error
}

func (e *ReplayError) Error() string {
	return fmt.Sprintf("action %d of the log cannot be replayed: %v", e.Number, e.Err)
}

func (e *ReplayError) Unwrap() error { return e.Err }
