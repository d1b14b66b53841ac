package engine

import (
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxWarnings is how many warnings a script may have. A script with more has a few causes to fix first.
const maxWarnings = 15

// A warningLog collects the warnings about a script, from all of its interpreters.
type warningLog struct {
	sync.Mutex
	seen     map[warningKey]bool
	messages []string
}

// A warningKey identifies a likely mistake, which is reported once however often its line runs.
type warningKey struct {
	line  int32
	topic string
}

// Warnings returns all warnings so far, each with the script's name and line.
func (g *Game) Warnings() []string {
	g.warnings.Lock()
	defer g.warnings.Unlock()
	return slices.Clone(g.warnings.messages)
}

// warnf records a warning, unless its line already has one on the same topic. The line may be 0.
func (g *Game) warnf(line int32, topic, format string, args ...any) {
	log := &g.warnings
	log.Lock()
	defer log.Unlock()
	key := warningKey{line, topic}
	if log.seen[key] || len(log.messages) == maxWarnings {
		return
	}
	log.seen[key] = true
	message := Printable(fmt.Sprintf(format, args...))
	log.messages = append(log.messages, fault.Atf(g.source.Name, int(line), "%s", message).Error())
}

// line returns the line of the script that made the call.
func (c builtinCall) line() int32 { return innermostLine(c.thread.CallStack()) }

// didYouMean returns text such as "; did you mean hp?", or "" if no known name is close.
func didYouMean(name string, known []string) string {
	if nearest := fault.Nearest(name, known); nearest != "" {
		return "; did you mean " + nearest + "?"
	}
	return ""
}

// builtinUpdate implements old + changes, and warns if that adds a field that looks like a mistake.
func builtinUpdate(c builtinCall) (starlark.Value, error) {
	old, oldIsStruct := c.args[0].(*starlarkstruct.Struct)
	changes, changesIsStruct := c.args[1].(*starlarkstruct.Struct)
	if !oldIsStruct || !changesIsStruct {
		return starlark.Binary(syntax.PLUS, c.args[0], c.args[1])
	}
	// Scripts do this in every step, so the usual case reuses a buffer. Both structs have their fields in order.
	fields := c.fieldsBuffer[:0]
	changed := 0
	for i := range old.Len() {
		name, value := old.AttrAt(i)
		if changed < changes.Len() {
			if changedName, newValue := changes.AttrAt(changed); changedName == name {
				value = newValue
				changed++
			}
		}
		fields = appendField(fields, name, value)
	}
	c.fieldsBuffer = fields
	if changed < changes.Len() {
		c.warnOfNewFields(old.AttrNames(), changes.AttrNames())
		return starlark.Binary(syntax.PLUS, old, changes)
	}
	return starlarkstruct.FromKeywords(starlarkstruct.Default, fields), nil
}

// appendField appends a (name, value) pair. It reuses the pair from the buffer's last use, if that has the same name.
func appendField(fields []starlark.Tuple, name string, value starlark.Value) []starlark.Tuple {
	fields = slices.Grow(fields, 1)[:len(fields)+1]
	pair := &fields[len(fields)-1]
	if *pair == nil || (*pair)[0].(starlark.String) != starlark.String(name) {
		*pair = starlark.Tuple{starlark.String(name), nil}
	}
	(*pair)[1] = value
	return fields
}

func (c builtinCall) warnOfNewFields(oldNames, changedNames []string) {
	for _, name := range changedNames {
		if slices.Contains(oldNames, name) {
			continue
		}
		key := warningKey{c.thread.CallFrame(1).Pos.Line, name}
		if c.checkedFields[key] {
			continue
		}
		c.checkedFields[key] = true
		// A field that the script reads, and that resembles no other, was added on purpose.
		suggestion := didYouMean(name, oldNames)
		if suggestion == "" && !c.game.readsField(name) {
			suggestion = "; its fields are " + fault.JoinList(oldNames, "and")
		}
		if suggestion != "" {
			c.game.warnf(key.line, name,
				"this adds the new field %s to a struct, instead of changing one%s", name, suggestion)
		}
	}
}
