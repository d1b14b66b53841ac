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

// maxMarines limits the length of a list or a roster file.
const maxMarines = 10_000

const squadHelp = `Write a squad as COUNTxSKILL, such as 21x100 or 10x100,5x80,62.
Or give a roster: an xlsx or CSV file with the columns name, fighting and mechanical.`

type marine struct {
	name       string
	skill      int // the one that the operation needs: fighting or mechanical
	mechanical int // set only by addMechanicalSkills, for an operation that needs both
}

func skillsOf(marines []marine) (skills []int) {
	for _, m := range marines {
		skills = append(skills, m.skill)
	}
	return skills
}

type encodingInput struct {
	Encoding string `json:"encoding" help:"read a CSV roster in this ENCODING, such as windows-1250 (default: UTF-8)"`
}

// readMarines reads the input with the given JSON key, which is a typed list or a roster file.
// From a roster it takes the skill in skillColumn.
func (in encodingInput) readMarines(env op.Env, key string, source op.TextOrFile, skillColumn int) ([]marine, error) {
	if source.File.Given() {
		return readRoster(env, source.File, in.Encoding, skillColumn)
	}
	marines, err := parseMarines(env, key, source.Text)
	if err == nil {
		warnOfStars(env, marines)
	}
	return marines, err
}

// warnOfStars warns if the skills seem to be the stars that the game shows.
func warnOfStars(env op.Env, marines []marine) {
	const maxStars = 5
	if len(marines) < 2 { // one small number is more likely a count; see warnOfCounts
		return
	}
	if best := slices.Max(skillsOf(marines)); best > 0 && best <= maxStars {
		env.Warnf("no marine has a skill above %d, but skills are from 0 to %d; if these are stars, multiply them by %d",
			best, boarding.MaxSkill, boarding.MaxSkill/maxStars)
	}
}

// largestSquad is the most marines that can board a ship without a mod.
const largestSquad = 21

// warnOfCounts warns if an item of a typed list seems to confuse the number of marines with their skill.
func warnOfCounts(env op.Env, input fault.Input, item string, count, skill int, isBareAndAlone bool) {
	mayBeACount := skill > 0 && skill <= largestSquad
	switch {
	case count == 0:
		env.Warnf("%s: %s adds no marines; the count comes first, as in 5x80", input, fault.Quote(item))
	case mayBeACount && isBareAndAlone:
		env.Warnf("%s is one marine of skill %d; for %d marines, add their skill, as in %dx80", input, skill, skill, skill)
	case mayBeACount && count > largestSquad && count <= boarding.MaxSkill:
		env.Warnf("%s: %s is %d marines of skill %d; for %d of skill %d, write %dx%d",
			input, fault.Quote(item), count, skill, skill, count, skill, count)
	}
}

var countAndSkill = regexp.MustCompile(`^(?:(\d+)\s*[xX×*]\s*)?(\d+)$`)

// parseMarines reads a list such as "10x100,5x80,62".
func parseMarines(env op.Env, key, list string) ([]marine, error) {
	input := fault.Input(key)
	if list == "" {
		return nil, fault.Newf("%s is missing; give a list of skills such as 21x100, or a roster file", input)
	}
	var marines []marine
	var errs []error
	for item := range strings.SplitSeq(strings.TrimRight(list, ", "), ",") {
		item = strings.TrimSpace(item)
		match := countAndSkill.FindStringSubmatch(item)
		if match == nil {
			errs = append(errs, fault.Newf("%s: %s is not a skill such as 80, a count and a skill such as 5x80, "+
				"or a file; separate the items with commas", input, fault.Quote(item)))
			continue
		}
		// On overflow Atoi returns the largest int, which the checks below reject.
		count := 1
		if match[1] != "" {
			count, _ = strconv.Atoi(match[1])
		}
		skill, _ := strconv.Atoi(match[2])
		switch {
		case skill > boarding.MaxSkill:
			errs = append(errs, fault.Newf("%s: the skill in %s is too high; it must be 0 to %d",
				input, fault.Quote(item), boarding.MaxSkill))
		case count > maxMarines-len(marines):
			return nil, fault.InField(key, tooManyMarinesError())
		default:
			warnOfCounts(env, input, item, count, skill, key == "marines" && match[1] == "" && item == strings.TrimSpace(list))
			marines = append(marines, slices.Repeat([]marine{{skill: skill}}, count)...)
		}
	}
	return marines, errors.Join(errs...)
}

func tooManyMarinesError() error {
	return fault.Newf("there are too many marines; the maximum is %d", maxMarines)
}

// describeSquad names a squad for use in a sentence, as in "9 marines of skill 60 to 100".
func describeSquad(squad []int) string {
	skill := fmt.Sprint(slices.Min(squad))
	if slices.Max(squad) > slices.Min(squad) {
		skill += fmt.Sprint(" to ", slices.Max(squad))
	}
	return render.Count(len(squad), "marine") + " of skill " + skill
}
