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

const listedDepth = 2

// everyRoll plays a game in every way that its dice can fall, and returns the chance of each result.
func everyRoll(play func(roll func(faces []int) int) int) map[int]*big.Rat {
	chances := map[int]*big.Rat{}
	for path := []int{}; ; {
		var sides []int
		ways := int64(1)
		result := play(func(faces []int) int {
			if len(path) == len(sides) {
				path = append(path, 0)
			}
			sides, ways = append(sides, len(faces)), ways*int64(len(faces))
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

// A plainDie lies on the table.
type plainDie struct {
	faces        []int
	shows, place int
}

// playPlainly handles a pool as a player would.
func playPlainly(dice [][]int, modifiers []modifier, roll func([]int) int) (sum int) {
	var pool []plainDie
	for place, faces := range dice {
		pool = append(pool, plainDie{faces, roll(faces), place})
	}
	counted, successes := false, 0
	for _, m := range modifiers {
		if m.ranks() {
			slices.SortStableFunc(pool, func(a, b plainDie) int { return cmp.Or(b.shows-a.shows, a.place-b.place) })
			n := min(m.number, len(pool))
			pool = map[string][]plainDie{"kh": pool[:n], "dh": pool[n:], "kl": pool[len(pool)-n:], "dl": pool[:len(pool)-n]}[m.name]
			continue
		}
		counted = counted || m.counts()
		for i, d := range pool {
			meets := func(face int) bool {
				return map[string]bool{"": face == slices.Max(d.faces), "=": face == m.number, "<": face < m.number, ">=": face >= m.number}[m.sign]
			}
			if !meets(d.shows) {
				continue
			}
			successes += map[string]int{"cs": 1, "cf": -1}[m.name]
			if m.name == "ro" {
				pool[i].shows = roll(d.faces)
			}
			for depth, face := 0, d.shows; m.explodes() && meets(face) && depth < listedDepth; depth++ {
				if face = roll(d.faces); m.name == "!" {
					pool = append(pool, plainDie{d.faces, face, d.place})
				} else {
					pool[i].shows += face
				}
			}
		}
	}
	if counted {
		return successes
	}
	for _, d := range pool {
		sum += d.shows
	}
	return sum
}

func drawModifiers(t *rapid.T) (modifiers []modifier, text string) {
	for range rapid.IntRange(0, 4).Draw(t, "modifiers") {
		m := modifier{name: rapid.SampledFrom([]string{"kh", "kl", "dh", "dl", "ro", "!", "!!", "cs", "cf"}).Draw(t, "name")}
		argument := ""
		if !m.explodes() || rapid.Bool().Draw(t, "tested") {
			if m.number = rapid.IntRange(1, 3).Draw(t, "number"); !m.ranks() {
				m.sign = rapid.SampledFrom([]string{"=", "<", ">="}).Draw(t, "sign")
			}
			argument = fmt.Sprint(m.sign, m.number)
		}
		rollsTooMuch := m.name == "ro" && slices.ContainsFunc(modifiers, func(e modifier) bool { return e.name == "ro" || e.name == "!" && e.sign != "" })
		if clash(modifiers, m) == "" && !rollsTooMuch {
			modifiers, text = append(modifiers, m), text+m.name+argument
		}
	}
	return modifiers, text
}

func TestPoolsAgreeWithListingEveryRoll(t *testing.T) {
	kinds := map[string][]int{"d2": {1, 2}, "d3": {1, 2, 3}, "dF": {-1, 0, 1}, "d{1,3,3}": {1, 3, 3}, "d{2,40}": {2, 40}}
	kind := rapid.SampledFrom([]string{"d2", "d3", "dF", "d{1,3,3}", "d{2,40}"})
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(kind, 1, 3).Draw(t, "dice")
		expression := "{" + strings.Join(names, ",") + "}"
		if rapid.Bool().Draw(t, "alike") {
			names, expression = slices.Repeat(names[:1], len(names)), fmt.Sprint(len(names), names[0])
		}
		var dice [][]int
		for _, name := range names {
			dice = append(dice, kinds[name])
		}
		modifiers, text := drawModifiers(t)
		want := everyRoll(func(roll func([]int) int) int { return playPlainly(dice, modifiers, roll) })
		got, err := Evaluate(t.Context(), expression+text, listedDepth)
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
