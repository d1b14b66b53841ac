// Command life measures life run beside Golly's QuickLife, as whole processes. It needs bgolly.
//
//	go run ./bench/life
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	side        = 4096
	generations = "1000"
	acorn       = "x = 7, y = 3\nbo$3bo$2o2b3o!"
)

func main() {
	rounds := flag.Int("rounds", 3, "report the median of this many runs")
	flag.Parse()
	workshop := measure.NewWorkshop()
	defer workshop.Close()
	soups(workshop, *rounds)
	acorns(workshop, 5**rounds)
}

// soups has both programs read one file. QuickLife plays it on its endless plane, where it is at its
// best: on a torus it joins the edges cell by cell, and takes many times as long.
func soups(w measure.Workshop, rounds int) {
	file, soup := w.Path("soup.rle"), bytes.Replace(randomSoup(), fmt.Appendf(nil, ":T%d,%[1]d", side), nil, 1)
	measure.Must(os.WriteFile(file, soup, 0o666))
	ours := func(cores int, args ...string) measure.Command {
		return w.Ludoprobe(cores, append([]string{"life", "run", file, "--json", "--size", fmt.Sprint(side), "--generations", generations}, args...)...)
	}
	names := []string{"QuickLife"}
	commands := []measure.Command{{Args: []string{"bgolly", "-a", "QuickLife", "-m", generations, "-i", generations, file}}}
	for _, kernel := range slices.DeleteFunc(life.Kernels(), func(name string) bool { return name == "plain" }) {
		names, commands = append(names, kernel), append(commands, ours(1, "--kernel", kernel))
	}
	names, commands = append(names, "the fastest, on two cores"), append(commands, ours(2))
	runs := measure.Median(rounds, append(commands, ours(1, "--generations", "0"))...)

	table := render.NewTable("<4096 × 4096 soup, 1,000 generations", "Seconds", "Times QuickLife")
	for i, name := range names {
		if i > 1 && population(runs[i]) != population(runs[1]) {
			log.Fatalf("%s gave another population", name)
		}
		table.Add(name, render.Number(runs[i].Time.Seconds(), 3), render.Number(runs[0].Time.Seconds()/runs[i].Time.Seconds(), 1))
	}
	fmt.Println(table)
	fmt.Printf("Starting and reading the %.1f MB take %.3f s of Ludoprobe's time.\n", float64(len(soup))/1e6, runs[len(names)].Time.Seconds())

	roomy, want := population(ours(2, "--size", fmt.Sprint(2*side)).Run()), quickLifePopulation(runs[0])
	if roomy != want {
		log.Fatalf("the soup ends with %d cells, and QuickLife's with %d", roomy, want)
	}
	fmt.Printf("On a torus too large to reach round, it ends with QuickLife's %s cells.\n", render.Number(want, 0))
}

// randomSoup is a torus with half of its cells alive, in RLE.
func randomSoup() []byte {
	grid, err := life.NewGrid(side, side, life.Conway)
	measure.Must(err)
	random, row := lab.Seed(1).Rand(), make([]uint64, side/64)
	for y := range side {
		for i := range row {
			row[i] = random.Uint64()
		}
		grid.SetRow(y, row)
	}
	var file bytes.Buffer
	measure.Must(grid.WriteRLE(&file))
	return file.Bytes()
}

func population(run measure.Run) int {
	var result struct{ Population int }
	measure.Must(json.Unmarshal(run.Stdout, &result))
	return result.Population
}

// quickLifePopulation reads the last line, which is like "1,000: 728,415".
func quickLifePopulation(run measure.Run) (cells int) {
	words := strings.Fields(strings.ReplaceAll(string(run.Stdout), ",", ""))
	_, err := fmt.Sscan(words[len(words)-1], &cells)
	measure.Must(err)
	return cells
}

// acorns shows that empty space is nearly free. An acorn settles after 5,206 generations, but its gliders
// fly on until they come round the torus and crash. In the last row they do so on the small torus alone,
// so that row compares more work as well as more area.
func acorns(w measure.Workshop, rounds int) {
	table := render.NewTable("<An acorn", "Generations", "Seconds", "On 16 times the area", "Times as long")
	for _, row := range []struct{ side, generations int }{{side / 4, 5206}, {side, 5206}, {side, 15_000}, {side / 4, 20_000}} {
		on := func(side int) measure.Command {
			c := w.Ludoprobe(1, "life", "run", "-", "--generations", fmt.Sprint(row.generations), "--size", fmt.Sprint(side))
			c.Stdin = acorn
			return c
		}
		runs := measure.Median(rounds, on(row.side), on(4*row.side))
		few, many := runs[0].Time.Seconds(), runs[1].Time.Seconds()
		table.Add(render.Number(row.side, 0)+" a side", render.Number(row.generations, 0), render.Number(few, 3), render.Number(many, 3), render.Number(many/few, 2))
	}
	fmt.Println(table)
}
