package scc

import (
	"fmt"
	"slices"
	"testing"
)

func TestComponentsComeInTopologicalOrder(t *testing.T) {
	// 1, 2 and 3 form a cycle, 4 leads only to itself, and 5 cannot be reached from 0.
	successors := [][]int32{{1, -1}, {2}, {3, 4}, {1}, {4}, {0}}
	components := Find(len(successors), 1, func(node int32) []int32 { return successors[node] })
	if got, want := fmt.Sprint(slices.Collect(components.Forward())), "[[0] [1 2 3] [4]]"; got != want {
		t.Errorf("Forward gives %s, want %s", got, want)
	}
	if got, want := fmt.Sprint(slices.Collect(components.Backward())), "[[4] [1 2 3] [0]]"; got != want {
		t.Errorf("Backward gives %s, want %s", got, want)
	}
}
