package life

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// gliders has the same glider in every format and variation.
var gliders = map[string]string{
	"RLE":                    "#N Glider\n#C x = 9\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
	"RLE, no header":         "bo$2bo$3o!",
	"RLE, extended":          "#CXRLE Pos=-7,9 Gen=12\nx=3,y=3,rule=s23/b3\n.A$2.A$3A!",
	"RLE, XLife's comments":  "#P 5 5\n#R -1 -1\n#r 23/3\nx = 3, y = 3\nbo$2bo$3o!",
	"RLE, loosely typed":     "\n  X = 3 , Y = 3 , Rule = Life\n b o $ 2\nb o $\n\n#C half way\n3 o !",
	"RLE, overrun":           "x = 1, y = 1\nbo$2bo$3o!",
	"RLE, no end mark":       "x = 3, y = 3\nbo$2bo$3o\n",
	"RLE, then prose":        "x = 3, y = 3\nbo$2bo$3o! Found in 1969.\nIt moves.",
	"RLE, then another":      "x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 2, rule = B2/S\n2o$2o!",
	"RLE, marked cells":      "x = 3, y = 3\nbx$2by$\nx2p!",
	"RLE, marked, no header": "bx$2bx$3y!",
	"RLE, starts with x":     "x = 3, y = 3\nb\nx$2bo$3o!",
	"RLE, last comma":        "x = 3, y = 3, rule = B3/S23,\nbo$2bo$3o!",
	"RLE, other keys":        "x = 3, y = 3, h = 1, rule = B3 / S23, max = 70000\nbo$2bo$3o!",
	"RLE, a remark":          "x = 3, y = 3, rule = 3/S23 glider\nbo$2bo$3o!",
	"RLE, half a header":     "x = 3\nrule = B3/23:P0,0\nbo$2bo$3o!",
	"RLE, negative sides":    "x = -1, y = -1\nbo$2bo$3o!",
	"MCell":                  "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Glider\n#L .A$2.A$\n#L 3A\n",
	"dblife":                 "! Glider\n2k2h@!\n.O\n2.O\n3O\n",
	"plaintext, crosses":     ".X\n..X\nXXX",
	"plaintext":              "!Name: Glider\n!\n.O.\n..O\nOOO\n",
	"plaintext, bare":        ".*\n..*\n***",
	"plaintext, spaces":      "!\n O\n  O\nOOO\n",
	"plaintext, and another": "!Name: Glider\n.O\n..O\nOOO\n!Name: Block\nOO\nOO\n",
	"Life 1.05":              "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n***\n\x1a",
	"Life 1.05, blocks":      "#Life 1.05\n#R 23/3\n#P 100 -3\n***\n#P 101 -5\n*\n\n.*\n",
	"Life 1.05, and another": "#Life 1.05\n#P\n.*\n..*\n***\n#Life 1.05\n#R 23/36\n#P 9 9\n**\n",
	"Life 1.06":              "#Life 1.06\n0 -1\n1 0\n-1 1\n0\t1\n+1 1\n0 -1\n",
	"Life 1.06, far away":    "900000001 0\n900000002 1\n900000000 2\n900000001 2\n900000002 2\n",
	"macrocell":              "[M2] (golly 3.3)\n#R B3/S23\n#G 0\n$$$$$$$.......*$\n$......**$\n*$*$\n4 1 0 2 3\n5 0 0 0 4\n",
	"macrocell, by cells":    "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 5 0 0\n4 0 0 6 0\n",
	"macrocell, and another": "[M2]\n.*$..*$***$\n[M2]\n**$**$\n",
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text)) // a buffer does not fail
	_ = w.Close()
	return packed.String()
}

// drawPattern returns a pattern's rows, with "/" between them.
func drawPattern(p *Pattern) string {
	rows := make([][]byte, p.Height)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte("."), p.Width)
	}
	for x, y := range p.Cells() {
		rows[y][x] = 'O'
	}
	return string(bytes.Join(rows, []byte("/")))
}

func TestEveryFormatAndEncodingParses(t *testing.T) {
	for name, text := range gliders {
		for how, file := range map[string]string{
			"LF": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
			"BOM": "\ufeff" + text, "gzip": gzipped(text),
		} {
			p, err := Parse([]byte(file))
			if err != nil {
				t.Errorf("%s with %s: %v", name, how, err)
			} else if got := drawPattern(p); got != ".O./..O/OOO" || p.Rule != Conway {
				t.Errorf("%s with %s is %s under %s", name, how, got, p.Rule)
			}
		}
	}
}

func TestRulesAndSpaceAreKept(t *testing.T) {
	for file, want := range map[string]string{
		"x = 3, y = 2, rule = B36/S23:T20,10\nbo!":         "B36/S23 20 10 .O./...",
		"x = 1, y = 1, rule = S23/B36:t9\no2$o!":           "B36/S23 9 9 O/./O",
		"x = 0, y = 0, rule = B2/S\n!":                     "B2/S 0 0 ",
		"#Life 1.05\n#R 125/36\n*":                         "B36/S125 0 0 O",
		"#Life 1.05\n#R B234\n*":                           "B234/S 0 0 O",
		"[M2]\n#R b38s238\n*$":                             "B38/S238 0 0 O",
		"x = 1, y = 1, rule = S23\no!":                     "B/S23 0 0 O",
		"x = 1, y = 1, rule = B36/23\no!":                  "B36/S23 0 0 O",
		"x = 1, y = 1, rule = 23/B36\no!":                  "B36/S23 0 0 O",
		"x = 1, y = 1, rule S23/36\no!":                    "B36/S23 0 0 O",
		"x=1,y=1,rule=B3/S23:T20+0,10,gen=5\no!":           "B3/S23 20 10 O",
		"#MCell\n#RULE 23/36\n#BOARD 20x10\n#WRAP 1\n#L A": "B36/S23 20 10 O",
		"O\n\nO": "B3/S23 0 0 O/./O",
	} {
		if p, err := Parse([]byte(file)); err != nil {
			t.Errorf("%q: %v", file, err)
		} else if got := fmt.Sprint(p.Rule, p.TorusWidth, p.TorusHeight, " ", drawPattern(p)); got != want {
			t.Errorf("%q is %q, want %q", file, got, want)
		}
	}
}

func TestParseCellsIgnoresAnUnsupportedRule(t *testing.T) {
	for file, torusWidth := range map[string]int{
		"x = 1, y = 1, rule = LifeHistory\no!":  0,
		"x = 1, y = 1, rule = B0/S8:T20,10\no!": 20,
		"x = 1, y = 1, rule = B3/S23:T0,10\no!": 0,
		"#Life 1.05\n#R 345/2/4\n*":             0,
		"[M2]\n#R B2-a/S12\n*$":                 0,
	} {
		if p, err := ParseCells([]byte(file)); err != nil || drawPattern(p) != "O" || p.TorusWidth != torusWidth {
			t.Errorf("%q gave %+v and %v", file, p, err)
		}
	}
}

func TestMarginIsTheDistanceToTheNearestEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := lab.Seed(rapid.Uint64().Draw(t, "seed")).Rand()
		g := newGrid(t, 1+r.IntN(300), 1+r.IntN(300), Conway, "auto")
		want := 64
		for range r.IntN(3) {
			x, y := r.IntN(g.width), r.IntN(g.height)
			g.Set(x, y, true)
			want = min(want, x, y, g.width-1-x, g.height-1-y)
		}
		if got := g.Margin(); got != want {
			t.Fatalf("the margin is %d, want %d", got, want)
		}
	})
}

// fullSquare is a macrocell file of 1<<level live cells a side.
func fullSquare(level int) string {
	file := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for l := 4; l <= level; l++ {
		file += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", l, l-3)
	}
	return file
}

var badFiles = map[string]string{
	"":                                 "f: the file holds no pattern",
	"#MCell\n#GAME Generations\n#L A":  "f:2: the game \"Generations\" is an MCell family",
	"#MCell\n#BOARD 9x9\n#L A":         "is a bounded plane",
	"x = 1, y = 1\nxA!":                `f:2: "x" is not a cell`,
	"PK\x03\x04":                       "f: this is a zip archive",
	gzipped("bo$2bo$3o!")[:20]:         "f: the gzip file is damaged or cut short",
	"x = 3, y = 3\nbo$2bo$":            "f:2: the pattern stops before its last row is done",
	"A glider\nx = 3, y = 3\nbo!":      `f:1: "A glider" starts no pattern`,
	"#C\nx = 3, rul = 23/36\no!":       `f:2: the header is "x = 3, rul = 23/36"`,
	"x = 3, y = 3\nbo$\n2bB$3o!":       `f:3: "B" is not a cell of a two-state pattern`,
	"x = 3, y = 3\nbo$2bo":             "f:2: the pattern stops before its last row",
	"x = 3, y = 3\nbo$2bo$3":           "f:2: the pattern stops before its last row",
	"x = 99999999999999999999, y = 1":  "f:1: the pattern is at least",
	"99999999999999999999o!":           "f:1: a run is longer than 65536 cells",
	"o65536$\no!":                      "f:2: the pattern is at least 1 × 65537 cells",
	"65536o65536o!":                    "f:1: the pattern is at least 131072 × 1 cells",
	"x=1,y=1,rule=B03/S23\no!":         "f:1: rule B03/S23 has B0",
	"x=1,y=1,rule=B39/S23\no!":         `"B39/S23" is not well formed`,
	"x=1,y=1,rule=B2/S34H\no!":         "is a hexagonal rule",
	"x=1,y=1,rule=B2/S013V\no!":        "is a von Neumann rule",
	"x=1,y=1,rule=B2-a/S12\no!":        "is a non-totalistic rule",
	"x=1,y=1,rule=B2/S/C3\no!":         "is a Generations rule",
	"x=1,y=1,rule=R5,C0,M1,S3..5\no!":  "is a Larger than Life rule",
	"x=1,y=1,rule=WireWorld\no!":       `"WireWorld" is a named rule`,
	"x=1,y=1,rule=B3/S23:P30,20\no!":   "is a bounded plane",
	"x=1,y=1,rule=B3/S23:K40*,20\no!":  "is a Klein bottle",
	"x=1,y=1,rule=B3/S23:T30+7,20\no!": "is a shifted torus",
	"x=1,y=1,rule=B3/S23:T0,20\no!":    "is an endless tube",
	"x=1,y=1,rule=B3/S23:T70000,2\no!": `the torus "T70000,2" is too large`,
	"!Name: x\n.O\n.Ø":                 `f:3: "Ø" is not a cell`,
	"#Life 1.06\n0 0\n1 2 3":           `f:3: the place is "1 2 3"`,
	"#Life 1.06\n0 0\n999999999 0":     "f:3: the pattern is at least 1000000000 × 1 cells",
	"#Life 1.05\n#P 0 0\n*\n#P 1":      `f:4: the place is "1"`,
	"[M2]\n*********$":                 "f:2: the square \"*********$\" is larger than 8 × 8",
	"[M2]\n*$\n4 1 2 0 0":              "f:3: there is no square 2 before this line",
	"[M2]\n*$\n5 1 0 0 0":              "f:3: square 1 has level 3, and cannot be a quarter at level 5",
	"[M2]\n1 0 2 0 0":                  "f:2: a cell has state 2",
	"[M2]\n500 0 0 0 0":                "f:2: the square is 2^500 cells wide",
	fullSquare(40):                     "f:16: the pattern is at least 131072 × 131072 cells",
}

func TestBadFilesGiveSpecificErrors(t *testing.T) {
	for file, want := range badFiles {
		if _, err := Parse([]byte(file)); !fault.Is(err) || !strings.Contains(fault.InFile("f", err).Error(), want) {
			t.Errorf("%q gave %v, want %s", file, err, want)
		}
	}
}

func TestHugePatternsAreNotExpanded(t *testing.T) {
	for _, file := range []string{fullSquare(16), strings.Repeat("65536o60$", 1092) + "15$o!", "0 0\n65535 65535"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p, err := Parse([]byte(file))
		runtime.ReadMemStats(&after)
		taken := after.TotalAlloc - before.TotalAlloc
		if err != nil || p.Width != MaxSide || p.Height != MaxSide || taken > 1<<20 {
			t.Errorf("%.20q gave %+v and %v, in %d bytes", file, p, err, taken)
		}
	}
}

func TestUnpackingStopsAtItsLimit(t *testing.T) {
	const most = 1 << 20
	if text, err := gunzip([]byte(gzipped(strings.Repeat("b", most))), most); err != nil || len(text) != most {
		t.Errorf("a file at the limit gave %d bytes and %v", len(text), err)
	}
	if _, err := gunzip([]byte(gzipped(strings.Repeat("b", most+1))), most); !fault.Is(err) {
		t.Errorf("a file over the limit gave %v", err)
	}
}

func rleOf(t rapid.TB, g *Grid) []byte {
	var file bytes.Buffer
	if err := g.WriteRLE(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// checkRoundTrip fails unless writing the grid and reading it again changes nothing.
func checkRoundTrip(t rapid.TB, g *Grid) {
	p, err := Parse(rleOf(t, g))
	if err != nil {
		t.Fatal(err)
	}
	again := newGrid(t, p.TorusWidth, p.TorusHeight, p.Rule, "auto")
	again.Stamp(p, 0, 0)
	if !slices.Equal(rowsOf(again), rowsOf(g)) || p.Rule != g.rule || p.Width != g.width || p.Height != g.height {
		t.Fatalf("wrote\n%s\nand read\n%s", rleOf(t, g), rleOf(t, again))
	}
}

func TestRLEKeepsEveryCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := lab.Seed(rapid.Uint64().Draw(t, "seed")).Rand()
		g := newGrid(t, 1+r.IntN(700), 1+r.IntN(40), randomRule(r), "auto")
		alive, meanRun := false, 1+r.IntN(1<<r.IntN(10))
		for cell := range g.width * g.height {
			alive = alive != (r.IntN(meanRun) == 0)
			g.Set(cell%g.width, cell/g.width, alive)
		}
		checkRoundTrip(t, g)
	})
}
