package catan_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ludoprobe/ludoprobe/games/catan"
)

const boardText = `
        brick:8 ore:10 sheep:6
    wood:11 wood:11 desert wheat:4
brick:6 sheep:3 ore:9 wood:3 wheat:5
    sheep:10 sheep:12 wood:2 ore:5
        brick:8 wheat:4 wheat:9`

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleParseBoard() {
	board := must(catan.ParseBoard(boardText, nil))
	fmt.Println(board.Map().Layout().Name, board.Tiles()[:3], board.Harbours()[1])
	fmt.Println(board.Code())
	// Output:
	// base [brick:8 ore:10 sheep:6] {2 ne wheat}
	// C1-ER5P4-3HPZ2-3F8WB-HBQSZ-M5ZJ9P
}

func ExampleBoard_Score() {
	board := must(catan.ParseBoard(boardText, nil))
	fmt.Printf("%.4f\n", must(board.Score(catan.Scoring{})))
	fmt.Printf("%.4f\n", must(board.Score(catan.Scoring{Players: 3}))[catan.DraftGap])
	// Output:
	// [0.0046 0.2976 0.0213]
	// 0.0019
}

func ExampleNewMap() {
	reef := must(catan.NewMap(catan.Layout{
		Rows:     []string{"# #", " # #"},
		Tiles:    map[string]int{"wood": 2, "ore": 1, "desert": 1},
		Numbers:  []int{4, 6, 9},
		Harbours: []catan.Harbour{{Hex: 1, Side: "w", Kind: "any"}},
	}))
	fmt.Println(reef.Places())
	fmt.Println(must(catan.ParseBoard("wood:4 ore:6 desert wood:10", reef)).Differences())
	// Output:
	// [{0 0} {2 0} {1 3} {3 3}] [{-2 0}]
	// [number 9 (0 here, 1 in the box) number 10 (1 here, 0 in the box)]
}

func ExampleJudge_Explain() {
	board := must(catan.ParseBoard(boardText, nil))
	judge := must(catan.NewJudge(context.Background(), board.Map(), catan.Scoring{}, catan.Options{}))
	explanation := must(judge.Explain(board))
	fmt.Printf("fairer than %.0f%% on balance\n", 100*explanation.Standings[catan.Balance].FairerThan)
	scarcest := explanation.Starved
	fmt.Printf("%s has %d pips; its fair share is %.1f\n", scarcest.Resource, scarcest.Pips, scarcest.FairPips)
	fmt.Printf("%q\n", explanation.Broken)
	// Output:
	// fairer than 22% on balance
	// wood has 7 pips; its fair share is 12.9
	// ["no equal numbers adjacent" "no like resources adjacent"]
}

func ExampleJudge_Generate() {
	ctx := context.Background()
	judge := must(catan.NewJudge(ctx, must(catan.BuiltIn("base")), catan.Scoring{}, catan.Options{}))
	rules := catan.HouseRules()
	rules.Locks = []string{"10=desert"}
	board := must(judge.Generate(ctx, catan.Search{Seed: 7, Rules: rules}, catan.Options{}))
	fmt.Println(board.Tiles()[9], must(judge.Explain(board)).Standings[catan.Variance].FairerThan > 0.99)
	// Output: desert true
}

func ExampleJudge_Survey() {
	ctx := context.Background()
	judge := must(catan.NewJudge(ctx, must(catan.BuiltIn("base")), catan.Scoring{}, catan.Options{}))
	survey := catan.Survey{Seed: 1, Boards: 80_000, Measure: must(catan.ParseMeasure("variance"))}
	findings := must(judge.Survey(ctx, survey, catan.Options{}))
	fmt.Printf("%.3f ± %.3f\n", findings.Mean.Value, findings.SD.Value)
	// Output: 0.042 ± 0.014
}

func ExampleModel() {
	model := catan.Model()
	trial := must(model.Bind(must(model.Schema().Values("ore=0.4"))))
	metrics := make([]float64, len(model.Schema().Metrics))
	err := trial(context.Background(), 1, metrics)
	fmt.Printf("%s %.4f %v\n", model.Schema().Metrics[0].Name, metrics[0], err)
	// Output: variance 0.0524 <nil>
}
