package goblins

import (
	"context"
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/records"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/report"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// maxShownPerFile limits the differences shown for one file, or for the replays folder.
// One edited entry changes every game, and that would hide the other differences.
const maxShownPerFile = 10

type verifyInput struct {
	Records op.Folder `json:"records" arg:"FOLDER" mib:"256"`
}

func verifyOp() op.Op {
	return op.Define(op.About{
		Name:    "verify",
		Summary: "Play a contest again, and check its records against the results",
		Help: `FOLDER is one that "goblins tournament --out" wrote, or a zip file of one, such as the page saves.
The exit status is 1 if anything differs.
The entries are read from the folder's contest.json, so also check that yours is there as you sent it.`,
		Example:  "ludoprobe goblins verify results",
		HostOnly: true, Parallel: true, Batched: true, HasKernels: true,
	}, verifyInput{}, func(ctx context.Context, env op.Env, in verifyInput) (verifyResult, error) {
		played, differences, err := records.Verify(ctx, in.Records, func(c goblins.Contest) (goblins.Options, error) {
			err := fitContest(&env, c, true)
			return playOptions(env, "Playing again"), err
		})
		return verifyResult{len(differences) == 0, differences, played}, err
	})
}

type verifyResult struct {
	Same        bool                 `json:"same"`
	Differences []records.Difference `json:"differences"`

	played report.Report
}

func (v verifyResult) Text() string {
	if v.Same {
		games := render.Count(v.played.Games*len(v.played.Rounds), "game")
		return fmt.Sprintf("The records are correct. Playing all %s again gives the same results and standings.\n\n%s",
			games, v.played.Text())
	}
	var text strings.Builder
	shown := map[string]int{}
	hidden := 0
	for _, d := range v.Differences {
		fileOrFolder, _, _ := strings.Cut(d.File, "/")
		shown[fileOrFolder]++
		if shown[fileOrFolder] > maxShownPerFile {
			hidden++
			continue
		}
		fmt.Fprintf(&text, "%s: %s\n", d.File, d.Detail)
	}
	if hidden > 0 {
		fmt.Fprintf(&text, "and %d more, which the JSON output lists\n", hidden)
	}
	return text.String()
}

func (v verifyResult) Failure() error {
	if v.Same {
		return nil
	}
	return fmt.Errorf("the records differ from the replayed contest in %s",
		render.Count(len(v.Differences), "place"))
}
