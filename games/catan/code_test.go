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

func TestCodesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		on := rapid.SampledFrom([]*Map{board.on, nil}).Draw(t, "named map")
		if again := must(ParseBoard(board.Code(), on)); !sameBoard(board, again) || again.Code() != board.Code() || again.Differences() != nil {
			t.Fatalf("%v became %v", board, again)
		}
	})
}

// People keep their codes, so these must always be read as they are now.
func TestCodesOfVersion1(t *testing.T) {
	type meaning struct {
		Code, Board, Harbours string
		Rows                  []string
		Players               int
	}
	var kept []meaning
	if err := json.Unmarshal(must(os.ReadFile("testdata/codes.v1.json")), &kept); err != nil || len(kept) == 0 {
		t.Fatalf("read %d codes: %v", len(kept), err)
	}
	for _, want := range kept {
		board := must(ParseBoard(want.Code, nil))
		var harbours []string
		for _, h := range board.Harbours() {
			harbours = append(harbours, fmt.Sprint(h.Hex, "/", h.Side, "/", h.Kind))
		}
		if got := (meaning{board.Code(), board.String(), strings.Join(harbours, " "), board.on.rows(), board.on.players}); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestCodesAsPeopleTypeThem(t *testing.T) {
	code := must(ParseBoard(sample, nil)).Code()
	for _, typed := range []string{
		strings.ToLower(code), " " + code + "\r\n", strings.ReplaceAll(code, "-", ""), strings.ReplaceAll(code, "-", " "),
		"`" + code + "`", "Tonight\r\nShare code: " + code + "\r\nBring dice.",
		strings.ReplaceAll(code, "-", "–"), strings.NewReplacer("0", "O", "1", "l").Replace(code),
	} {
		if board, err := ParseBoard(typed, nil); err != nil || board.String() != sample {
			t.Errorf("%q is read as %v: %v", typed, board, err)
		}
	}
}

func TestEverySlipInACodeIsCaught(t *testing.T) {
	code := strings.ReplaceAll(must(ParseBoard(sample, nil)).Code(), "-", "")
	for i := range len(code) {
		slips := []string{code[:i] + code[i+1:]}
		if i > 1 {
			slips = append(slips, code[:i], code[:i-1]+code[i:i+1]+code[i-1:i]+code[i+1:])
		}
		for _, r := range alphabet + "U?" {
			slips = append(slips, code[:i]+string(r)+code[i+1:], code[:i+1]+string(r)+code[i+1:])
		}
		for _, slip := range slips {
			if _, err := ParseBoard(slip, nil); slip != code {
				wantFaults(t, err, "mistyped")
			}
		}
	}
}

func TestACodeOfAnotherMapIsRefused(t *testing.T) {
	_, err := ParseBoard(must(ParseBoard(sample, nil)).Code(), builtIns()[1])
	wantFaults(t, err, `of another map than "extended"`)
}

func TestNonsenseThatPassesTheCheckIsABoardOrAFault(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var n numeral
		for _, digit := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 80).Draw(t, "digits") {
			n.put(digit, 4)
		}
		board, err := ParseBoard(codePrefix+n.String(), nil)
		if err == nil && !sameBoard(board, must(ParseBoard(board.String(), board.on))) || err != nil && !strings.Contains(err.Error(), "mistyped") {
			t.Fatalf("got %v, %v", board, err)
		}
	})
}
