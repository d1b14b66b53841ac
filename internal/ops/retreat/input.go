package retreat

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/retreat"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/strictjson"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

type input struct {
	Battle     op.File `json:"battle" arg:"[BATTLE.json]" mib:"1"`
	Army       op.List `json:"army" help:"the computer's STACKS, such as \"20 druids, 5 elves\""`
	Against    op.List `json:"against" help:"your STACKS; for each, the answer says how many you can bring"`
	Artifacts  op.List `json:"artifacts" help:"the NAMES of its hero's artifacts; with none it never flees"`
	Difficulty string  `json:"difficulty" help:"the computer's difficulty LEVEL: dumb, average, smart or genius"`
	AIAttacks  bool    `json:"ai_attacks" help:"the computer is the attacker"`
	Siege      bool    `json:"siege" help:"the side that does not attack defends a town"`
	NoTown     bool    `json:"no_town" help:"the computer's player owns no town"`

	Experience *int    `json:"experience" help:"its hero has N experience"`
	Attack     *int    `json:"attack" help:"its hero's attack is N"`
	Defence    *int    `json:"defence" help:"its hero's defence is N"`
	Power      *int    `json:"power" help:"its hero's spell power is N (default 1)"`
	Morale     *int    `json:"morale" help:"its morale is N, from -3 to 3"`
	Luck       *int    `json:"luck" help:"its luck is N, from -3 to 3"`
	Spells     op.List `json:"spells" help:"its hero's combat SPELLS and their charges, such as \"3 lightning bolt, 1 haste\""`

	MyAttack  *int    `json:"my_attack" help:"your hero's attack is N"`
	MyDefence *int    `json:"my_defence" help:"your hero's defence is N"`
	MyPower   *int    `json:"my_power" help:"your hero's spell power is N (default 1)"`
	MyMorale  *int    `json:"my_morale" help:"your morale is N"`
	MyLuck    *int    `json:"my_luck" help:"your luck is N"`
	MySpells  op.List `json:"my_spells" help:"your hero's combat SPELLS"`
	NoHero    bool    `json:"no_hero" help:"your army has no hero"`

	Rules  string `json:"rules" help:"follow this SOURCE: article or reconstruction"`
	Milder bool   `json:"milder" help:"assume that a strength over 40000 lowers the danger level by only 0.10"`
}

// battle reads the battle file, if there is one, and then applies the other inputs to it.
func (in input) battle() (retreat.Battle, error) {
	file := struct {
		Version int `json:"version,omitempty"`
		retreat.Battle
	}{Battle: retreat.NewBattle()}
	b := &file.Battle
	if in.Battle.Given() {
		if err := strictjson.ReadAndCheck(in.Battle, 1, &file, func() error { return b.Check() }); err != nil {
			return *b, err
		}
	} else if in.Army == nil && in.Against == nil {
		return *b, fault.Newf("no battle was given; give a battle file, or describe one with %s, %s and %s",
			fault.Input("army"), fault.Input("against"), fault.Input("difficulty"))
	}
	b.Difficulty = cmp.Or(in.Difficulty, b.Difficulty)
	b.AIAttacks = b.AIAttacks || in.AIAttacks
	b.Siege = b.Siege || in.Siege
	b.AIOwnsTown = b.AIOwnsTown && !in.NoTown
	b.Opponent.Hero = b.Opponent.Hero && !in.NoHero
	if in.Artifacts != nil {
		b.AI.Artifacts = splitItems(in.Artifacts)
	}
	op.Override(&b.AI.Experience, in.Experience)
	ai := sideInput{in.Army, in.Spells, in.Attack, in.Defence, in.Power, in.Morale, in.Luck}
	opponent := sideInput{in.Against, in.MySpells, in.MyAttack, in.MyDefence, in.MyPower, in.MyMorale, in.MyLuck}
	ai.apply(&b.AI)
	opponent.apply(&b.Opponent)
	return *b, inInputs(b.Check())
}

type sideInput struct {
	army, spells                         op.List
	attack, defence, power, morale, luck *int
}

func (f sideInput) apply(side *retreat.Side) {
	op.Override(&side.Attack, f.attack)
	op.Override(&side.Defence, f.defence)
	op.Override(&side.Power, f.power)
	op.Override(&side.Morale, f.morale)
	op.Override(&side.Luck, f.luck)
	if f.army != nil {
		side.Army = nil
	}
	for _, item := range splitItems(f.army) {
		name, count := parseCountedItem(actedSuffix.ReplaceAllString(item, ""))
		side.Army = append(side.Army, retreat.Stack{Creature: name, Count: count, Acted: actedSuffix.MatchString(item)})
	}
	if f.spells != nil {
		side.Spells = map[string]int{}
	}
	for _, item := range splitItems(f.spells) {
		name, charges := parseCountedItem(item)
		side.Spells[name] += charges
	}
}

var (
	separator   = regexp.MustCompile(`(?i)(^|\s)and\s|[;+]`)
	thousands   = regexp.MustCompile(`(?i)(^|[;+]|\sand\s)\s*\d{1,3}(;\d{3})+\b`)
	actedSuffix = regexp.MustCompile(`(?i)\s+\(?acted\)?$`)
	countFirst  = regexp.MustCompile(`^(-?\d+)\s*[xX×]?\s*(\D+)$`)
	countLast   = regexp.MustCompile(`^(\D+?)(?:\s*[:=×]|\s+[xX]?)\s*(-?\d+)$`)
)

// splitItems returns a list's items, which may be separated by "and", ";" or "+" as well as by commas.
func splitItems(list op.List) (items []string) {
	for _, item := range separator.Split(joinWithoutThousandsCommas(list), -1) {
		item = strings.TrimSpace(item)
		if item != "" && !strings.EqualFold(item, "none") {
			items = append(items, item)
		}
	}
	return items
}

// joinWithoutThousandsCommas joins a list with semicolons. The list was split at every comma,
// so this also repairs a count such as "1,200 peasants".
func joinWithoutThousandsCommas(list op.List) string {
	return thousands.ReplaceAllStringFunc(strings.Join(list, ";"), func(count string) string {
		return count[:1] + strings.ReplaceAll(count[1:], ";", "")
	})
}

// parseCountedItem reads "3 wolves", "wolves: 3" or "wolf". Anything else is returned as the name,
// which Battle.Check then rejects.
func parseCountedItem(item string) (name string, count int) {
	name, digits := item, "1"
	if parts := countFirst.FindStringSubmatch(item); parts != nil {
		digits, name = parts[1], parts[2]
	} else if parts := countLast.FindStringSubmatch(item); parts != nil {
		name, digits = parts[1], parts[2]
	}
	count, _ = strconv.Atoi(digits) // too many digits give the largest int
	return name, count
}

// inInputs rewrites the faults of Battle.Check, so that each names one of the operation's inputs and not a JSON path.
func inInputs(err error) error {
	var faults []error
	for _, f := range fault.All(err) {
		faults = append(faults, fault.Newf("%s: %s", inputAt(f.Path), f.Reason))
	}
	return errors.Join(faults...)
}

// inputAt returns the input that sets the value at a path in a Battle, such as "ai.army[0].count".
func inputAt(path string) fault.Input {
	path, _, _ = strings.Cut(path, "[")
	if path == "opponent.army" {
		return "against"
	}
	if key, found := strings.CutPrefix(path, "opponent."); found {
		return fault.Input("my_" + key)
	}
	return fault.Input(strings.TrimPrefix(path, "ai."))
}
