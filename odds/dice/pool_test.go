package dice

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const bruteForceDepth = 2

// enumerateRolls calls play once for every sequence of faces that its dice can show,
// and returns the probability of each result.
func enumerateRolls(play func(roll func(faces []int) int) int) map[int]*big.Rat {
	chances := map[int]*big.Rat{}
	for path := []int{}; ; {
		var sides []int
		ways := int64(1)
		result := play(func(faces []int) int {
			if len(path) == len(sides) {
				path = append(path, 0)
			}
			sides = append(sides, len(faces))
			ways *= int64(len(faces))
			return faces[path[len(sides)-1]]
		})
		chances[result] = new(big.Rat).Add(cmp.Or(chances[result], new(big.Rat)), big.NewRat(1, ways))
		for len(path) > 0 && path[len(path)-1] == sides[len(path)-1]-1 {
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			return chances
		}
		path[len(path)-1]++
	}
}

// A physicalDie is one die of a simulated pool, with the face that it shows.
type physicalDie struct {
	faces          []int
	face, position int
}

// simulatePool is the reference implementation: it rolls each die and applies each modifier as a player would.
func simulatePool(dice [][]int, modifiers []modifier, roll func([]int) int) (sum int) {
	var pool []physicalDie
	for position, faces := range dice {
		pool = append(pool, physicalDie{faces: faces, face: roll(faces), position: position})
	}
	counted := false
	successes := 0
	for _, m := range modifiers {
		if m.keepsOrDrops() {
			slices.SortStableFunc(pool, func(a, b physicalDie) int {
				return cmp.Or(b.face-a.face, a.position-b.position)
			})
			n := min(m.number, len(pool))
			pool = map[string][]physicalDie{
				"kh": pool[:n],
				"dh": pool[n:],
				"kl": pool[len(pool)-n:],
				"dl": pool[:len(pool)-n],
			}[m.name]
			continue
		}
		counted = counted || m.counts()
		for i, d := range pool {
			passes := func(face int) bool {
				return map[string]bool{
					"":   face == slices.Max(d.faces),
					"=":  face == m.number,
					"<":  face < m.number,
					">=": face >= m.number,
				}[m.operator]
			}
			if !passes(d.face) {
				continue
			}
			successes += map[string]int{"cs": 1, "cf": -1}[m.name]
			if m.name == "ro" {
				pool[i].face = roll(d.faces)
			}
			for depth, face := 0, d.face; m.explodes() && passes(face) && depth < bruteForceDepth; depth++ {
				face = roll(d.faces)
				if m.name == "!" {
					pool = append(pool, physicalDie{faces: d.faces, face: face, position: d.position})
				} else {
					pool[i].face += face
				}
			}
		}
	}
	if counted {
		return successes
	}
	for _, d := range pool {
		sum += d.face
	}
	return sum
}

func drawModifiers(t *rapid.T) (modifiers []modifier, text string) {
	names := rapid.SampledFrom([]string{"kh", "kl", "dh", "dl", "ro", "!", "!!", "cs", "cf"})
	for range rapid.IntRange(0, 4).Draw(t, "modifiers") {
		m := modifier{name: names.Draw(t, "name")}
		argument := ""
		if !m.explodes() || rapid.Bool().Draw(t, "tested") {
			m.number = rapid.IntRange(1, 3).Draw(t, "number")
			if !m.keepsOrDrops() {
				m.operator = rapid.SampledFrom([]string{"=", "<", ">="}).Draw(t, "sign")
			}
			argument = fmt.Sprint(m.operator, m.number)
		}
		tooManyToEnumerate := m.name == "ro" && slices.ContainsFunc(modifiers, func(e modifier) bool {
			return e.name == "ro" || e.name == "!" && e.operator != ""
		})
		if modifierConflict(modifiers, m) == "" && !tooManyToEnumerate {
			modifiers = append(modifiers, m)
			text += m.name + argument
		}
	}
	return modifiers, text
}

func TestPoolsMatchBruteForce(t *testing.T) {
	kinds := map[string][]int{"d2": {1, 2}, "d3": {1, 2, 3}, "dF": {-1, 0, 1}, "d{1,3,3}": {1, 3, 3}, "d{2,40}": {2, 40}}
	kind := rapid.SampledFrom([]string{"d2", "d3", "dF", "d{1,3,3}", "d{2,40}"})
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(kind, 1, 3).Draw(t, "dice")
		expression := "{" + strings.Join(names, ",") + "}"
		if rapid.Bool().Draw(t, "alike") {
			names = slices.Repeat(names[:1], len(names))
			expression = fmt.Sprint(len(names), names[0])
		}
		var dice [][]int
		for _, name := range names {
			dice = append(dice, kinds[name])
		}
		modifiers, text := drawModifiers(t)
		want := enumerateRolls(func(roll func([]int) int) int { return simulatePool(dice, modifiers, roll) })
		got, err := Evaluate(t.Context(), expression+text, bruteForceDepth)
		if err != nil || got.Dist.Len() != len(want) {
			t.Fatalf("%s%s gave %v, %v; want %v", expression, text, got.Dist, err, want)
		}
		for value, chance := range got.Dist.Chances() {
			if chance.String() != fmt.Sprint(want[value]) {
				t.Fatalf("%s%s gives %d with chance %v; want %v", expression, text, value, chance, want[value])
			}
		}
	})
}
