package engine

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// A continuation is a hash of everything that the rest of a step depends on, at the moment of a roll.
// Two paths that reach equal continuations have the same future. instrument.go makes that visible.
type continuation [16]byte

const (
	// maxContinuationLength limits the text that is hashed. A roll with more to remember is not merged.
	maxContinuationLength = 50_000
	maxGlobalsLength      = 10_000_000
)

// slot returns a slot of the frame that made the call. The call's first argument is its number.
func (c builtinCall) slot() *starlark.Value {
	depth := c.thread.CallStackDepth() - 2
	number, _ := starlark.AsInt32(c.args[0])
	for len(c.slots) <= depth {
		c.slots = append(c.slots, nil)
	}
	for len(c.slots[depth]) <= number {
		c.slots[depth] = append(c.slots[depth], nil)
	}
	return &c.slots[depth][number]
}

// builtinHold implements hold(slot, value), which stores an operand and returns it.
func builtinHold(c builtinCall) (starlark.Value, error) {
	*c.slot() = c.args[1]
	return c.args[1], nil
}

// builtinLoop implements loop(slot, iterable, consumer = ""), which stores and returns a trackedLoop.
func builtinLoop(c builtinCall) (starlark.Value, error) {
	iterable, isIterable := c.args[1].(starlark.Iterable)
	if !isIterable {
		return c.args[1], nil // Starlark reports the error
	}
	loop := &trackedLoop{Iterable: iterable}
	if len(c.args) > 2 {
		loop.consumer = string(c.args[2].(starlark.String))
	}
	*c.slot() = loop
	return loop, nil
}

// builtinCollect implements collect(slot, item), which notes an item of a comprehension and returns it.
func builtinCollect(c builtinCall) (starlark.Value, error) {
	loop := (*c.slot()).(*trackedLoop)
	loop.items = append(loop.items, c.args[1])
	return c.args[1], nil
}

// A trackedLoop is an iterable that is iterated once, and knows how far that has got.
type trackedLoop struct {
	starlark.Iterable
	iterator starlark.Iterator
	count    int

	// For the first loop of a comprehension.
	items    starlark.Tuple
	consumer string // see instrumenter.comprehension
}

func (l *trackedLoop) Iterate() starlark.Iterator {
	l.iterator = l.Iterable.Iterate()
	return l
}

func (l *trackedLoop) Next(item *starlark.Value) bool {
	l.count++
	return l.iterator.Next(item)
}

func (l *trackedLoop) Done() { l.iterator.Done() }

// summary returns all that the consumer can tell about the items so far. For example, sum needs only their total.
func (l *trackedLoop) summary() starlark.Value {
	if l.consumer == "len" {
		return starlark.MakeInt(len(l.items))
	}
	var numbers []int
	var total int64
	for _, item := range l.items {
		n, err := starlark.AsInt32(item)
		if b, isBool := item.(starlark.Bool); isBool && slices.Contains([]string{"sum", "any", "all"}, l.consumer) {
			n = boolToInt(bool(b))
		} else if err != nil {
			return l.items
		}
		numbers = append(numbers, n)
		total += int64(n)
	}
	switch l.consumer {
	case "sum":
		return starlark.MakeInt64(total)
	case "sorted":
		slices.Sort(numbers)
	case "min", "max", "any", "all":
		slices.Sort(numbers)
		numbers = slices.Compact(numbers)
	default:
		return l.items
	}
	var text []byte
	for _, n := range numbers {
		text = append(strconv.AppendInt(text, int64(n), 10), ' ')
	}
	return starlark.Bytes(text)
}

// continuationAt returns the continuation of a call that is about to roll d. It returns the zero value if
// the call has something in it that cannot be compared.
func (in *interpreter) continuationAt(d *distribution) continuation {
	w := in.writer
	if w == nil {
		w = newValueWriter(in)
		in.writer = w
	}
	w.reset()
	w.write(d)
	frameCount := in.thread.CallStackDepth()
	for i := 1; i < frameCount; i++ { // frame 0 is the call of roll or draw
		frame := in.thread.DebugFrame(i)
		function, inScript := frame.Callable().(*starlark.Function)
		at := positionOf(frame.Position())
		site, known := in.merging.sites[at]
		if !inScript || !known {
			return continuation{}
		}
		w.writeNumber('@', int(at.line))
		w.writeNumber(':', int(at.column))
		w.write(function)
		for local := range frame.NumLocals() {
			binding, value := frame.Local(local)
			isLive := site.live == nil || site.live[binding.Name] || binding.Name == cellsVariable
			if isLive && (value == nil || value.Type() != "cell") {
				w.write(value)
			}
		}
		for _, slot := range site.slots {
			w.write(in.slots[frameCount-1-i][slot])
		}
	}
	in.addCost(len(w.text) / keyBytesPerCost)
	if w.failed {
		return continuation{}
	}
	hash := sha256.Sum256(w.text)
	return continuation(hash[:])
}

// A valueWriter writes values as text that is equal only if a script cannot tell the values apart.
// Unlike appendKey, it accepts values that can change, and shows which of them are the same object.
type valueWriter struct {
	in        *interpreter
	text      []byte
	maxLength int
	failed    bool
	objects   map[starlark.Value]int // numbers the objects in the text
	globals   map[starlark.Value]int // numbers the objects that global variables hold, which never change
}

func newValueWriter(in *interpreter) *valueWriter {
	w := &valueWriter{in: in, maxLength: maxGlobalsLength, objects: map[starlark.Value]int{}}
	globals := in.start.Globals()
	for _, name := range globals.Keys() {
		w.write(globals[name])
	}
	w.globals = maps.Clone(w.objects)
	w.maxLength = maxContinuationLength
	return w
}

func (w *valueWriter) reset() {
	w.text = w.text[:0]
	w.failed = false
	clear(w.objects)
}

func (w *valueWriter) writeNumber(tag byte, n int) {
	w.text = strconv.AppendInt(append(w.text, tag), int64(n), 10)
}

// isNewObject reports whether an object's contents must be written. If not, it writes the object's number.
func (w *valueWriter) isNewObject(object starlark.Value) bool {
	if number, isGlobal := w.globals[object]; isGlobal {
		w.writeNumber('g', number)
		return false
	}
	if number, isWritten := w.objects[object]; isWritten {
		w.writeNumber('#', number)
		return false
	}
	w.objects[object] = len(w.objects)
	return true
}

func (w *valueWriter) write(value starlark.Value) {
	if len(w.text) > w.maxLength {
		w.failed = true
		return
	}
	w.text = append(w.text, '(')
	if value != nil { // a variable that has not been assigned is nil
		w.text = append(append(w.text, value.Type()...), ' ')
		w.writeContents(value)
	}
	w.text = append(w.text, ')')
}

func (w *valueWriter) writeContents(value starlark.Value) {
	switch v := value.(type) {
	case starlark.Tuple:
		for _, item := range v {
			w.write(item)
		}
	case *starlarkstruct.Struct:
		for i := 0; i < v.Len() && value != w.in.paramValues; i++ {
			name, field := v.AttrAt(i)
			w.text = strconv.AppendQuote(w.text, name)
			w.write(field)
		}
	case *starlark.List, *starlark.Set:
		if w.isNewObject(v) {
			for item := range starlark.Elements(v.(starlark.Iterable)) {
				w.write(item)
			}
		}
	case *starlark.Dict:
		if w.isNewObject(v) {
			for key, item := range v.Entries() {
				w.write(starlark.Tuple{key, item})
			}
		}
	case *starlark.Function:
		if w.isNewObject(v) {
			w.writeFunction(v)
		}
	case *starlark.Builtin:
		w.text = append(w.text, v.Name()...)
		w.write(v.Receiver())
	case *trackedLoop:
		w.writeNumber('i', v.count)
		w.write(v.Iterable)
		w.write(v.summary())
	case *distribution:
		if w.globals != nil {
			w.writeDistribution(v)
		}
	case starlark.Int, starlark.String:
		w.text = appendScalar(w.text, v)
	case starlark.Bool, starlark.NoneType, starlark.Float, starlark.Bytes, *deck:
		w.text = append(w.text, v.String()...)
	default:
		w.text = append(w.text, v.String()...)
		w.failed = w.failed || v.Type() != "range"
	}
}

func appendScalar(text []byte, value starlark.Value) []byte {
	if n, err := starlark.AsInt32(value); err == nil {
		return strconv.AppendInt(text, int64(n), 10)
	}
	return append(text, value.String()...)
}

func (w *valueWriter) writeFunction(f *starlark.Function) {
	w.writeNumber('@', int(f.Position().Line))
	w.writeNumber(':', int(f.Position().Col))
	for i := range f.NumParams() {
		w.write(f.ParamDefault(i))
	}
	for i := range f.NumFreeVars() {
		_, value := f.FreeVar(i)
		w.write(value)
	}
}

// writeDistribution writes a hash of the outcomes, because a distribution's ID depends on what has been cached.
func (w *valueWriter) writeDistribution(d *distribution) {
	if d.deck != nil {
		w.write(d.deck)
		return
	}
	if d.hash == nil {
		list, err := w.in.listOutcomes(d)
		if err != nil {
			w.failed = true
			return
		}
		hash := sha256.New()
		var text []byte
		for i, value := range list.values {
			_, weight := list.odds.Exact().At(i)
			text, _ = appendKey(text[:0], value) // every outcome has a key
			text = append(weight.Append(append(text, ':'), 32), ' ')
			hash.Write(text)
		}
		d.hash = hash.Sum(nil)
	}
	w.text = append(w.text, d.hash...)
}
