package catan

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func sampleCode() string { return must(ParseBoard(sampleBoard, nil)).Code() }

func TestCodeRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		requested := rapid.SampledFrom([]*Map{board.gameMap, nil}).Draw(t, "requested map")
		parsed := must(ParseBoard(board.Code(), requested))
		if !sameBoard(board, parsed) || parsed.Code() != board.Code() || parsed.Differences() != nil {
			t.Fatalf("%v became %v", board, parsed)
		}
	})
}

// Users keep their codes, so the meaning of these must never change.
func TestVersion1CodesStillDecode(t *testing.T) {
	type decoded struct {
		Code, Board, Harbours string
		Rows                  []string
		Players               int
	}
	var cases []decoded
	if err := json.Unmarshal(must(os.ReadFile("testdata/codes.v1.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d codes: %v", len(cases), err)
	}
	for _, want := range cases {
		board := must(ParseBoard(want.Code, nil))
		var harbours []string
		for _, h := range board.Harbours() {
			harbours = append(harbours, fmt.Sprint(h.Hex, "/", h.Side, "/", h.Kind))
		}
		got := decoded{
			Code:     board.Code(),
			Board:    board.String(),
			Harbours: strings.Join(harbours, " "),
			Rows:     board.gameMap.rows(),
			Players:  board.gameMap.players,
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestCodeFormattingIsIgnored(t *testing.T) {
	code := sampleCode()
	for _, typed := range []string{
		strings.ToLower(code),
		" " + code + "\r\n",
		strings.ReplaceAll(code, "-", ""),
		strings.ReplaceAll(code, "-", " "),
		strings.ReplaceAll(code, "-", "–"),
		"`" + code + "`",
		"Tonight\r\nShare code: " + code + "\r\nBring dice.",
		strings.NewReplacer("0", "O", "1", "l").Replace(code),
	} {
		if board, err := ParseBoard(typed, nil); err != nil || board.String() != sampleBoard {
			t.Errorf("%q is read as %v: %v", typed, board, err)
		}
	}
}

func TestEverySingleTypoInACodeIsDetected(t *testing.T) {
	code := strings.ReplaceAll(sampleCode(), "-", "")
	for i := range len(code) {
		deleted := code[:i] + code[i+1:]
		typos := []string{deleted}
		if i > 1 {
			truncated := code[:i]
			swapped := code[:i-1] + code[i:i+1] + code[i-1:i] + code[i+1:]
			typos = append(typos, truncated, swapped)
		}
		for _, r := range base32Alphabet + "U?" {
			replaced := code[:i] + string(r) + code[i+1:]
			inserted := code[:i+1] + string(r) + code[i+1:]
			typos = append(typos, replaced, inserted)
		}
		for _, typo := range typos {
			if typo != code {
				_, err := ParseBoard(typo, nil)
				checkErrors(t, err, "mistyped")
			}
		}
	}
}

func TestCodeForAnotherMapIsRejected(t *testing.T) {
	_, err := ParseBoard(sampleCode(), must(BuiltIn("extended")))
	checkErrors(t, err, `not for the map "extended"`)
}

func TestRandomDigitsWithAValidChecksumGiveABoardOrAnError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var n mixedRadix
		for _, digit := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 80).Draw(t, "digits") {
			n.put(digit, 4)
		}
		board, err := ParseBoard(codePrefix+n.String(), nil)
		if err != nil && !strings.Contains(err.Error(), "mistyped") {
			t.Fatalf("unexpected error: %v", err)
		}
		if err == nil && !sameBoard(board, must(ParseBoard(board.String(), board.gameMap))) {
			t.Fatalf("%v does not round-trip through its text", board)
		}
	})
}
