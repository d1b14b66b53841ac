package life

import (
	"slices"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// FuzzParse checks that Parse returns an input error, or a pattern whose cells are within its bounds and survive
// stamping and writing.
func FuzzParse(f *testing.F) {
	for _, file := range gliders {
		f.Add([]byte(file))
		f.Add([]byte(gzipped(file)))
	}
	for file := range badFiles {
		f.Add([]byte(file))
	}
	f.Fuzz(checkParse)
}

func FuzzRLE(f *testing.F)       { fuzzFormat(f, "RLE", "x = 0, y = 0\n") }
func FuzzPlaintext(f *testing.F) { fuzzFormat(f, "plaintext", "!\n") }
func FuzzLife105(f *testing.F)   { fuzzFormat(f, "Life", "#Life 1.05\n") }
func FuzzMacrocell(f *testing.F) { fuzzFormat(f, "macrocell", "[M2]\n") }

// fuzzFormat fuzzes one reader, by starting every input with a fixed first line.
func fuzzFormat(f *testing.F, format, firstLine string) {
	for name, file := range gliders {
		if strings.HasPrefix(name, format) {
			f.Add(file)
		}
	}
	f.Fuzz(func(t *testing.T, rest string) { checkParse(t, []byte(firstLine+rest)) })
}

func checkParse(t *testing.T, file []byte) {
	p, err := Parse(file)
	switch {
	case err != nil && !fault.Is(err):
		t.Fatal(err)
	case err != nil:
		return
	case min(p.Width, p.Height) < 0 || max(p.Width, p.Height) > MaxSide:
		t.Fatalf("the pattern is %d × %d", p.Width, p.Height)
	case (p.Width+64)*(p.Height+64) > 1<<20:
		return // too slow to draw
	}
	stamped, set := newGrid(t, p.Width+2, p.Height+2, p.Rule, "auto"), newGrid(t, p.Width+2, p.Height+2, p.Rule, "auto")
	stamped.Stamp(p, 1, 1)
	for x, y := range p.Cells() {
		if x < 0 || y < 0 || x >= p.Width || y >= p.Height {
			t.Fatalf("cell (%d, %d) is outside %d × %d", x, y, p.Width, p.Height)
		}
		set.Set(1+x, 1+y, true)
	}
	if !slices.Equal(rowsOf(stamped), rowsOf(set)) {
		t.Fatal("stamping differs from setting each cell")
	}
	checkRoundTrip(t, stamped)
}
