// Command life times "life run" and Golly's QuickLife, each as a whole process. It needs bgolly.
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
	workspace := measure.NewWorkspace()
	defer workspace.Close()
	soups(workspace, *rounds)
	acorns(workspace, 5**rounds)
}

// soups runs both programs on the same random pattern. QuickLife runs on its unbounded plane, where it is
// fastest: on a torus it joins the edges cell by cell, and takes many times as long.
func soups(w measure.Workspace, rounds int) {
	file := w.Path("soup.rle")
	soup := bytes.Replace(randomSoup(), fmt.Appendf(nil, ":T%d,%[1]d", side), nil, 1)
	measure.Must(os.WriteFile(file, soup, 0o666))
	ours := func(cores int, args ...string) measure.Command {
		common := []string{"life", "run", file, "--json", "--size", fmt.Sprint(side), "--generations", generations}
		return w.Ludoprobe(cores, append(common, args...)...)
	}
	names := []string{"QuickLife"}
	quickLife := []string{"bgolly", "-a", "QuickLife", "-m", generations, "-i", generations, file}
	commands := []measure.Command{{Args: quickLife}}
	for _, kernel := range slices.DeleteFunc(life.Kernels(), func(name string) bool { return name == "plain" }) {
		names = append(names, kernel)
		commands = append(commands, ours(1, "--kernel", kernel))
	}
	names = append(names, "the fastest, on two cores")
	commands = append(commands, ours(2))
	runs := measure.Median(rounds, append(commands, ours(1, "--generations", "0"))...)

	table := render.NewTable("<4096 × 4096 soup, 1,000 generations", "Seconds", "Times QuickLife")
	for i, name := range names {
		if i > 1 && population(runs[i]) != population(runs[1]) {
			log.Fatalf("%s gave a different population", name)
		}
		seconds := runs[i].Time.Seconds()
		table.Add(name, render.Number(seconds, 3), render.Number(runs[0].Time.Seconds()/seconds, 1))
	}
	fmt.Println(table)
	fmt.Printf("Starting and reading the %.1f MB take %.3f s of Ludoprobe's time.\n",
		float64(len(soup))/1e6, runs[len(names)].Time.Seconds())

	got := population(ours(2, "--size", fmt.Sprint(2*side)).Run())
	want := quickLifePopulation(runs[0])
	if got != want {
		log.Fatalf("the soup ends with %d cells, and QuickLife's with %d", got, want)
	}
	fmt.Printf("On a torus large enough that nothing wraps around, it ends with QuickLife's %s cells.\n", render.Number(want, 0))
}

// randomSoup returns a torus with half of its cells alive, in RLE.
func randomSoup() []byte {
	grid, err := life.NewGrid(side, side, life.Conway)
	measure.Must(err)
	random := lab.Seed(1).Rand()
	row := make([]uint64, side/64)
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

// quickLifePopulation reads the last line, which looks like "1,000: 728,415".
func quickLifePopulation(run measure.Run) (cells int) {
	words := strings.Fields(strings.ReplaceAll(string(run.Stdout), ",", ""))
	_, err := fmt.Sscan(words[len(words)-1], &cells)
	measure.Must(err)
	return cells
}

// acorns shows that empty space costs almost nothing. An acorn settles after 5,206 generations, but its gliders
// fly on until they wrap around the torus and collide. In the last row they do so on the small torus alone,
// so that row compares more work as well as more area.
func acorns(w measure.Workspace, rounds int) {
	table := render.NewTable("<An acorn", "Generations", "Seconds", "On 16 times the area", "Times as long")
	rows := []struct{ side, generations int }{{side / 4, 5206}, {side, 5206}, {side, 15_000}, {side / 4, 20_000}}
	for _, row := range rows {
		on := func(side int) measure.Command {
			c := w.Ludoprobe(1, "life", "run", "-", "--generations", fmt.Sprint(row.generations), "--size", fmt.Sprint(side))
			c.Stdin = acorn
			return c
		}
		runs := measure.Median(rounds, on(row.side), on(4*row.side))
		small, large := runs[0].Time.Seconds(), runs[1].Time.Seconds()
		table.Add(render.Number(row.side, 0)+" a side", render.Number(row.generations, 0),
			render.Number(small, 3), render.Number(large, 3), render.Number(large/small, 2))
	}
	fmt.Println(table)
}
