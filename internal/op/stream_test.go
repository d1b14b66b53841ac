package op

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestAStreamIsWrittenAsEncodingJSONWritesASlice(t *testing.T) {
	type item struct {
		Name   string
		Values map[string]float64
		None   []int
		Empty  []int
		Runs   int `json:",omitempty"`
	}
	items := []item{{Name: "a<b", Values: map[string]float64{"z": 1e-7, "a": 1e21}, Empty: []int{}}, {Runs: 2}}
	for _, indent := range []string{"", "  "} {
		var got, want strings.Builder
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", indent)
		err := errors.Join(encoder.Encode(items), WriteJSON(&got, Stream[item](slices.Values(items)), indent))
		if err != nil || got.String() != want.String() {
			t.Errorf("got %v and\n%s\nwant\n%s", err, &got, &want)
		}
	}
}

func TestAnEndlessStreamStopsWhenItsWriterIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	endless := Stream[int](func(yield func(int) bool) {
		for yield(1) {
			cancel()
		}
	})
	if err := WriteJSON(CancellableWriter(ctx, io.Discard), endless, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
