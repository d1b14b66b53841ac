package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// Starlark reports a missing colon, bracket or comma where it meets the next word, which is often on a later line.
// This file finds the line where it is missing.

var (
	lineBreak = regexp.MustCompile(`\r\n?`)
	// stringOrComment matches the parts of a script in which brackets do not count.
	stringOrComment = regexp.MustCompile(
		`(?s)#[^\n]*|"""(\\.|.)*?"""|'''(\\.|.)*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)
	// unfinishedLine matches code that is continued on the next line.
	unfinishedLine = regexp.MustCompile(`([-+*/%,=<>:(\[{\\]|\b(and|or|not|in|if|else))\s*$`)
	// These two depend on Starlark's wording, like the hints.
	unexpectedValue = regexp.MustCompile(`^got (identifier|\w+ literal), want '[,)\]}]'`)
	scannerError    = regexp.MustCompile(`^unexpected (input character|newline in string|EOF in string)`)
)

const (
	openingBrackets = "([{"
	closingBrackets = ")]}"
)

// codeLines holds a script's lines, without comments and with the text of strings blanked out.
type codeLines []string

func newCodeLines(text string) codeLines {
	text = stringOrComment.ReplaceAllStringFunc(lineBreak.ReplaceAllString(text, "\n"), func(match string) string {
		if match[0] == '#' {
			return ""
		}
		return `""` + strings.Repeat("\n", strings.Count(match, "\n"))
	})
	return strings.Split("\n"+text, "\n") // lines are numbered from 1
}

// before returns the last line before the given one that has code, or 0.
func (c codeLines) before(line int) int {
	line = min(line, len(c)) - 1
	for line > 0 && strings.TrimSpace(c[line]) == "" {
		line--
	}
	return line
}

func (c codeLines) indent(line int) int { return len(c[line]) - len(strings.TrimLeft(c[line], " \t")) }

// A bracket is an opening bracket in a script.
type bracket struct {
	kind int // an index into openingBrackets
	line int
}

// unclosedBracket returns the first bracket that is found to lack its closing bracket.
func (c codeLines) unclosedBracket() (_ bracket, found bool) {
	var open []bracket
	for line, code := range c {
		for _, r := range code {
			if kind := strings.IndexRune(openingBrackets, r); kind >= 0 {
				open = append(open, bracket{kind, line})
			}
			if kind := strings.IndexRune(closingBrackets, r); kind >= 0 {
				if len(open) == 0 {
					return bracket{}, false // Starlark reports an extra closing bracket on its own line
				}
				if innermost := open[len(open)-1]; innermost.kind != kind {
					return innermost, true
				}
				open = open[:len(open)-1]
			}
		}
	}
	if len(open) == 0 {
		return bracket{}, false
	}
	// Brackets that open later belong to other mistakes.
	firstLine := open[0].line
	open = slices.DeleteFunc(open, func(b bracket) bool { return b.line > firstLine })
	return open[len(open)-1], true
}

// explainSyntaxError returns the line of a syntax error and what is wrong there.
func explainSyntaxError(text string, err syntax.Error) (line int, problem string) {
	code := newCodeLines(text)
	line = min(int(err.Pos.Line), len(code)-1)
	if err.Pos.Col == 1 && strings.HasPrefix(err.Msg, "got newline") { // the position is just after the line break
		line = max(line-1, 1)
	}
	previous := code.before(line)
	open, isUnclosed := code.unclosedBracket()
	switch {
	case scannerError.MatchString(err.Msg):
	case isUnclosed && open.line <= line:
		isContinuation := code.indent(line) > code.indent(open.line) && unfinishedLine.MatchString(code[previous])
		if line > open.line && !isContinuation {
			line = previous
		}
		where := "this line"
		if line != open.line {
			where = fmt.Sprint("line ", open.line)
		}
		return line, fmt.Sprintf("a %c is missing, to close the %c on %s",
			closingBrackets[open.kind], openingBrackets[open.kind], where)
	case err.Msg == "got newline, want ':'":
		return line, "a colon (:) is missing at the end of this line"
	case unexpectedValue.MatchString(err.Msg) && code.isInsideBrackets(line) &&
		!unfinishedLine.MatchString(code[previous]):
		return previous, "a comma is missing at the end of this line"
	}
	if withHint(err.Msg) != err.Msg {
		return line, err.Msg // errorAt adds that hint
	}
	return line, err.Msg + hintFor(code[line], lineHints)
}

// lineHints match the code of a line that has a syntax error, where Starlark's message does not tell the causes apart.
var lineHints = []hint{
	{`&&|\|\|`, `write "and" for &&, and "or" for ||`},
	{`<>|=>|=<|===|!==`, "the comparisons are ==, !=, <, <=, > and >="},
	{`^\s*(if|elif|while)\b[^(:]*[^=!<>:]=[^=]`, "to compare, write == instead of ="},
	{`(\+\+|--)\s*$`, "write x += 1 or x -= 1"},
	{`\bf""`, `instead of an f-string, write "{} left".format(x)`},
	{`\b\d+[dD]\d+`, `write a dice expression as dice("2d6")`},
	{`\d\s*%\s*([,):]|$)`, "write a percentage as a fraction, such as 0.7"},
	{`^\s*(//|/\*)`, "a comment starts with #"},
	{`^\s*assert\b`, `instead of assert, write if not ok: fail("why")`},
	{`^\s*print\s+[^\s(]`, "write print(x)"},
	{`^\s*\w+\s*:\s*\w+\s*=|^\s*def .*(->|\w\s*:\s*\w+\s*[,)=])`, "leave out the types"},
	{`\{[^:{}]+,[^:{}]+\}`, "for a set, write set([1, 2])"},
	{`\*\w+\s*(,[\w\s,]*)?=[^=]`, "instead of *rest, use a slice such as xs[1:]"},
}

// isInsideBrackets reports whether a bracket is open at the start of a line.
func (c codeLines) isInsideBrackets(line int) bool {
	_, isOpen := c[:line].unclosedBracket()
	return isOpen
}
