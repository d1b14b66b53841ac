package laboratory

import (
	"bytes"
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// noisyModel's metric is n, with some noise if it is sampled. It can be solved unless n is 10.
type noisyModel struct{}

func (noisyModel) Schema() lab.Schema {
	return lab.Schema{
		Name:    "noisy",
		Params:  []lab.Param{lab.Integer("n", "", 1, 1, lab.MaxPoints)},
		Metrics: []lab.Metric{{Name: "m"}},
	}
}

func (noisyModel) Bind(values lab.Values) (lab.Trial, error) {
	return func(_ context.Context, seed lab.Seed, metrics []float64) error {
		metrics[0] = values.Float("n") + float64(seed%5)
		return nil
	}, nil
}

func (noisyModel) Solve(_ context.Context, values lab.Values) (*lab.Solution, error) {
	if values.Int("n") == 10 {
		return nil, lab.ErrTooLarge
	}
	return &lab.Solution{Metrics: [][]lab.Outcome{{{Value: values.Float("n"), Chance: 1}}}}, nil
}

func TestMeasuringInPartsChangesNoPoint(t *testing.T) {
	list := pointList{size: maxPartSize + 2, values: func(i int) lab.Values { return lab.Values{"n": i} }}
	var values []lab.Values
	for i := range list.size {
		values = append(values, list.values(i))
	}
	study := lab.Study{Model: noisyModel{}, Seed: 1}
	want, err := study.Measure(t.Context(), values, 2)
	if err != nil {
		t.Fatal(err)
	}
	var lastDone int
	study.Progress = func(done, _ int) { lastDone = done }
	if err := list.measure(t.Context(), study, 2); err != nil || lastDone != list.size {
		t.Fatalf("got %v after progress to %d", err, lastDone)
	}
	for i := range want {
		if got := list.point(i); !reflect.DeepEqual(got, want[i]) {
			t.Fatalf("point %d is %v, want %v", i, got, want[i])
		}
	}
}

func TestASweepIsRefusedAtOnceOnlyIfItsResultCannotFit(t *testing.T) {
	in := sweepInput{varyInput: varyInput{Vary: []string{"n=11..5000"}}}
	in.Model.Text = "noisy"
	for _, format := range []string{"", "csv", "xlsx"} {
		env := op.Env{Format: format, Progress: func(string, int, int) {}}
		result, err := modelRegistry{noisyModel{}}.sweep(t.Context(), env, in)
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if format == "" {
			err = op.WriteJSON(&file, result, "")
		} else {
			err = result.Save(t.Context(), env, format, &file)
		}
		env.MaxResultSize = file.Len()
		if roomErr := result.checkRoom(env, false); err != nil || roomErr != nil {
			t.Errorf("%q with just enough room: got %v and %v", format, err, roomErr)
		}

		env.MaxResultSize = file.Len() / 4
		env.Progress = func(string, int, int) { t.Errorf("%q: a point was measured", format) }
		_, err = modelRegistry{noisyModel{}}.sweep(t.Context(), env, in)
		if err == nil || !strings.HasPrefix(err.Error(), "a sweep of 4,990 points takes at least") {
			t.Errorf("%q with a quarter of the room: got %v", format, err)
		}
	}
}
