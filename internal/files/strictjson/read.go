// Package strictjson reads JSON files that people write by hand. Unlike encoding/json it reports
// every fault with its line, and takes no unknown, repeated or missing key for granted.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/textfile"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Read fills the struct that into points to. A key is optional if its field is tagged omitempty or
// omitzero, and then the field keeps its value. A file whose "version" is past the newest is refused.
func Read(file op.File, newest int, into any) error {
	return ReadAndCheck(file, newest, into, func() error { return nil })
}

// ReadAndCheck is Read, with the faults that check then finds in what was read. Each of those must
// start with a path, as in "tribes[2].x: it is too high", and is given that value's line.
func ReadAndCheck(file op.File, newest int, into any, check func() error) error {
	text, err := textfile.UTF8(file.Data)
	if err != nil {
		return fault.In(file.Name, err)
	}

	// Any other error here is a wrong type, which the decoder names better.
	var head struct{ Version float64 }
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(text, &head), &syntax) {
		return fault.Atf(file.Name, textfile.LineAt(text, int(syntax.Offset)-1), "this is not valid JSON: %v", syntax)
	}
	if head.Version > float64(newest) {
		return fault.Atf(file.Name, 0, "this is version %v of the format, and this Ludoprobe reads up to version %d; get a newer one", head.Version, newest)
	}

	d := decoder{tokens: json.NewDecoder(bytes.NewReader(text)), text: text, offsets: map[string]int{}}
	d.tokens.UseNumber()
	d.value("", reflect.ValueOf(into).Elem())
	if err := check(); err != nil && len(d.faults) < mostFaults {
		d.place(strings.Split(err.Error(), "\n"))
	}
	return fault.In(file.Name, errors.Join(d.faults...))
}

// place adds the problems of values that were read. One that is missing or of the wrong type has its fault already.
func (d *decoder) place(problems []string) {
	wasSound := len(d.faults) == 0
	for _, problem := range problems {
		path, _, _ := strings.Cut(problem, ": ")
		if offset, wasRead := d.offsets[path]; wasRead || wasSound {
			d.failf(offset, "", "%s", problem)
		}
	}
	line := func(err error) int { f, _ := errors.AsType[*fault.Fault](err); return f.Line }
	slices.SortStableFunc(d.faults, func(a, b error) int { return line(a) - line(b) })
}
