package strictjson

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/textfile"
)

// mostFaults ends the reading of a file that is plainly something else.
const mostFaults = 50

// A decoder walks JSON that is known to be valid, beside the value that it fills.
type decoder struct {
	tokens  *json.Decoder
	text    []byte
	faults  []error
	offsets map[string]int // of the values that were read, by path
}

func (d *decoder) next() json.Token {
	token, _ := d.tokens.Token() // the syntax has been checked
	return token
}

func (d *decoder) more() bool { return len(d.faults) < mostFaults && d.tokens.More() }

func (d *decoder) offset() int { return int(d.tokens.InputOffset()) }

func (d *decoder) failf(offset int, path, format string, args ...any) {
	if path != "" {
		path += ": "
	}
	d.faults = append(d.faults, fault.Atf("", textfile.LineAt(d.text, offset), "%s%s", path, fmt.Sprintf(format, args...)))
}

// value reads the next value into v. Its path, such as tribes[2].x, is for messages.
func (d *decoder) value(path string, v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	token, kind := d.next(), v.Kind()
	d.offsets[path] = d.offset()
	switch {
	case token == json.Delim('{') && (kind == reflect.Struct || kind == reflect.Map):
		faults := len(d.faults)
		d.object(path, v)
		if len(d.faults) > faults {
			delete(d.offsets, path) // a check would only stumble over the gaps
		}
	case token == json.Delim('[') && (kind == reflect.Slice || kind == reflect.Array):
		d.list(path, v)
	case !setScalar(v, token):
		d.failf(d.offset(), path, "found %s where %s belongs", describe(token), wanted(v))
		d.skip(token)
		delete(d.offsets, path)
	}
}

func (d *decoder) object(path string, v reflect.Value) {
	start, keys, seen := d.offset(), keysOf(v.Type()), map[string]bool{}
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
			d.value(path+"["+fault.Quote(name)+"]", item)
			v.SetMapIndex(reflect.ValueOf(name), item)
		} else if i := slices.Index(keys.names, lower); i >= 0 {
			d.value(strings.TrimPrefix(path+"."+lower, "."), v.FieldByIndex(keys.fields[i]))
		} else {
			d.failf(d.offset(), path, "%v", fault.Unknown("key", name, keys.names))
			seen[fault.Nearest(name, keys.required)] = true // one slip is one fault
			d.skip(d.next())
		}
	}
	d.next()
	missing := slices.DeleteFunc(keys.required, func(name string) bool { return seen[name] })
	if len(missing) > 0 && len(d.faults) < mostFaults {
		d.failf(start, path, `missing "%s"`, strings.Join(missing, `", "`))
	}
}

func (d *decoder) list(path string, v reflect.Value) {
	items := reflect.MakeSlice(reflect.SliceOf(v.Type().Elem()), 0, 0)
	for i := 0; d.more(); i++ {
		items = reflect.Append(items, reflect.Zero(v.Type().Elem()))
		d.value(path+"["+strconv.Itoa(i)+"]", items.Index(i))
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

// keys are a struct's JSON keys, and where each one's field is.
type keys struct {
	names, required []string
	fields          [][]int
}

func keysOf(t reflect.Type) (k keys) {
	if t.Kind() != reflect.Struct {
		return k
	}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		k.names, k.fields = append(k.names, name), append(k.fields, field.Index)
		if !strings.HasPrefix(options, "omit") {
			k.required = append(k.required, name)
		}
	}
	return k
}

// setScalar reports whether the token suits v. A whole number may be written as 10.0 or 1e3.
func setScalar(v reflect.Value, token json.Token) bool {
	number, isNumber := token.(json.Number)
	if !isNumber {
		suits := token != nil && reflect.TypeOf(token) == v.Type()
		if suits {
			v.Set(reflect.ValueOf(token))
		}
		return suits
	}
	if x, err := number.Float64(); err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		number = json.Number(strconv.FormatFloat(x, 'f', 0, 64))
	}
	return json.Unmarshal([]byte(number), v.Addr().Interface()) == nil
}

func describe(token json.Token) string {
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

func wanted(v reflect.Value) string {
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
