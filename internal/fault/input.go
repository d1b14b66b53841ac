package fault

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An Input is an argument of [Newf] that names one of an operation's inputs by its JSON key.
// Format it with %s, and not with an argument index.
type Input string

// String returns the name in ordinary words, as a caller of the library sees it.
func (in Input) String() string { return strings.ReplaceAll(string(in), "_", " ") }

// With names the input together with a value to give it. The command line shows that as "--trial 7".
func (in Input) With(value any) Mention {
	return Mention{Input: string(in), Value: fmt.Sprint(value)}
}

// A Mention is a place in a message that names an input.
type Mention struct {
	Offset int    // in bytes
	Input  string // the JSON key
	Value  string // a value to give the input, or ""
}

// String returns the text that stands at the mention's offset.
func (m Mention) String() string { return m.Named(Input(m.Input).String()) }

// Named returns the mention with another name for its input.
func (m Mention) Named(name string) string {
	if m.Value == "" {
		return name
	}
	return name + " " + m.Value
}

// A Naming returns the text that a front end shows for a mention.
type Naming func(Mention) string

// Describe returns err's message, with its inputs named in a front end's own way.
func Describe(err error, name Naming) string {
	return replaceMentions(err.Error(), mentionsOf(err), name)
}

// Describe returns the fault's problem, with its inputs named in a front end's own way.
func (f *Fault) Describe(name Naming) string { return replaceMentions(f.Problem, f.Mentions, name) }

// Texts returns the text around the fault's mentions: one item before each mention, and one after the last.
func (f *Fault) Texts() []string { return textsAround(f.Problem, f.Mentions) }

func replaceMentions(message string, mentions []Mention, name Naming) string {
	var out strings.Builder
	for i, text := range textsAround(message, mentions) {
		out.WriteString(text)
		if i < len(mentions) {
			out.WriteString(name(mentions[i]))
		}
	}
	return out.String()
}

func textsAround(message string, mentions []Mention) (texts []string) {
	start := 0
	for _, m := range mentions {
		texts = append(texts, message[start:m.Offset])
		start = m.Offset + len(m.String())
	}
	return append(texts, message[start:])
}

// mentionsOf returns the mentions of all faults in err, with their offsets in err's whole message.
func mentionsOf(err error) (mentions []Mention) {
	faults := All(err)
	if !slices.ContainsFunc(faults, func(f *Fault) bool { return f.Mentions != nil }) {
		return nil
	}
	message := err.Error()
	start := 0
	for _, f := range faults {
		if at := strings.Index(message[start:], f.Problem); at >= 0 {
			mentions = appendShifted(mentions, f.Mentions, start+at)
			start += at + len(f.Problem)
		}
	}
	return mentions
}

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// mentionsIn returns the mentions that formatting args gives, with their offsets in the result.
func mentionsIn(format string, args []any) (mentions []Mention) {
	for i, arg := range args {
		var inArg []Mention
		switch arg := arg.(type) {
		case Input:
			inArg = []Mention{{Input: string(arg)}}
		case Mention:
			inArg = []Mention{{Input: arg.Input, Value: arg.Value}}
		case error:
			inArg = mentionsOf(arg)
		}
		if inArg == nil {
			continue
		}
		verbs := slices.DeleteFunc(formatVerb.FindAllStringIndex(format, -1), func(verb []int) bool { return format[verb[1]-1] == '%' })
		if i < len(verbs) {
			before := fmt.Sprintf(format[:verbs[i][0]], args[:i]...)
			mentions = appendShifted(mentions, inArg, len(before))
		}
	}
	// An argument index or a verb such as %q moves the text. Such a mention is left as plain words.
	return dropMisplaced(mentions, format, args)
}

func dropMisplaced(mentions []Mention, format string, args []any) []Mention {
	if mentions == nil {
		return nil
	}
	message := fmt.Sprintf(format, args...)
	end := 0
	return slices.DeleteFunc(mentions, func(m Mention) bool {
		if m.Offset < end || m.Offset > len(message) || !strings.HasPrefix(message[m.Offset:], m.String()) {
			return true
		}
		end = m.Offset + len(m.String())
		return false
	})
}

func appendShifted(mentions, more []Mention, by int) []Mention {
	for _, m := range more {
		m.Offset += by
		mentions = append(mentions, m)
	}
	return mentions
}
