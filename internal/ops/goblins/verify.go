package goblins

import (
	"context"
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/records"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/report"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// shownOfAKind keeps one changed entry, which alters every game, from hiding the other differences.
const shownOfAKind = 10

type verifyInput struct {
	Records op.Folder `json:"records" arg:"FOLDER"`
}

func verifyOp() op.Op {
	return op.Define(op.About{
		Name:    "verify",
		Summary: "Play a contest again, and name anything in its records that differs",
		Help: `FOLDER is one that "goblins tournament --out" wrote. The exit status is 1 if anything differs.
Look for your own entry in its contest.json too: that is what is played.`,
		Example:  "ludoprobe goblins verify results",
		HostOnly: true, Parallel: true, Batched: true, HasKernels: true,
	}, verifyInput{}, func(ctx context.Context, env op.Env, in verifyInput) (verification, error) {
		played, differences, err := records.Verify(ctx, in.Records, options(env, "Playing again"))
		return verification{len(differences) == 0, differences, played}, err
	})
}

type verification struct {
	Same        bool                 `json:"same"`
	Differences []records.Difference `json:"differences"`

	played report.Report
}

func (v verification) Text() string {
	if v.Same {
		games := render.Count(v.played.Games*len(v.played.Rounds), "game")
		return fmt.Sprintf("The records are true. Playing all %s again gives the same results, and these standings.\n\n%s", games, v.played.Text())
	}
	var text strings.Builder
	shown, hidden := map[string]int{}, 0
	for _, d := range v.Differences {
		kind, _, _ := strings.Cut(d.File, "/")
		if shown[kind]++; shown[kind] > shownOfAKind {
			hidden++
			continue
		}
		fmt.Fprintf(&text, "%s: %s\n", d.File, d.Detail)
	}
	if hidden > 0 {
		fmt.Fprintf(&text, "and %d more, which --json lists\n", hidden)
	}
	return text.String()
}

func (v verification) Failure() error {
	if v.Same {
		return nil
	}
	return fmt.Errorf("the records differ from the contest played again, in %s", render.Count(len(v.Differences), "place"))
}
