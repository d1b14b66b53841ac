package remoteerr

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

func TestAnErrorSurvivesEncoding(t *testing.T) {
	inFile := fault.Atf("a.star", 3, "give %s", fault.Input("table"))
	for _, sent := range []error{
		io.EOF, inFile, errors.Join(inFile, inFile), TooLarge(inFile), &TrialError{Err: inFile, Seed: 7},
	} {
		data, err := json.Marshal(From(sent))
		var decoded Error
		if err := errors.Join(err, json.Unmarshal(data, &decoded)); err != nil {
			t.Fatal(err)
		}
		got := decoded.Err()
		if !reflect.DeepEqual(From(got), From(sent)) || errors.Is(got, lab.ErrTooLarge) != errors.Is(sent, lab.ErrTooLarge) {
			t.Errorf("sent %#v, got %#v", sent, got)
		}
	}
	if err := From(nil).Err(); err != nil {
		t.Errorf("no error became %v", err)
	}
}
