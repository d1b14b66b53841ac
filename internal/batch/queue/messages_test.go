package queue

import (
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
)

// Builds with the same version number work together, so a field must keep its encoded name.
func TestMessagesKeepTheirFieldNames(t *testing.T) {
	for _, test := range []struct {
		message any
		fields  []string
	}{
		{Task{}, []string{"Job", "Batch", "First", "End"}},
		{BatchSpec{}, []string{"Kind", "Spec", "Batch"}},
		{TaskResult{}, []string{"Batch", "First", "Results", "Took", "Failure"}},
		{Failure{}, []string{"Worker", "Message", "Faults", "TooLarge", "Trial", "Hopeless"}},
		{JobStatus{}, []string{"id", "name", "machine", "version", "batches", "kind", "done", "trials", "running", "ended"}},
		{WorkerStatus{}, []string{"name", "version", "cores", "busy", "ranges", "helping"}},
	} {
		data, err := codec.Encode(test.message)
		if err != nil {
			t.Fatal(err)
		}
		var encoded map[string]any
		if err := codec.Decode(data, &encoded); err != nil {
			t.Fatal(err)
		}
		for _, field := range test.fields {
			if _, ok := encoded[field]; !ok {
				t.Errorf("%T has lost the field %q", test.message, field)
			}
		}
	}
}
