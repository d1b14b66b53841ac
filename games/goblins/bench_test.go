package goblins_test

import (
	"encoding/csv"
	"os"
	"strconv"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/lab"
)

// readBenchmarkField reads the 25 entries that bench/goblins also uses.
func readBenchmarkField(t testing.TB) []goblins.Entry {
	file, err := os.Open("testdata/field25.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var entries []goblins.Entry
	for _, row := range rows[1:] {
		e := goblins.Entry{Name: row[0]}
		for i, number := range []*int{&e.Tech, &e.Exp, &e.Eco, &e.SwitchWeek, &e.NewTech, &e.NewExp, &e.NewEco} {
			*number, _ = strconv.Atoi(row[i+1])
		}
		entries = append(entries, e)
	}
	return entries
}

// BenchmarkContest is for profiling. The comparison with the C baseline is in bench/goblins.
func BenchmarkContest(b *testing.B) {
	contest := goblins.Contest{Entries: readBenchmarkField(b), Seed: 1, Games: goblins.DefaultGames}
	for _, kernel := range goblins.Kernels() {
		b.Run(kernel, func(b *testing.B) {
			options := goblins.Options{Kernel: kernel, Executor: lab.Pool{Workers: 1}}
			for b.Loop() {
				if _, err := contest.Run(b.Context(), options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
