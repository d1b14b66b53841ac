// Package strictjson reads JSON files that people write by hand. Unlike encoding/json it reports every error
// with its line, and it rejects unknown, repeated and missing keys. It reads the tokens of a json.Decoder,
// and fills the target struct by reflection.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/textfile"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Read fills the struct that into points to. A key may be left out if its field is tagged omitempty or
// omitzero; the field then keeps its value. A file whose "version" is higher than newest is rejected.
func Read(file op.File, newest int, into any) error {
	return ReadAndCheck(file, newest, into, nil)
}

// ReadAndCheck is like Read, and then calls check to validate the values. Each fault that check returns
// should come from [fault.AtPath]. It is reported at the line of the value that its path names.
func ReadAndCheck(file op.File, newest int, into any, check func() error) error {
	text, err := textfile.UTF8(file.Data)
	if err != nil {
		return fault.InFile(file.Name, err)
	}

	// Any other error here is a wrong type, which the decoder reports with a better message.
	var head struct{ Version float64 }
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(text, &head), &syntax) {
		line := textfile.LineAt(text, int(syntax.Offset)-1)
		return fault.Atf(file.Name, line, "this is not valid JSON: %s", describeSyntaxError(text, syntax))
	}
	if head.Version > float64(newest) {
		return fault.Atf(file.Name, 0,
			"this is version %v of the format, and this Ludoprobe reads up to version %d; get a newer one",
			head.Version, newest)
	}

	d := decoder{tokens: json.NewDecoder(bytes.NewReader(text)), text: text}
	if check != nil {
		d.offsets = map[string]int{}
	}
	d.tokens.UseNumber()
	d.readValue("", reflect.ValueOf(into).Elem())
	if check != nil && len(d.faults) < maxFaults {
		if err := check(); err != nil {
			d.addCheckFaults(fault.Flatten(err))
		}
	}
	return fault.InFile(file.Name, fault.Join(d.faults))
}

// describeSyntaxError says what to change for the usual mistakes in a file that was typed or pasted.
func describeSyntaxError(text []byte, syntax *json.SyntaxError) string {
	at := max(int(syntax.Offset)-1, 0)
	before := bytes.TrimSpace(text[:at])
	found, _ := utf8.DecodeRune(text[at:])
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return "the file is empty"
	case (found == '}' || found == ']') && bytes.HasSuffix(before, []byte(",")):
		return fmt.Sprintf(`remove the comma before "%c"`, found)
	case int(syntax.Offset) == len(text): // the text was cut short, so its last character may be right
	case found == '/' || found == '#':
		return "it cannot have comments; remove this one"
	case found == '`':
		return "remove the ``` lines around it"
	case strings.ContainsRune("'‘’“”„", found):
		return fmt.Sprintf(`write straight double quotes (") in place of %c`, found)
	}
	return syntax.Error()
}

// addCheckFaults gives each fault the line of its value, and sorts all faults by line.
// It drops those about a value that is missing or has the wrong type, because that is already reported.
func (d *decoder) addCheckFaults(faults []*fault.Fault) {
	allWereRead := len(d.faults) == 0
	for _, f := range faults {
		if offset, wasRead := d.offsets[f.Path]; wasRead || allWereRead {
			located := *f
			located.Line = textfile.LineAt(d.text, offset)
			d.faults = append(d.faults, &located)
		}
	}
	slices.SortStableFunc(d.faults, func(a, b *fault.Fault) int { return a.Line - b.Line })
}

// maxFaults stops the decoder early in a file that is clearly not of the expected format.
const maxFaults = 50

// A decoder fills a Go value from JSON whose syntax is known to be valid.
type decoder struct {
	tokens  *json.Decoder
	text    []byte
	faults  []*fault.Fault
	offsets map[string]int // the position of each value that was read without a fault, by its path
}

func (d *decoder) next() json.Token {
	token, _ := d.tokens.Token() // the syntax has been checked
	return token
}

func (d *decoder) more() bool { return len(d.faults) < maxFaults && d.tokens.More() }

func (d *decoder) offset() int { return int(d.tokens.InputOffset()) }

func (d *decoder) failf(offset int, path, format string, args ...any) {
	if path != "" {
		path += ": "
	}
	problem := path + fmt.Sprintf(format, args...)
	d.faults = append(d.faults, &fault.Fault{Line: textfile.LineAt(d.text, offset), Problem: problem})
}

// readValue reads the next value into v. Its path, such as tribes[2].x, is for messages.
func (d *decoder) readValue(path string, v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	token := d.next()
	kind := v.Kind()
	if d.offsets != nil { // it takes more memory than the values, so it is kept only for a check
		d.offsets[path] = d.offset()
	}
	switch {
	case token == json.Delim('{') && (kind == reflect.Struct || kind == reflect.Map):
		faults := len(d.faults)
		d.readObject(path, v)
		if len(d.faults) > faults {
			delete(d.offsets, path) // a check of an incomplete object would give misleading faults
		}
	case token == json.Delim('[') && (kind == reflect.Slice || kind == reflect.Array):
		d.readList(path, v)
	case !setScalar(v, token):
		d.failf(d.offset(), path, "found %s where %s belongs", describeToken(token), describeType(v))
		d.skip(token)
		delete(d.offsets, path)
	}
}

func (d *decoder) readObject(path string, v reflect.Value) {
	start := d.offset()
	keys := keysOf(v.Type())
	seen := map[string]bool{}
	if v.Kind() == reflect.Map {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for d.more() {
		name, _ := d.next().(string)
		lower := strings.ToLower(name)
		if seen[lower] {
			d.failf(d.offset(), path, "the key %s is given twice", fault.Quote(name))
		}
		seen[lower] = true

		if v.Kind() == reflect.Map {
			item := reflect.New(v.Type().Elem()).Elem()
			d.readValue(path+"["+fault.Quote(name)+"]", item)
			v.SetMapIndex(reflect.ValueOf(name), item)
		} else if i := slices.Index(keys.names, lower); i >= 0 {
			d.readValue(strings.TrimPrefix(path+"."+lower, "."), v.FieldByIndex(keys.fields[i]))
		} else {
			d.failf(d.offset(), path, "%v", fault.Unknown("key", name, keys.names))
			seen[fault.Nearest(name, keys.required)] = true // do not also report a misspelt key as missing
			d.skip(d.next())
		}
	}
	d.next()
	missing := slices.DeleteFunc(keys.required, func(name string) bool { return seen[name] })
	if len(missing) > 0 && len(d.faults) < maxFaults {
		d.failf(start, path, `missing "%s"`, strings.Join(missing, `", "`))
	}
}

func (d *decoder) readList(path string, v reflect.Value) {
	items := reflect.MakeSlice(reflect.SliceOf(v.Type().Elem()), 0, 0)
	for i := 0; d.more(); i++ {
		items = reflect.Append(items, reflect.Zero(v.Type().Elem()))
		d.readValue(path+"["+strconv.Itoa(i)+"]", items.Index(i))
	}
	d.next()
	switch {
	case v.Kind() == reflect.Slice:
		v.Set(items)
	case v.Len() == items.Len():
		reflect.Copy(v, items)
	default:
		d.failf(d.offset(), path, "the list has %d items; it needs %d", items.Len(), v.Len())
	}
}

// skip passes over the rest of a value that began with the token.
func (d *decoder) skip(token json.Token) {
	if _, opens := token.(json.Delim); opens {
		for d.tokens.More() {
			d.skip(d.next())
		}
		d.next()
	}
}

// structKeys lists a struct's JSON keys, with the index path of each key's field.
type structKeys struct {
	names, required []string
	fields          [][]int
}

func keysOf(t reflect.Type) (k structKeys) {
	if t.Kind() != reflect.Struct {
		return k
	}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		k.names = append(k.names, name)
		k.fields = append(k.fields, field.Index)
		if !strings.HasPrefix(options, "omit") {
			k.required = append(k.required, name)
		}
	}
	return k
}

// setScalar stores the token in v, and reports whether it has the right type.
// A whole number may be written as 10.0 or 1e3.
func setScalar(v reflect.Value, token json.Token) bool {
	number, isNumber := token.(json.Number)
	if !isNumber {
		sameType := token != nil && reflect.TypeOf(token) == v.Type()
		if sameType {
			v.Set(reflect.ValueOf(token))
		}
		return sameType
	}
	if x, err := number.Float64(); err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		number = json.Number(strconv.FormatFloat(x, 'f', 0, 64))
	}
	return json.Unmarshal([]byte(number), v.Addr().Interface()) == nil
}

func describeToken(token json.Token) string {
	switch token := token.(type) {
	case nil:
		return "null"
	case string:
		return "the text " + fault.Quote(token)
	case json.Delim:
		return map[json.Delim]string{'{': "an object", '[': "a list"}[token]
	}
	return fmt.Sprintf("%.40v", fmt.Sprint(token))
}

func describeType(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object in { }"
	case reflect.Slice, reflect.Array:
		return "a list in [ ]"
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number of up to 18 digits"
}
