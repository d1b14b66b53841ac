package engine

import "regexp"

// advice is what to write instead, where a habit from Python meets a message that does not say.
var advice = []struct{ problem, instead string }{
	{`^got (import|from),`, "a script imports nothing, and has math and its dice already"},
	{`^undefined: random`, "for chance, write roll(die(6)) or roll(chance(1, 3))"},
	{`^undefined: round\b`, "write math.round"},
	{`^got '\*\*', want`, "for a power, write math.pow(x, y)"},
	{`^got is,`, "write == or !="},
	{`^got for, want '[,)]'`, "put [ ] round a loop within a call, as in sum([x for x in xs])"},
	{`^\S+ does not associate with`, "for a range, write a < b and b < c"},
	{`^not an identifier`, `if the name is a word of the language, such as def or class, write getattr(unit, "def")`},
	{`^can't assign to \S+ field of struct`, "make a changed copy, as in state + struct(hp = 2)"},
	{`^unhandled index operation struct`, "name a part with a dot, as in p.attackers"},
	{`^unknown binary op: (bool \S+ (int|float|bool)|(int|float) \S+ bool)`, "int( ) makes 1 or 0 of True or False"},
	{`^(unknown binary op: |\w+: )?(distribution \S+ \w+|\w+ [-+*/<>=%]+ distribution)\b`, "put roll( ) round the distribution to get an outcome"},
}

func withAdvice(problem string) string {
	for _, a := range advice {
		if regexp.MustCompile(a.problem).MatchString(problem) {
			return problem + "; " + a.instead
		}
	}
	return problem
}
