package sheet

import (
	"strings"
	"testing"
)

func TestNumber(t *testing.T) {
	for text, want := range map[string]float64{
		"60": 60, "60 %": 60, "60,00%": 60, "60.0": 60, "6e1": 60, "６０％": 60,
		"+60": 60, "−0,5": -0.5, ".5": 0.5, "1 200": 1200,
	} {
		if got, ok := (Cell{Text: text}).Number(); !ok || got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{
		"", "%", "-", "NaN", "inf", "1e999", "0x10", "1_000", "60,", "6 0", "1.200,5", "about 5",
	} {
		if got, ok := (Cell{Text: text}).Number(); ok {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestWhole(t *testing.T) {
	if got, err := (Cell{Text: "60,00%"}).Whole(); got != 60 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
	for text, want := range map[string]string{
		"50.5":  "whole number",
		"x":     "whole number",
		"1,000": "thousands",
		"1e30":  "smaller",
	} {
		if _, err := (Cell{Text: text}).Whole(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
