package retreat

import (
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/retreat"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

var verbs = map[bool]string{true: "flee", false: "stay"}

func (a *answer) Text() string {
	parts := []string{
		a.verdict(),
		strengthTable("The computer", a.Working.AISteps),
		strengthTable("You", a.Working.OpponentSteps),
	}
	if a.Working.Terms != nil {
		parts = append(parts, a.dangerTable(), render.Paragraph(a.comparison()))
	}
	if len(a.Tips) > 0 {
		parts = append(parts, fmt.Sprintf("It would %s, all else being the same, if:\n  - %s\n", verbs[!a.Flees], strings.Join(a.Tips, "\n  - ")))
	}
	return strings.Join(parts, "\n")
}

func (a *answer) verdict() string {
	var yours []string
	for _, limit := range a.Limits {
		yours = append(yours, creatures(limit.Count, limit.Creature))
	}
	sentences := []string{fmt.Sprintf("Against %s, the computer %ss.", render.List(yours), verbs[a.Flees])}
	var notes string
	switch {
	case a.Held != "":
		sentences = append(sentences, "You can bring any army, since "+a.Held+".")
	case a.Danger <= 0:
		sentences = append(sentences, "You can bring any army, since its danger level is not above 0.")
	case len(a.Limits) == 1:
		sentences = append(sentences, a.Advice[0])
	default:
		sentences = append(sentences, "Changing one stack at a time:")
		notes = "  - " + strings.Join(a.Advice, "\n  - ") + "\n"
	}
	if a.OtherRulesDiffer {
		notes += fmt.Sprintf("The sources disagree here: under --rules %s it %ss.\n", ruleSets[!a.rules.Reconstruction], verbs[!a.Flees])
	}
	return render.Paragraph(strings.Join(sentences, " ")) + notes
}

func adviceOn(limits []retreat.Limit) (sentences []string) {
	least := 0
	if len(limits) == 1 { // an army needs somebody
		least = 1
	}
	for _, limit := range limits {
		sentences = append(sentences, advice(limit, least))
	}
	return sentences
}

// advice says how large a stack may be, of the counts from least up.
func advice(limit retreat.Limit, least int) string {
	plural := retreat.Plural(limit.Creature)
	if len(limit.Stays) == 0 {
		return fmt.Sprintf("It flees however few %s you bring.", plural)
	}
	var gaps []string
	for _, stays := range limit.Stays {
		switch last := stays[0] - 1; {
		case last == least:
			gaps = append(gaps, render.Number(last, 0))
		case last > least:
			gaps = append(gaps, render.Number(least, 0)+" to "+render.Number(last, 0))
		}
		least = stays[1] + 1
	}
	switch most := limit.Stays[len(limit.Stays)-1][1]; {
	case most == 0:
		return fmt.Sprintf("It stays only if you bring no %s.", plural)
	case most == retreat.MaxCount:
		return fmt.Sprintf("You can bring any number of %s.", plural)
	case gaps != nil:
		return fmt.Sprintf("You can bring up to %s before it flees, but not %s, where your magic counts for more.",
			creatures(most, limit.Creature), render.List(gaps))
	default:
		return fmt.Sprintf("You can bring up to %s; with %s it flees.", creatures(most, limit.Creature), render.Number(most+1, 0))
	}
}

func creatures(count int, name string) string {
	if count != 1 {
		name = retreat.Plural(name)
	}
	return render.Number(count, 0) + " " + name
}

func strengthTable(title string, steps []step) string {
	table := render.NewTable(fmt.Sprintf("<%-44s", title), "     Adds", " Strength")
	for _, s := range steps {
		table.Add(s.Name, render.Number(s.Adds, 0), render.Number(s.Strength, 0))
	}
	return table.String()
}

func (a *answer) dangerTable() string {
	table, sum := render.NewTable(fmt.Sprintf("<%-44s", "Its danger level"), "     Adds", "   Danger"), 0
	for _, term := range a.Working.Terms {
		sum += term.Value
		table.Add(term.Name, render.Number(float64(term.Value)/100, 2), render.Number(float64(sum)/100, 2))
	}
	return table.String()
}

func (a *answer) comparison() string {
	test := "at most"
	if a.rules.Reconstruction {
		test = "below"
	}
	own := render.Number(a.Strength, 0)
	prose := fmt.Sprintf("Its share is %s / (%s + 1.1 × %s) = %.4f. By the %s, it flees if that is %s %.2f",
		own, own, render.Number(a.OpponentStrength, 0), a.Share, a.Rules, test, a.Danger)
	if a.TooStrong > 0 {
		prose += ": that is, once your strength reaches " + render.Number(a.TooStrong, 0)
	}
	return prose + "."
}
