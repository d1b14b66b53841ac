package engine

import (
	"os"
	"sync/atomic"
	"testing"

	"go.starlark.net/starlark"
)

// Most of the engine's tests are the scripts in ../testdata, which package script runs.

func load(text string) (*Game, error) {
	quiet := Hooks{Print: func(string) {}, Progress: func(string, int, int) {}, Watch: func(*starlark.Thread, *atomic.Int64) {}}
	return Load(Source{Name: "game.star", Text: text}, quiet)
}

// BenchmarkSolve is for profiling. The figures in the docs come from bench/.
func BenchmarkSolve(b *testing.B) {
	for name, settings := range map[string][]string{"risk": {"attackers=30", "defenders=30"}, "pig": {"goal=60"}} {
		text, err := os.ReadFile("../../../examples/" + name + ".star")
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				game, err := load(string(text))
				if err != nil {
					b.Fatal(err)
				}
				values, _ := game.Schema().Values(settings...)
				if _, err := game.Solve(values, Normal, SolveOptions{Fractions: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
