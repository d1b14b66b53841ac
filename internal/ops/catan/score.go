package catan

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type scoreInput struct {
	Board op.TextOrFile `json:"board" arg:"BOARD"`
	tableInput
	pictureInput
}

type pictureInput struct {
	Heat bool `json:"heat" help:"in the picture, shade each corner by its worth, and mark the best and the worst"`
}

var boardPicture = op.Output{Help: "draw the board in a FILE, .png or .svg", Formats: render.DrawingFormats()}

func scoreOp() op.Op {
	return op.Define(op.About{
		Name:    "score",
		Summary: "Say how fair a board is, and why",
		Help: `BOARD is a share code, a board's text in quotes, a file that holds either, or - for standard input.
The text lists the tiles row by row from the top left, and their number picks the map:

        wood:6 sheep:4 ore:11
      wheat:3 brick:9 desert ...

If the harbours are not as on the frame, end with "harbours: any wheat ...", clockwise from the top left.`,
		Example: `ludoprobe catan score C1-3KN78-TEAWZ-7KE00-P2QKC-05ZTNY
ludoprobe catan score tonight.txt --players 3 --heat --out board.png`,
		Parallel: true, Batched: true,
		Output: boardPicture,
	}, scoreInput{tableInput: usualTable}, runScore)
}

func runScore(ctx context.Context, env op.Env, in scoreInput) (*scoredBoard, error) {
	board, err := in.readBoard(env, in.Board)
	if err != nil {
		return nil, err
	}
	judge, err := in.judge(ctx, env, board.Map())
	if err != nil {
		return nil, err
	}
	return explain(judge, board, in.pictureInput)
}
