package main

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"os"
	"strings"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
)

type limitCase struct {
	command  string
	endless  bool // it would run for hours, so it is interrupted early
	prepares bool // the next command reads what it writes, so it runs only once
}

const (
	twelveRolls = "5d100000 6d100000 7d100000 8d100000 9d100000 10d100000 " +
		"11d100000 12d100000 13d100000 14d100000 15d100000 16d100000"
	millionPoints = "sweep retreat --vary count=1..1000000"
	millionCells  = "sweep retreat --vary count=1..1000 --vary ai_count=1..1000"
	moddedShip    = "--class M2 --race xenon --max-marines 100 --decks 20"
	fullMap       = "run nature --set founders=1 --set trees=0 --set ticks=10"
)

var cases = []limitCase{
	{command: "dice 9d100000 --json"},
	{command: "dice 10d100000 --out d.xlsx"},
	{command: "dice 16d100000"},
	{command: "dice 16d100000 --all"},
	{command: "dice 16d100000 --out d.xlsx"},
	{command: "dice 16d100000 --out d.csv"},
	{command: "dice 16d100000 --out d.svg"},
	{command: "dice 20d100000"},
	{command: "dice 1000d1000kh500"},
	{command: "dice d100000*1000+d1000"},
	{command: "dice 8d100000+8d100000"},
	{command: "dice " + strings.Repeat("max(12d100000,", 30) + "1" + strings.Repeat(")", 30)},
	{command: "dice --out d.png " + twelveRolls},
	{command: "dice --all " + twelveRolls},

	{command: millionPoints},
	{command: millionPoints + " --json"},
	{command: millionPoints + " --out s.xlsx"},
	{command: millionPoints + " --out s.csv"},
	{command: millionPoints + " --out s.png"},
	{command: millionPoints + " --sample --runs 2 --out s.svg"},
	{command: millionCells + " --out s.png"},
	{command: millionCells + " --out s.svg"},
	{command: "sweep retreat --vary count --vary ai_count --vary stats --vary creature --points 1000000"},
	{command: "sweep catan --vary wood --vary ore --points 1000000 --workers 4096", endless: true},
	{command: "sweep boarding --vary marines --vary skill --vary enemy_skill=0..400 --workers 4096", endless: true},
	{command: "run retreat --runs 100000000000 --workers 4096", endless: true},
	{command: "run goblins --runs 100000000 --workers 4096", endless: true},
	{command: "compare catan --against wood=0.2751 --sample --runs 100000000000 --workers 4096", endless: true},
	{command: "tune catan --vary wood --minimize variance --budget 100000000000 --workers 4096", endless: true},
	{command: "matchup retreat --between creature,ai_creature --sample --runs 1000000000", endless: true},
	{command: fullMap + " --set size=2048"},
	{command: fullMap + " --set size=1500", endless: true},
	{command: "run nature --set size=2048 --set ticks=1000000 --runs 64 --workers 4096", endless: true},
	{command: "solve greedy.star"},
	{command: "run greedy.star"},
	{command: "solve walk.star --insist"},
	{command: "run series.star --runs 100 --out s.svg"},
	{command: "run long.star --bots mcts:1000000 --workers 4096", endless: true},
	{command: "publish series.star --vary faces=1..5000 --runs 2 --out p.html", endless: true},
	{command: "publish retreat --vary count=1..100 --vary ai_count=1..50 --out p.html"},
	{command: "check catan --expect variance=0..1000 --min-runs 1000000000 --runs 1000000000 --workers 4096", endless: true},

	{command: "goblins play square.json --out g.gif"},
	{command: "goblins play tall.json --out g.png"},
	{command: "goblins play tall.json --kernel plain --week 2"},
	{command: "goblins play crowded.json"},
	{command: "goblins check 1000.csv --json"},
	{command: "goblins watch 1000.csv --world large --every 1 --out g.gif"},
	{command: "goblins tournament 1000.csv --games 10000 --workers 4096", endless: true},
	{command: "goblins tournament 1000.csv --games 20000 --out many"},
	{command: "goblins tournament --games 100000000"},
	{command: "goblins tournament 2.csv --games 20000 --worlds small --out records", prepares: true},
	{command: "goblins verify records"},
	{command: "goblins advise 999.csv --budget 1000000000 --workers 4096", endless: true},
	{command: "goblins meta 999.csv --rounds 1000 --budget 1000000 --workers 4096", endless: true},

	{command: "catan generate --map extended --workers 4096"},
	{command: "catan generate --map 500.json --objective draft --no-house-rules --workers 4096", endless: true},
	{command: "catan generate --map 500.json --objective wins --players 6 --no-house-rules --workers 4096", endless: true},
	{command: "catan study --boards 10000 --workers 4096", endless: true},
	{command: "catan play C1-3KN78-TEAWZ-7KE00-P2QKC-05ZTNY --games 1000000000 --workers 4096", endless: true},
	{command: "catan play C1-3KN78-TEAWZ-7KE00-P2QKC-05ZTNY --bots random --game 0 --out game.gif"},
	{command: "catan survey --map 500.json --measure draft --boards 2000000000", endless: true},
	{command: "catan survey --boards 2000000000 --measure draft --workers 4096", endless: true},
	{command: "boarding raid " + moddedShip + " --marines 25x70,25x80,25x90,26x100"},
	{command: "boarding plan " + moddedShip + " --marines 5000x90,5000x100"},
	{command: "boarding deck --attack 1000000 --defence 1000000 --json"},
	{command: "retreat --army 1000000dragons --against 1000000dragons --difficulty genius"},
	{command: "bugs train --generations 1000000 --workers 4096", endless: true},

	{command: "life run small.rle --size 65536x65536 --out l.gif"},
	{command: "life run full.mc --size 65536x65536 --generations 2 --out l.gif"},
	{command: "life run full.mc --size 65536x65536 --generations 0 --out l.rle"},
	{command: "life run scattered.rle --size 65536x65536 --generations 2 --out l.png"},
	{command: "life run scattered.rle.gz --size 65536x65536 --generations 0"},
	{command: "life run squares.mc --generations 2"},

	{command: "nature run --size 16384x16384"},
	{command: "nature run --size 16384x16384 --set founders=0 --until 2 --db bare.db --out n.png", prepares: true},
	{command: "nature run --until 3 --db bare.db"},
	{command: "nature run --size 4096x4096 --until 120 --out n.png"},
	{command: "nature run --size 4096x4096 --until 120 --db large.db"},
	{command: "nature run --size 3000x3000 --until 100 --db grown.db", prepares: true},
	{command: "nature export --db grown.db"},
	{command: "nature grow --db grown.db --add-cell"},
	{command: "nature add food-web --db grown.db"},
	{command: "nature run --species food-web --size 4096x4096 --until 120 --out n.png"},
	{command: "nature run --size 2048x2048 --until 90 --appetites"},
	{command: "nature run --maps a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p --size 2048x2048 --until 1 --out n.png"},
}

// inputs writes the files that the commands name.
var inputs = map[string]func(*bufio.Writer){
	"2.csv":       func(w *bufio.Writer) { writeEntries(w, 2) },
	"999.csv":     func(w *bufio.Writer) { writeEntries(w, 999) },
	"1000.csv":    func(w *bufio.Writer) { writeEntries(w, 1000) },
	"square.json": func(w *bufio.Writer) { writeGame(w, 2000, 2000) },
	"tall.json":   func(w *bufio.Writer) { writeGame(w, 61, 65536) },
	"500.json":    writeLargestIsland,
	"small.rle":   func(w *bufio.Writer) { printf(w, "b2o$2o$bo!") },
	// Every cell of the largest torus is alive.
	"full.mc": func(w *bufio.Writer) {
		printf(w, "[M2]\n%s\n", strings.Repeat("********$", 8))
		for level := 4; level <= 16; level++ {
			printf(w, "%d %d %[2]d %[2]d %[2]d\n", level, level-3)
		}
	},
	// The most squares that a macrocell file may have.
	"squares.mc": func(w *bufio.Writer) {
		printf(w, "[M2]\n")
		for range 1 << 24 {
			printf(w, ".*.*$.**.$\n")
		}
	},
	"scattered.rle":    writeScattered,
	"scattered.rle.gz": writeGzippedScattered,
	// The largest game file, with far too many tribes.
	"crowded.json": func(w *bufio.Writer) { printf(w, `{"tribes": [%s{}]}`, strings.Repeat("{},", 5_000_000)) },
	"greedy.star": func(w *bufio.Writer) {
		printf(w, "def start(p):\n    return len([[0] * 10000000 for i in range(1000)])\n\n")
		printf(w, "def step(p, state):\n    return finish(n = state)\n")
	},
	"walk.star":   func(w *bufio.Writer) { printf(w, "%s", walkScript) },
	"series.star": func(w *bufio.Writer) { printf(w, "%s", seriesScript) },
	"long.star":   func(w *bufio.Writer) { printf(w, "%s", longScript) },
}

// walkScript has infinitely many states.
const walkScript = `
def start(p): return (0, 0)
def step(p, state):
    x, y = state
    face = roll(die(5))
    return finish(x = x) if face == 5 else ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))[face - 1]
`

// seriesScript records the most points that a time series may have.
const seriesScript = `
params = {"faces": integer(5000, 1, 5000)}
def start(p): return 1
def step(p, day):
    record(day, gems = roll(die(p.faces)))
    return finish(days = day) if day == 100000 else day + 1
`

// longScript has so many moves that the search bot's tree grows with every simulation.
const longScript = `
def start(p): return (0, 0)
def step(p, state):
    turn, total = state
    total = (total * 31 + choose(range(100), maximize = "total")) % 1000003
    return finish(total = total) if turn == 20 else (turn + 1, total)
`

// printf ignores errors, which Flush reports.
func printf(w *bufio.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

func writeInputs(workspace measure.Workspace, args []string) {
	for _, name := range args {
		if write := inputs[name]; write != nil {
			file, err := os.Create(workspace.Path(name))
			measure.Must(err)
			w := bufio.NewWriter(file)
			write(w)
			measure.Must(w.Flush())
			measure.Must(file.Close())
		}
	}
}

func writeEntries(w *bufio.Writer, tribes int) {
	printf(w, "name,tech,exp,eco,switch_week,new_tech,new_exp,new_eco\n")
	for i := range tribes {
		printf(w, "T%d,%d,%d,30,%d,30,30,40\n", i, i%30, 30+i%7, i+1)
	}
}

func writeGame(w *bufio.Writer, width, height int) {
	var tribes []string
	for i := range 1000 {
		tribes = append(tribes, fmt.Sprintf(`{"name": "T%d", "x": %d, "y": %d, "tech": 0, "exp": 50, "eco": 50, `+
			`"switch_week": 100, "new_tech": 30, "new_exp": 30, "new_eco": 40}`, i, i*7%width, i*977%height))
	}
	printf(w, `{"width": %d, "height": %d, "weeks": 100, "tribes": [%s]}`, width, height, strings.Join(tribes, ",\n"))
}

func writeLargestIsland(w *bufio.Writer) {
	row := strings.Repeat("# ", 25)
	rows := strings.Repeat(fmt.Sprintf(`, "%s", " %[1]s"`, row), 10)[1:]
	numbers := strings.Repeat(",2,3,4,5,6,8,9,10,11,12", 50)[1:]
	printf(w, `{"rows": [%s], "numbers": [%s], "players": 20, `, rows, numbers)
	printf(w, `"tiles": {"wood": 100, "sheep": 100, "wheat": 100, "brick": 100, "ore": 100}}`)
}

// writeScattered writes nearly the most groups of cells that a Life file may have.
func writeScattered(w *bufio.Writer) {
	row := strings.Repeat("o64b", 1000)
	printf(w, "x = 65000, y = 65000\n")
	for range 65000 {
		printf(w, "%s$\n", row)
	}
}

// writeGzippedScattered pads the same pattern to nearly the largest unpacked size.
func writeGzippedScattered(w *bufio.Writer) {
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
	text := bufio.NewWriter(packed)
	comment := "#C " + strings.Repeat("x", 1000)
	for range 270_000 {
		printf(text, "%s\n", comment)
	}
	writeScattered(text)
	measure.Must(text.Flush())
	measure.Must(packed.Close())
}
