package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
	"time"
)

func TestAnimationShowsEachFrameExactly(t *testing.T) {
	animation := NewAnimation([]color.RGBA{Series(0), Series(1)})
	canvas := NewCanvas(8, 8)
	var want [][]byte
	for i := range 3 {
		canvas.Fill(image.Rect(i, i, 5, 5), Series(i%2))
		animation.Add(canvas, time.Second)
		want = append(want, bytes.Clone(canvas.Pix))
	}
	var file bytes.Buffer
	if err := animation.Encode(&file); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil || len(decoded.Image) != len(want) {
		t.Fatal(err)
	}
	screen := image.NewRGBA(canvas.Rect)
	for i, frame := range decoded.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		if !bytes.Equal(screen.Pix, want[i]) {
			t.Errorf("frame %d differs", i)
		}
	}
}
