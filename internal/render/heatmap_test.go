package render

import (
	"bytes"
	"testing"
)

func TestHeatMapDrawsHighValuesDarker(t *testing.T) {
	heatMap := HeatMap{X: Axis{Names: []string{"a", "b"}}, Y: Axis{Names: []string{"c"}}, Values: [][]float64{{0, 1}}}
	var file bytes.Buffer
	if err := heatMap.Save(&file, "png"); err != nil {
		t.Fatal(err)
	}
	picture := decodePNG(t, &file)
	size := picture.Bounds().Size()
	left, right := picture.At(size.X/5, size.Y/3), picture.At(size.X*3/5, size.Y/3)
	if left != heatColour(0) || right != heatColour(1) {
		t.Errorf("the cells have the colours %v and %v", left, right)
	}
}
