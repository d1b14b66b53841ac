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
	Difficulty string  `json:"difficulty" help:"its LEVEL: dumb, average, smart or genius"`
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
	Milder bool   `json:"milder" help:"what if a strength over 40000 took only 0.10 off the danger level?"`
}

// battle returns the file's battle, if there is one, as the flags change it.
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
		return *b, fault.Newf("name a battle's file, or describe the battle with flags, as in:\n  %s", example)
	}
	b.Difficulty = cmp.Or(in.Difficulty, b.Difficulty)
	b.AIAttacks, b.Siege = b.AIAttacks || in.AIAttacks, b.Siege || in.Siege
	b.AIOwnsTown, b.Opponent.Hero = b.AIOwnsTown && !in.NoTown, b.Opponent.Hero && !in.NoHero
	if in.Artifacts != nil {
		b.AI.Artifacts = named(in.Artifacts)
	}
	op.Override(&b.AI.Experience, in.Experience)
	its := sideFlags{in.Army, in.Spells, in.Attack, in.Defence, in.Power, in.Morale, in.Luck}
	mine := sideFlags{in.Against, in.MySpells, in.MyAttack, in.MyDefence, in.MyPower, in.MyMorale, in.MyLuck}
	its.apply(&b.AI)
	mine.apply(&b.Opponent)
	return *b, byFlag(b.Check())
}

type sideFlags struct {
	army, spells                         op.List
	attack, defence, power, morale, luck *int
}

func (f sideFlags) apply(side *retreat.Side) {
	op.Override(&side.Attack, f.attack)
	op.Override(&side.Defence, f.defence)
	op.Override(&side.Power, f.power)
	op.Override(&side.Morale, f.morale)
	op.Override(&side.Luck, f.luck)
	if f.army != nil {
		side.Army = nil
	}
	for _, item := range named(f.army) {
		name, count := counted(acted.ReplaceAllString(item, ""))
		side.Army = append(side.Army, retreat.Stack{Creature: name, Count: count, Acted: acted.MatchString(item)})
	}
	if f.spells != nil {
		side.Spells = map[string]int{}
	}
	for _, item := range named(f.spells) {
		name, charges := counted(item)
		side.Spells[name] += charges
	}
}

var (
	and        = regexp.MustCompile(`(?i)(^|\s)and\s|[;+]`)
	thousands  = regexp.MustCompile(`(?i)(^|[;+]|\sand\s)\s*\d{1,3}(;\d{3})+\b`)
	acted      = regexp.MustCompile(`(?i)\s+\(?acted\)?$`)
	countFirst = regexp.MustCompile(`^(-?\d+)\s*[xX×]?\s*(\D+)$`)
	countLast  = regexp.MustCompile(`^(\D+?)(?:\s*[:=×]|\s+[xX]?)\s*(-?\d+)$`)
)

// named returns a list's items, which "and" may part as well as commas.
func named(list op.List) (items []string) {
	for _, item := range and.Split(rejoined(list), -1) {
		if item = strings.TrimSpace(item); item != "" && !strings.EqualFold(item, "none") {
			items = append(items, item)
		}
	}
	return items
}

// rejoined puts a list together again, without the commas of a count such as that of "1,200 peasants".
func rejoined(list op.List) string {
	return thousands.ReplaceAllStringFunc(strings.Join(list, ";"), func(count string) string {
		return count[:1] + strings.ReplaceAll(count[1:], ";", "")
	})
}

// counted reads "3 wolves", "wolves: 3" or "wolf". Anything else is left whole, to be refused as a name.
func counted(item string) (name string, count int) {
	name, digits := item, "1"
	if parts := countFirst.FindStringSubmatch(item); parts != nil {
		digits, name = parts[1], parts[2]
	} else if parts := countLast.FindStringSubmatch(item); parts != nil {
		name, digits = parts[1], parts[2]
	}
	count, _ = strconv.Atoi(digits) // too many digits give the largest int
	return name, count
}

var (
	field = regexp.MustCompile(`^(ai\.|opponent\.)?(\w+).*?: `)
	flags = strings.NewReplacer("ai.", "", "opponent.army", "against", "opponent.", "my-")
)

// byFlag makes each of a battle's faults start with its flag, in place of its field.
func byFlag(err error) error {
	if err == nil {
		return nil
	}
	var faults []error
	for problem := range strings.SplitSeq(err.Error(), "\n") {
		parts := field.FindStringSubmatch(problem)
		faults = append(faults, fault.Newf("--%s: %s", flags.Replace(parts[1]+parts[2]), problem[len(parts[0]):]))
	}
	return errors.Join(faults...)
}
