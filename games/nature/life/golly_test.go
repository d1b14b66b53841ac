package life

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

// gollyPatterns is where Debian's golly package has them.
const gollyPatterns = "/usr/share/golly/Patterns"

var everyPattern = flag.Bool("every-pattern", false, "play the largest of Golly's patterns too")

var gollyReport = regexp.MustCompile(`(?m)^(\d+): (\d+)$`)

// compareWithGolly fails unless the grid has the populations that bgolly reports for the file.
func compareWithGolly(t *testing.T, g *Grid, file string, generations int, options ...string) {
	t.Helper()
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("bgolly is not installed; it comes with Debian's golly package")
	}
	output, err := exec.Command("bgolly", append(options, "-m", strconv.Itoa(generations), file)...).Output()
	reports := gollyReport.FindAllStringSubmatch(strings.ReplaceAll(string(output), ",", ""), -1)
	if err != nil || len(reports) < 2 {
		t.Fatalf("bgolly %s: %v\n%s", file, err, output)
	}
	played := 0
	for _, report := range reports {
		for generation, _ := strconv.Atoi(report[1]); played < generation; played++ {
			g.Step(2)
		}
		if got := strconv.Itoa(g.Population()); got != report[2] {
			t.Fatalf("generation %d has %s cells, and bgolly's has %s", played, got, report[2])
		}
	}
}

func TestSoupsMatchGolly(t *testing.T) {
	for i, soup := range []struct {
		width, height int
		rule          string
	}{
		{64, 64, "B3/S23"}, {5, 7, "B3/S23"}, {63, 65, "B3/S23"}, {100, 37, "B3/S23"},
		{512, 96, "B3/S23"}, {513, 33, "B3/S23"},
		{1100, 70, "B3/S23"}, {129, 127, "B36/S23"}, {200, 90, "B3678/S34678"}, {77, 31, "B2/S"}, {90, 45, "B1357/S02468"},
	} {
		t.Run(fmt.Sprint(soup), func(t *testing.T) {
			rule, err := ParseRule(soup.rule)
			if err != nil {
				t.Fatal(err)
			}
			g := fillWithSoup(newGrid(t, soup.width, soup.height, rule, "auto"), lab.Seed(i))
			file := filepath.Join(t.TempDir(), "soup.rle")
			if err := os.WriteFile(file, rleOf(t, g), 0o666); err != nil {
				t.Fatal(err)
			}
			compareWithGolly(t, g, file, 150)
		})
	}
}

func TestGollysPatternsMatchGolly(t *testing.T) {
	if _, err := os.Stat(gollyPatterns); err != nil {
		t.Skip("Golly's patterns are not installed; they come with Debian's golly package")
	}
	readable := regexp.MustCompile(`\.(rle|lif|mcl?)(\.gz)?$`)
	err := filepath.WalkDir(gollyPatterns, func(path string, _ fs.DirEntry, err error) error {
		if readable.MatchString(path) {
			t.Run(filepath.Base(path), func(t *testing.T) { t.Parallel(); checkGollyPattern(t, path) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

var unsupportedPattern = regexp.MustCompile(`is an? .*; only .* played|has B0|the most is 65536 a side`)

func checkGollyPattern(t *testing.T, path string) {
	const generations = 32
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Parse(file)
	if err != nil {
		if !unsupportedPattern.MatchString(err.Error()) {
			t.Fatal(err)
		}
		return
	}
	if p.Width*p.Height > 1<<26 && !*everyPattern {
		t.Skip("it takes seconds; give -every-pattern")
	}
	// With this margin nothing can wrap round, so the torus behaves like Golly's unbounded plane.
	width, height := p.Width+2*generations+2, p.Height+2*generations+2
	if p.TorusWidth > 0 {
		width, height = p.TorusWidth, p.TorusHeight
	}
	g := newGrid(t, width, height, p.Rule, "auto")
	g.Stamp(p, 0, 0)
	options := []string{"-i", strconv.Itoa(generations)}
	if strings.Contains(path, ".mc") {
		options = append(options, "-h")
	}
	compareWithGolly(t, g, path, generations, options...)
}
