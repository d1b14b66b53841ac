package heroes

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
		strengthTable("The computer", a.battle.AI, a.Working.AI),
		strengthTable("You", a.battle.Opponent, a.Working.Opponent),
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
		sentences = append(sentences, advice(a.Limits[0], 1))
	default:
		sentences = append(sentences, "Changing one stack at a time:")
		for _, limit := range a.Limits {
			notes += "  - " + advice(limit, 0) + "\n"
		}
	}
	if a.OtherRulesDiffer {
		notes += fmt.Sprintf("The sources disagree here: under --rules %s it %ss.\n", ruleSets[!a.rules.Reconstruction], verbs[!a.Flees])
	}
	return render.Paragraph(strings.Join(sentences, " ")) + notes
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

// strengthTable shows each step that changes the side's strength.
func strengthTable(title string, side retreat.Side, s retreat.Strength) string {
	table, sum := render.NewTable(fmt.Sprintf("<%-44s", title), "     Adds", " Strength"), 0
	step := func(to int, format string, args ...any) {
		if to != sum {
			table.Add(fmt.Sprintf(format, args...), render.Number(to-sum, 0), render.Number(to, 0))
		}
		sum = to
	}
	for i, stack := range s.Stacks {
		step(sum+stack.Worth, "%s, %s", creatures(stack.Count, stack.Name), map[bool]string{true: "having acted", false: "yet to act"}[side.Army[i].Acted])
	}
	step(s.WithStats, "attack %d and defence %d", side.Attack, side.Defence)
	step(s.WithMorale, "morale %d", side.Morale)
	step(s.Army, "luck %d", side.Luck)
	for _, spell := range s.Spells {
		step(sum+spell.Worth, "%s of %s, at power %d", render.Count(spell.Count, "charge"), spell.Name, side.Power)
	}
	if s.Spells == nil {
		step(s.Army+s.CappedMagic, "a hero with no spell")
	}
	step(s.Army+s.CappedMagic, "magic held to 3.5 times the best spell")
	step(s.Army+s.Magic, "magic that outweighs the army")
	step(s.Total, "defending a town")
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
