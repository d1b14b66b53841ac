package strictjson

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

type Place struct {
	X int `json:"x"`
}

type camp struct {
	Place
	Version int            `json:"version,omitempty"`
	Name    string         `json:"name"`
	Walled  bool           `json:"walled,omitempty"`
	Seed    uint64         `json:"seed,omitempty"`
	Range   [2]float64     `json:"range,omitzero"`
	Huts    []Place        `json:"huts,omitempty"`
	Stores  map[string]int `json:"stores,omitempty"`
}

func read(text string) (camp, error) {
	c := camp{Walled: true}
	err := Read(op.File{Name: "camp.json", Data: []byte(text)}, 1, &c)
	return c, err
}

func TestReadAcceptsCommonEncodings(t *testing.T) {
	const clean = `{"name": "a", "X": 1e1, "seed": 18446744073709551615, ` +
		`"range": [1, 2.5], "huts": [{"x": 2.0}], "stores": {"Ale": 3}}`
	want := camp{
		Place:  Place{X: 10},
		Name:   "a",
		Walled: true,
		Seed:   1<<64 - 1,
		Range:  [2]float64{1, 2.5},
		Huts:   []Place{{X: 2}},
		Stores: map[string]int{"Ale": 3},
	}
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	for _, text := range []string{clean, "\uFEFF" + clean + "\r\n", utf16} {
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"": "camp.json:1: this is not valid JSON: the file is empty",
		"{\n\"x\": 1,\n}": "camp.json:3: this is not valid JSON: " +
			"remove the comma before \"}\"",
		"{\n\"name\": \"\xaf\"}": "camp.json:2: this is not UTF-8 text; save the file as UTF-8",
		`[1]`:                    "camp.json:1: found a list where an object in { } belongs",
		`{"version": 2, "new":1}`: "camp.json: this is version 2 of the format, " +
			"and this Ludoprobe reads up to version 1; get a newer one",
		`{"nmae": {"a": [1]}, "x": 1.5,
		  "huts": [{},
		           {"x": "2", "x": null}], "range": [1]}`: `camp.json:1: unknown key "nmae"; did you mean "name"?
camp.json:1: x: found 1.5 where a whole number of up to 18 digits belongs
camp.json:2: huts[0]: missing "x"
camp.json:3: huts[1].x: found the text "2" where a whole number of up to 18 digits belongs
camp.json:3: huts[1]: the key "x" is given twice
camp.json:3: huts[1].x: found null where a whole number of up to 18 digits belongs
camp.json:3: range: the list has 1 items; it needs 2`,
	} {
		if _, err := read(text); !fault.Is(err) || err.Error() != want {
			t.Errorf("%q gave\n%v\nwant\n%s", text, err, want)
		}
	}
}

func TestReadStopsAtMaxFaults(t *testing.T) {
	_, err := read(`{"huts": [` + strings.Repeat("{},", 100_000) + `{}]}`)
	if count := len(fault.All(err)); count != maxFaults {
		t.Errorf("got %d faults", count)
	}
}

func TestCheckFaultsGetTheirValuesLines(t *testing.T) {
	file := op.File{Name: "camp.json", Data: []byte("{\"x\": \"far\",\n\"name\": \"\",\n\"huts\": [{\"x\": 9}]}")}
	err := ReadAndCheck(file, 1, new(camp), func() error {
		return errors.Join(
			fault.AtPath("huts[0].x", "it is too high"),
			fault.AtPath("x", "it is 0"), // dropped, because x could not be read
			fault.AtPath("name", "it is empty"),
		)
	})
	want := `camp.json:1: x: found the text "far" where a whole number of up to 18 digits belongs
camp.json:2: name: it is empty
camp.json:3: huts[0].x: it is too high`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"name": "a", "x": 1, "range": [1, 2], "huts": [{"x": 2}], "stores": {"a": 3}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil && !fault.Is(err) {
			t.Errorf("not a fault: %v", err)
		}
	})
}

func TestSyntaxErrorsSayWhatToChange(t *testing.T) {
	for text, want := range map[string]string{
		" ":                "the file is empty",
		"{\"x\": 1,\n}":    `remove the comma before "}"`,
		"// a camp\n{}":    "cannot have comments",
		"```json\n{}\n```": "remove the ``` lines",
		"{“x”: 1}":         `straight double quotes (") in place of “`,
		`{"name": "north/`: "unexpected end",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}
