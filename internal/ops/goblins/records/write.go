package records

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/report"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

const (
	reportName    = "report.html"
	postName      = "standings.txt"
	standingsName = "standings.csv"
	gamesName     = "games.csv"
	replaysName   = "replays"

	// byteOrderMark makes Excel read a CSV file as UTF-8.
	byteOrderMark = "\uFEFF"
)

// Write hands each file of the records to save.
func Write(ctx context.Context, r report.Report, options goblins.Options, save func(name string, data []byte) error) error {
	page, err := r.HTML(ctx, options, func(round goblins.Round, game int) string { return replayName(round.World.Name, game) })
	if err != nil {
		return err
	}
	post := []byte(r.Text())
	m := manifest{
		Version: manifestVersion, Program: "ludoprobe " + version.Number, Example: r.Example, Contest: r.Contest,
		GamesPlayed: r.Games, Standings: r.Standings, Results: map[string][][]float64{},
		Checksums: map[string]string{reportName: checksum(page), postName: checksum(post)},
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
	return cmp.Or(err, save(reportName, page), save(postName, post),
		save(standingsName, standingsTable(r.Outcome)), save(gamesName, gamesTable(r.Outcome)), save(manifestName, contest))
}

func replayName(world string, game int) string {
	return fmt.Sprintf("%s/%s-%03d.json", replaysName, world, game+1)
}

func standingsTable(o *goblins.Outcome) []byte {
	header := []any{"rank", "name", "player", "total", "interval_low", "interval_high", "chance_first", "best_rank", "worst_rank", "tied_with_next"}
	for _, world := range o.Contest.Worlds {
		header = append(header, world)
	}
	rows := [][]any{header}
	for _, s := range o.Standings {
		row := []any{s.Rank, s.Name, s.Player, s.Total, s.Interval[0], s.Interval[1], s.ChanceFirst, s.RankRange[0], s.RankRange[1], fmt.Sprint(s.TiedWithNext)}
		for _, world := range o.Contest.Worlds {
			row = append(row, s.Worlds[world])
		}
		rows = append(rows, row)
	}
	return append([]byte(byteOrderMark), sheet.CSV(rows)...)
}

func gamesTable(o *goblins.Outcome) []byte {
	table := append([]byte(byteOrderMark), sheet.CSV([][]any{{"world", "game", "name", "result", "score"}})...)
	for _, round := range o.Rounds {
		for game, results := range round.Results {
			var rows [][]any
			for tribe, score := range round.Scores(game) {
				rows = append(rows, []any{round.World.Name, game + 1, o.Contest.Entries[tribe].Name, results[tribe], score})
			}
			table = append(table, sheet.CSV(rows)...)
		}
	}
	return table
}
