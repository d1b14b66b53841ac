package records

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/report"
)

// A Difference is a place where the records are not what playing again gives.
type Difference struct {
	File   string `json:"file"` // within the folder
	Detail string `json:"detail"`
}

type verifier struct {
	folder      op.Folder
	differences []Difference
}

// Verify plays a folder's contest again, and returns what came of it and how the records differ from that.
func Verify(ctx context.Context, folder op.Folder, options goblins.Options) (report.Report, []Difference, error) {
	m, err := readManifest(folder)
	if err == nil {
		err = fault.InFile(pathIn(folder, manifestName), m.Check())
	}
	if err != nil {
		return report.Report{}, nil, err
	}
	outcome, err := m.Run(ctx, options)
	if err != nil {
		return report.Report{}, nil, err
	}

	v := verifier{folder: folder, differences: []Difference{}}
	v.results(m, outcome)
	v.standings(m.Standings, outcome.Standings)
	v.table(standingsName, standingsTable(outcome))
	v.table(gamesName, gamesTable(outcome))
	for _, name := range []string{reportName, postName} {
		if data, found := v.read(name); found && checksum(data) != m.Checksums[name] {
			v.differf(name, "it has been changed since it was written")
		}
	}
	for _, round := range outcome.Rounds {
		for game := range round.Results {
			v.replay(replayName(round.World.Name, game), outcome.Game(round, game))
		}
	}
	replays, _ := fs.ReadDir(folder.FS, replaysName) // if it cannot be read, each replay has said so
	accounted := m.names()
	for _, entry := range replays {
		if name := replaysName + "/" + entry.Name(); replayLike.MatchString(entry.Name()) && !accounted[name] {
			v.differf(name, "the contest has no such game")
		}
	}
	return report.Report{Outcome: outcome}, v.differences, nil
}

func (v *verifier) differf(file, format string, args ...any) {
	v.differences = append(v.differences, Difference{file, fmt.Sprintf(format, args...)})
}

func (v *verifier) read(name string) (data []byte, found bool) {
	data, err := readRecord(v.folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		v.differf(name, "it is missing")
	} else if err != nil {
		v.differf(name, "it cannot be read: %v", err)
	}
	return data, err == nil
}

func (v *verifier) results(m manifest, outcome *goblins.Outcome) {
	if m.GamesPlayed != outcome.Games || len(m.Results) != len(outcome.Rounds) {
		v.differf(manifestName, "it has %d games in %d worlds; playing again gives %d in %d", m.GamesPlayed, len(m.Results), outcome.Games, len(outcome.Rounds))
	}
	for _, round := range outcome.Rounds {
		world, recorded := round.World.Name, m.Results[round.World.Name]
		if len(recorded) != len(round.Results) {
			v.differf(manifestName, "it has results of %d games in the %s world, not %d", len(recorded), world, len(round.Results))
			continue
		}
		for game, results := range round.Results {
			if len(recorded[game]) != len(results) {
				v.differf(manifestName, "%s game %d has %d results, not %d", world, game+1, len(recorded[game]), len(results))
			} else if tribe := firstDifference(recorded[game], results); tribe >= 0 {
				v.differf(manifestName, "%s game %d: tribe %s has %v; playing again gives %v",
					world, game+1, fault.Quote(outcome.Contest.Entries[tribe].Name), recorded[game][tribe], results[tribe])
			}
		}
	}
}

func (v *verifier) standings(recorded, played []goblins.Standing) {
	if place := firstDifference(recorded, played); place >= len(played) {
		v.differf(manifestName, "the standings have %d tribes, not %d", len(recorded), len(played))
	} else if place >= 0 {
		s := played[place]
		v.differf(manifestName, "the standings differ at place %d, where playing again gives tribe %s with %v", place+1, fault.Quote(s.Name), s.Total)
	}
}

func (v *verifier) table(name string, want []byte) {
	data, found := v.read(name)
	lines := func(text []byte) []string {
		return strings.Split(strings.TrimSuffix(strings.TrimPrefix(string(text), byteOrderMark), "\n"), "\n")
	}
	got, right := lines(data), lines(want)
	switch line := firstDifference(got, right); {
	case !found || line < 0:
	case line < len(right):
		v.differf(name, "line %d differs; playing again gives %s", line+1, right[line])
	default:
		v.differf(name, "it should end at line %d", line)
	}
}

func (v *verifier) replay(name string, dealt goblins.Game) {
	data, found := v.read(name)
	if !found {
		return
	}
	game, err := replay.Read(op.File{Data: data})
	switch tribe := firstDifference(game.Tribes, dealt.Tribes); {
	case err != nil:
		v.differf(name, "it is not a sound game file: %s", strings.ReplaceAll(err.Error(), "\n", "; "))
	case tribe >= 0 && tribe < len(dealt.Tribes):
		v.differf(name, "tribe %s is not as the contest dealt it", fault.Quote(dealt.Tribes[tribe].Name))
	case !reflect.DeepEqual(game, dealt):
		v.differf(name, "the contest dealt %d tribes on %d × %d cells, for %d weeks", len(dealt.Tribes), dealt.Width, dealt.Height, dealt.Weeks)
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
