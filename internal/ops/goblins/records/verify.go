package records

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/report"
)

// A Difference is a mismatch between the records and the replayed contest.
type Difference struct {
	File   string `json:"file"` // within the folder
	Detail string `json:"detail"`
}

type verifier struct {
	folder      op.Folder
	differences []Difference
}

// Verify plays a folder's contest again, and returns the outcome and how the records differ from it.
// It calls prepare for the options to play that contest with.
func Verify(
	ctx context.Context, folder op.Folder, prepare func(goblins.Contest) (goblins.Options, error),
) (report.Report, []Difference, error) {
	if err := requireMemory(folder); err != nil {
		return report.Report{}, nil, fault.InField("records", err)
	}
	m, err := readManifest(folder)
	if err == nil {
		err = checkManifest(folder, m)
	}
	if err != nil {
		return report.Report{}, nil, fault.InField("records", err)
	}
	options, err := prepare(m.Contest)
	if err != nil {
		return report.Report{}, nil, err
	}
	outcome, err := m.Run(ctx, options)
	if err != nil {
		return report.Report{}, nil, err
	}

	v := verifier{folder: folder, differences: []Difference{}}
	v.compareResults(m, outcome)
	v.compareStandings(m.Standings, outcome.Standings)
	v.compareCSV(standingsCSVName, standingsRows(outcome))
	v.compareCSV(gamesCSVName, gameRows(outcome))
	for _, name := range []string{reportName, standingsTextName} {
		if data, found := v.read(name); found && checksum(data) != m.Checksums[name] {
			v.addDifference(name, "it has been changed since it was written")
		}
	}
	for _, round := range outcome.Rounds {
		for game := range round.Results {
			if err := ctx.Err(); err != nil {
				return report.Report{}, nil, err
			}
			v.compareReplay(replayName(round.World.Name, game), outcome.Game(round, game))
		}
	}
	replays, _ := fs.ReadDir(folder.FS, replaysFolder) // if this fails, each replay was already reported as unreadable
	expected := m.fileNames()
	for _, entry := range replays {
		name := replaysFolder + "/" + entry.Name()
		if replayNamePattern.MatchString(entry.Name()) && !expected[name] {
			v.addDifference(name, "the contest has no such game")
		}
	}
	return report.Report{Outcome: outcome}, v.differences, nil
}

// checkManifest validates the contest. Its errors name keys of the file, and not inputs of the operation.
func checkManifest(folder op.Folder, m manifest) error {
	err := m.Check()
	for _, f := range fault.All(err) {
		f.Mentions = nil
	}
	return fault.InFile(pathIn(folder, manifestName), err)
}

func (v *verifier) addDifference(file, format string, args ...any) {
	v.differences = append(v.differences, Difference{file, fmt.Sprintf(format, args...)})
}

func (v *verifier) read(name string) (data []byte, found bool) {
	data, err := readRecord(v.folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		v.addDifference(name, "it is missing")
	} else if err != nil {
		v.addDifference(name, "it cannot be read: %v", err)
	}
	return data, err == nil
}

func (v *verifier) compareResults(m manifest, outcome *goblins.Outcome) {
	if m.GamesPlayed != outcome.Games || len(m.Results) != len(outcome.Rounds) {
		v.addDifference(manifestName, "it has %d games in %d worlds; playing again gives %d in %d",
			m.GamesPlayed, len(m.Results), outcome.Games, len(outcome.Rounds))
	}
	for _, round := range outcome.Rounds {
		world := round.World.Name
		recorded := m.Results[world]
		if len(recorded) != len(round.Results) {
			v.addDifference(manifestName, "it has results of %d games in the %s world, not %d",
				len(recorded), world, len(round.Results))
			continue
		}
		for game, results := range round.Results {
			if len(recorded[game]) != len(results) {
				v.addDifference(manifestName, "%s game %d has %d results, not %d",
					world, game+1, len(recorded[game]), len(results))
			} else if tribe := firstDifference(recorded[game], results); tribe >= 0 {
				v.addDifference(manifestName, "%s game %d: tribe %s has %v; playing again gives %v",
					world, game+1, fault.Quote(outcome.Contest.Entries[tribe].Name), recorded[game][tribe], results[tribe])
			}
		}
	}
}

func (v *verifier) compareStandings(recorded, played []goblins.Standing) {
	if place := firstDifference(recorded, played); place >= len(played) {
		v.addDifference(manifestName, "the standings have %d tribes, not %d", len(recorded), len(played))
	} else if place >= 0 {
		s := played[place]
		v.addDifference(manifestName, "the standings differ at place %d, where playing again gives tribe %s with %v",
			place+1, fault.Quote(s.Name), s.Total)
	}
}

func (v *verifier) compareCSV(name string, rows iter.Seq[[]any]) {
	data, found := v.read(name)
	lines := func(text []byte) []string {
		return strings.Split(strings.TrimSuffix(strings.TrimPrefix(string(text), sheet.ByteOrderMark), "\n"), "\n")
	}
	recorded := lines(data)
	wantLines := lines(csvFile(rows, sheet.CSV))
	switch line := firstDifference(recorded, wantLines); {
	case !found || line < 0:
	case slices.Equal(recorded, lines(csvFile(rows, firstReleaseCSV))):
	case line < len(wantLines):
		v.addDifference(name, "line %d differs; playing again gives %s", line+1, wantLines[line])
	default:
		v.addDifference(name, "it should end at line %d", line)
	}
}

var firstReleaseFormula = regexp.MustCompile(`^'*\s*[=+\-@]|^'*[\t\r]`)

// firstReleaseCSV encodes rows as the first release did, which escaped fewer names. It is only for comparing.
func firstReleaseCSV(rows [][]any) []byte {
	var text bytes.Buffer
	out := csv.NewWriter(&text)
	for _, row := range rows {
		var record []string
		for _, cell := range row {
			field, isText := cell.(string)
			if !isText {
				field = string(bytes.TrimSpace(sheet.CSV([][]any{{cell}})))
			} else if firstReleaseFormula.MatchString(field) {
				field = "'" + field
			}
			record = append(record, field)
		}
		_ = out.Write(record) // writing to a buffer cannot fail
	}
	out.Flush()
	return text.Bytes()
}

func (v *verifier) compareReplay(name string, want goblins.Game) {
	data, found := v.read(name)
	if !found {
		return
	}
	game, err := replay.Read(op.File{Data: data})
	switch tribe := firstDifference(game.Tribes, want.Tribes); {
	case err != nil:
		v.addDifference(name, "it is not a valid game file: %s", strings.ReplaceAll(err.Error(), "\n", "; "))
	case tribe >= 0 && tribe < len(want.Tribes):
		v.addDifference(name, "tribe %s differs from the contest's", fault.Quote(want.Tribes[tribe].Name))
	case !reflect.DeepEqual(game, want):
		v.addDifference(name, "the contest's game has %d tribes on %d × %d cells, for %d weeks",
			len(want.Tribes), want.Width, want.Height, want.Weeks)
	}
}

// firstDifference returns the first index at which two lists differ or one ends early, or -1 if they are equal.
func firstDifference[T any](a, b []T) int {
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || !reflect.DeepEqual(a[i], b[i]) {
			return i
		}
	}
	return -1
}
