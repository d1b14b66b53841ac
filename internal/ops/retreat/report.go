package retreat

import (
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/retreat"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// verbs is indexed by whether the computer flees.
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
		parts = append(parts, fmt.Sprintf("It would %s, all else being the same, if:\n%s", verbs[!a.Flees], bullets(a.Tips)))
	}
	return strings.Join(parts, "\n")
}

func bullets(items []string) string { return "  - " + strings.Join(items, "\n  - ") + "\n" }

func (a *answer) verdict() string {
	var yours []string
	for _, limit := range a.Limits {
		yours = append(yours, formatStack(limit.Count, limit.Creature))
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
		notes = bullets(a.Advice)
	}
	if a.OtherRulesDiffer {
		otherSource := sourceNames[!a.rules.Reconstruction]
		notes += fmt.Sprintf("The sources disagree here: by the rules of the %s, it %ss.\n", otherSource, verbs[!a.Flees])
	}
	return render.Paragraph(strings.Join(sentences, " ")) + notes
}

func adviceForLimits(limits []retreat.Limit) (sentences []string) {
	minCount := 0
	if len(limits) == 1 { // an army cannot be empty
		minCount = 1
	}
	for _, limit := range limits {
		sentences = append(sentences, advice(limit, minCount))
	}
	return sentences
}

// advice says how large a stack may be. It ignores counts below minCount.
func advice(limit retreat.Limit, minCount int) string {
	plural := retreat.Plural(limit.Creature)
	if len(limit.Stays) == 0 {
		return fmt.Sprintf("It flees however few %s you bring.", plural)
	}
	var gaps []string
	for _, stays := range limit.Stays {
		switch last := stays[0] - 1; {
		case last == minCount:
			gaps = append(gaps, render.Number(last, 0))
		case last > minCount:
			gaps = append(gaps, render.Number(minCount, 0)+" to "+render.Number(last, 0))
		}
		minCount = stays[1] + 1
	}
	switch maxCount := limit.Stays[len(limit.Stays)-1][1]; {
	case maxCount == 0:
		return fmt.Sprintf("It stays only if you bring no %s.", plural)
	case maxCount == retreat.MaxCount:
		return fmt.Sprintf("You can bring any number of %s.", plural)
	case gaps != nil:
		return fmt.Sprintf("You can bring up to %s before it flees, but not %s, where your magic counts for more.",
			formatStack(maxCount, limit.Creature), render.List(gaps))
	default:
		return fmt.Sprintf("You can bring up to %s; with %s it flees.",
			formatStack(maxCount, limit.Creature), render.Number(maxCount+1, 0))
	}
}

func formatStack(count int, name string) string {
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
	table := render.NewTable(fmt.Sprintf("<%-44s", "Its danger level"), "     Adds", "   Danger")
	sum := 0
	for _, term := range a.Working.Terms {
		sum += term.Value
		table.Add(term.Name, render.Number(float64(term.Value)/100, 2), render.Number(float64(sum)/100, 2))
	}
	return table.String()
}

func (a *answer) comparison() string {
	test := "at maxCount"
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

// A step is one thing that changes a side's strength.
type step struct {
	Name     string `json:"name"`
	Adds     int    `json:"adds"`
	Strength int    `json:"strength"` // the running total
}

func strengthSteps(side retreat.Side, s retreat.Strength) (steps []step) {
	sum := 0
	addStep := func(to int, format string, args ...any) {
		if to != sum {
			steps = append(steps, step{fmt.Sprintf(format, args...), to - sum, to})
		}
		sum = to
	}
	for i, stack := range s.Stacks {
		status := "yet to act"
		if side.Army[i].Acted {
			status = "having acted"
		}
		addStep(sum+stack.Worth, "%s, %s", formatStack(stack.Count, stack.Name), status)
	}
	addStep(s.WithStats, "attack %d and defence %d", side.Attack, side.Defence)
	addStep(s.WithMorale, "morale %d", side.Morale)
	addStep(s.Army, "luck %d", side.Luck)
	for _, spell := range s.Spells {
		addStep(sum+spell.Worth, "%s of %s, at power %d", render.Count(spell.Count, "charge"), spell.Name, side.Power)
	}
	if s.Spells == nil {
		addStep(s.Army+s.CappedMagic, "a hero with no spell")
	}
	addStep(s.Army+s.CappedMagic, "magic held to 3.5 times the best spell")
	addStep(s.Army+s.Magic, "magic that outweighs the army")
	addStep(s.Total, "defending a town")
	return steps
}
