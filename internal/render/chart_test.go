package render

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"testing"
)

func TestChartKeepsNamesAsText(t *testing.T) {
	line := Line{
		Name: "<b>",
		X:    []float64{1, 2, 3},
		Y:    []float64{0.2, 0.5, 0.3},
		Low:  []float64{0.1, 0.4, 0.2},
		High: []float64{0.3, 0.6, 0.4},
	}
	for _, bars := range []bool{false, true} {
		chart := Chart{
			Title: "A & B",
			X:     Axis{Whole: true},
			Y:     Axis{Percent: true},
			Bars:  bars,
			Lines: []Line{line, line},
			Marks: []Mark{{X: 2, Label: "mean"}},
		}
		var svg, picture bytes.Buffer
		if err := chart.Save(&svg, "svg"); err != nil {
			t.Fatal(err)
		}
		var parsed struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{"A & B", "<b>", "mean", "50%"} {
			if !slices.Contains(parsed.Texts, want) {
				t.Errorf("%q is not among %q", want, parsed.Texts)
			}
		}
		if err := chart.Save(&picture, "png"); err != nil {
			t.Fatal(err)
		}
		decoded := decodePNG(t, &picture)
		if decoded.Bounds().Dx() != 2*chartWidth || !hasColour(decoded, Series(1)) {
			t.Errorf("the PNG has the size %v, or does not show the last line", decoded.Bounds())
		}
	}
}

func decodePNG(t *testing.T, file io.Reader) image.Image {
	t.Helper()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func hasColour(picture image.Image, colour color.RGBA) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == colour {
				return true
			}
		}
	}
	return false
}

func TestOnlyALongLineIsThinnedAndItKeepsItsSpikes(t *testing.T) {
	x := make([]float64, 100_000)
	y := make([]float64, len(x))
	for i := range x {
		x[i] = float64(i)
	}
	y[1234], y[56789] = 1, -1
	kept := visiblePoints(x, y)
	for _, i := range []int{0, 1234, 56789, len(x) - 1} {
		if !slices.Contains(kept, i) {
			t.Errorf("point %d was left out", i)
		}
	}
	if len(kept) > len(x)/10 || !slices.IsSorted(kept) {
		t.Errorf("%d points were kept, or they are out of order", len(kept))
	}
	if kept := visiblePoints(x[:10_000], y[:10_000]); len(kept) != 10_000 {
		t.Errorf("%d points of a short line were kept", len(kept))
	}
}
