package boarding

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

const (
	mostMarines = 10_000 // in a list or a roster
	marinesHelp = `A squad is written as COUNTxSKILL, such as 21x100 or 10x100,5x80,62.
It may also be a roster file, xlsx or CSV, with the columns name, fighting and mechanical.`
)

// A marine has the one skill that matters to the question at hand.
type marine struct {
	name  string
	skill int
}

type marines []marine

func (ms marines) skills() (skills []int) {
	for _, m := range ms {
		skills = append(skills, m.skill)
	}
	return skills
}

type rosterOptions struct {
	Encoding string `json:"encoding" help:"read a text roster as this character SET, such as windows-1250 (default: UTF-8)"`
}

// marines reads a list or a roster, for the skill in one of the roster's columns.
func (o rosterOptions) marines(env op.Env, given op.TextOrFile, skill int) (marines, error) {
	if given.File.Given() {
		return readRoster(env, given.File, o.Encoding, skill)
	}
	return parseMarines(given.Text)
}

var countAndSkill = regexp.MustCompile(`^(?:(\d+)\s*[xX×*]\s*)?(\d+)$`)

func parseMarines(list string) (all marines, err error) {
	if list == "" {
		return nil, fault.Newf("the marines are missing; write them as --marines 21x100, or name a roster file")
	}
	var faults []error
	for item := range strings.SplitSeq(strings.TrimRight(list, ", "), ",") {
		item = strings.TrimSpace(item)
		parts := countAndSkill.FindStringSubmatch(item)
		if parts == nil {
			faults = append(faults, fault.Newf("marines: %s is neither a skill such as 80, nor a count and skill such as 5x80, nor a file; part them with commas", fault.Quote(item)))
			continue
		}
		count := 1
		if parts[1] != "" {
			count, _ = strconv.Atoi(parts[1]) // too many digits give the largest int
		}
		switch skill, _ := strconv.Atoi(parts[2]); {
		case skill > boarding.MaxSkill:
			faults = append(faults, fault.Newf("marines: %s has too high a skill; it must be 0 to %d", fault.Quote(item), boarding.MaxSkill))
		case count > mostMarines-len(all):
			return nil, tooMany()
		default:
			all = append(all, slices.Repeat(marines{{skill: skill}}, count)...)
		}
	}
	return all, errors.Join(faults...)
}

func tooMany() error { return fault.Newf("there are too many marines; the limit is %d", mostMarines) }

// aSquad names a squad in a sentence.
func aSquad(squad []int) string {
	skill := fmt.Sprint(slices.Min(squad))
	if slices.Max(squad) > slices.Min(squad) {
		skill += fmt.Sprint(" to ", slices.Max(squad))
	}
	return render.Count(len(squad), "marine") + " of skill " + skill
}
