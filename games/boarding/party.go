package boarding

// A party is some living marines. Those of equal skill are alike, so a party is known by how many of each skill
// it has. These counts are the digits of its number, and a death lowers that by the digit's stride.
type party struct {
	size, attack int
	exposure     float64
	deaths       []death
}

type death struct {
	stride   int
	exposure float64 // of all its marines who have that skill
}

// A grade is the marines of one skill.
type grade struct{ skill, count int }

func gradesOf(squad []int) (grades []grade) {
	for _, skill := range bestFirst(squad) {
		if len(grades) == 0 || grades[len(grades)-1].skill != skill {
			grades = append(grades, grade{skill: skill})
		}
		grades[len(grades)-1].count++
	}
	return grades
}

// countParties is a float, since it may be vast.
func countParties(grades []grade) float64 {
	parties := 1.0
	for _, g := range grades {
		parties *= float64(g.count + 1)
	}
	return parties
}

// partiesOf lists every party of these grades, by number.
func partiesOf(grades []grade) []party {
	parties := []party{{}}
	for _, g := range grades {
		stride := len(parties)
		for count := 1; count <= g.count; count++ {
			joined := death{stride, float64(count * exposure(g.skill))}
			for _, p := range parties[:stride] {
				deaths := append(p.deaths[:len(p.deaths):len(p.deaths)], joined)
				parties = append(parties, party{p.size + count, p.attack + count*g.skill, p.exposure + joined.exposure, deaths})
			}
		}
	}
	return parties
}
