package records

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"iter"
	"regexp"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/report"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

const (
	reportName        = "report.html"
	standingsTextName = "standings.txt"
	standingsCSVName  = "standings.csv"
	gamesCSVName      = "games.csv"
	replaysFolder     = "replays"
)

// fixedNames are the files that every contest writes, besides its replays.
var fixedNames = []string{manifestName, reportName, standingsTextName, standingsCSVName, gamesCSVName}

// Write calls save with the name and contents of each file of the records.
func Write(
	ctx context.Context, r report.Report, options goblins.Options, save func(name string, data []byte) error,
) error {
	page, err := r.HTML(ctx, options, func(round goblins.Round, game int) string {
		return replayName(round.World.Name, game)
	})
	if err != nil {
		return err
	}
	text := []byte(r.Text())
	m := manifest{
		Version: manifestVersion, Program: "ludoprobe " + version.Number, Example: r.Example, Contest: r.Contest,
		GamesPlayed: r.Games, Standings: r.Standings, Results: map[string][][]float64{},
		Checksums: map[string]string{reportName: checksum(page), standingsTextName: checksum(text)},
	}
	for _, round := range r.Rounds {
		m.Results[round.World.Name] = round.Results
		for game := range round.Results {
			if err := save(replayName(round.World.Name, game), replay.Encode(r.Game(round, game))); err != nil {
				return err
			}
		}
	}
	contest, err := m.encode()
	return cmp.Or(err,
		save(reportName, page),
		save(standingsTextName, text),
		save(standingsCSVName, csvFile(standingsRows(r.Outcome), sheet.CSV)),
		save(gamesCSVName, csvFile(gameRows(r.Outcome), sheet.CSV)),
		save(manifestName, contest),
	)
}

func replayName(world string, game int) string {
	return fmt.Sprintf("%s/%s-%03d.json", replaysFolder, world, game+1)
}

// csvFile encodes one row at a time, because a long contest has millions.
func csvFile(rows iter.Seq[[]any], encode func([][]any) []byte) []byte {
	text := []byte(sheet.ByteOrderMark)
	for row := range rows {
		text = append(text, encode([][]any{row})...)
	}
	return text
}

func standingsRows(o *goblins.Outcome) iter.Seq[[]any] {
	header := []any{
		"rank", "name", "player", "total", "interval_low", "interval_high",
		"chance_first", "best_rank", "worst_rank", "tied_with_next",
	}
	for _, world := range o.Contest.Worlds {
		header = append(header, world)
	}
	rows := [][]any{header}
	for _, s := range o.Standings {
		row := []any{
			s.Rank, s.Name, s.Player, s.Total, s.Interval[0], s.Interval[1],
			s.ChanceFirst, s.RankRange[0], s.RankRange[1], fmt.Sprint(s.TiedWithNext),
		}
		for _, world := range o.Contest.Worlds {
			row = append(row, s.Worlds[world])
		}
		rows = append(rows, row)
	}
	return slices.Values(rows)
}

func gameRows(o *goblins.Outcome) iter.Seq[[]any] {
	return func(yield func([]any) bool) {
		if !yield([]any{"world", "game", "name", "result", "score"}) {
			return
		}
		for _, round := range o.Rounds {
			for game, results := range round.Results {
				for tribe, score := range round.Scores(game) {
					if !yield([]any{round.World.Name, game + 1, o.Contest.Entries[tribe].Name, results[tribe], score}) {
						return
					}
				}
			}
		}
	}
}

// replayNamePattern matches the name of any replay. It ignores letter case, as some file systems do.
var replayNamePattern = regexp.MustCompile(`(?i)^(small|medium|large)-\d{3,}\.json$`)

// ReplaceableFiles lists the files in a folder that an earlier contest wrote, and that new records may replace.
// It fails if any other file has a name that the records need.
func ReplaceableFiles(folder op.Folder) ([]string, error) {
	var present []string
	for _, name := range fixedNames {
		if _, err := fs.Lstat(folder.FS, name); err == nil {
			present = append(present, name)
		}
	}
	replays, err := fs.ReadDir(folder.FS, replaysFolder)
	_, statErr := fs.Lstat(folder.FS, replaysFolder)
	if err != nil && statErr == nil {
		present = append(present, replaysFolder) // it exists, but is not a readable folder
	}
	for _, entry := range replays {
		if replayNamePattern.MatchString(entry.Name()) {
			present = append(present, replaysFolder+"/"+entry.Name())
		}
	}

	if err := requireMemory(folder); err != nil {
		return nil, err
	}
	var earlier map[string]bool
	if m, err := readManifest(folder); err == nil {
		earlier = m.fileNames()
	}
	for _, name := range present {
		if info, err := fs.Lstat(folder.FS, name); err != nil || info.IsDir() || !earlier[name] {
			return nil, fault.Atf(pathIn(folder, name), 0,
				"this is not from an earlier contest, and the records would replace it; move it, or choose another folder")
		}
	}
	return present, nil
}

// fileNames returns the files that belong to the contest.
func (m manifest) fileNames() map[string]bool {
	names := map[string]bool{}
	for _, name := range fixedNames {
		names[name] = true
	}
	for world, games := range m.Results {
		for game := range games {
			names[replayName(world, game)] = true
		}
	}
	return names
}
