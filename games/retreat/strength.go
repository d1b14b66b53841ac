package retreat

// A Strength is the computer's estimate of a side's strength, with the result of each step.
type Strength struct {
	Stacks []Worth `json:"stacks"`
	Troops int     `json:"troops"` // the sum of the stacks

	WithStats  int `json:"with_stats"` // after the hero's attack and defence
	WithMorale int `json:"with_morale"`
	Army       int `json:"army"` // after morale and luck

	Spells      []Worth `json:"spells,omitempty"`
	CappedMagic int     `json:"capped_magic"` // the spells' sum, capped at 3.5 times the best one's score
	Magic       int     `json:"magic"`        // after the discount for exceeding the army

	Total int `json:"total"` // army and magic, plus 10% in a town
}

// A Worth is the strength of one stack, or of a spell's charges.
type Worth struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Worth int    `json:"worth"`
}

// scaled multiplies, and truncates the result as the game does.
func scaled(n int, by float64) int { return int(float64(n) * by) }

func (s Side) strength(defendsTown bool) (st Strength) {
	for _, stack := range s.Army {
		worth := stack.worth()
		st.Stacks = append(st.Stacks, worth)
		st.Troops += worth.Worth
	}
	st.WithStats, st.WithMorale, st.Army = st.Troops, st.Troops, st.Troops
	if s.Hero {
		st.WithStats = scaled(st.Troops, tables().stats.at(s.Attack+s.Defence))
		st.WithMorale = st.WithStats * (48 + s.Morale) / 48
		if s.Morale < 0 {
			st.WithMorale = st.WithStats * (24 + s.Morale) / 24
		}
		st.Army = st.WithMorale * (16 + s.Luck) / 16
		st.Spells, st.CappedMagic = s.magic()
		st.Magic = discountMagic(st.CappedMagic, st.Army)
	}
	st.Total = st.Army + st.Magic
	if defendsTown {
		st.Total = 11 * st.Total / 10
	}
	return st
}

func (s Stack) worth() Worth {
	n := s.Count
	if !s.Acted {
		n = 6 * n / 5
	}
	var mu float64
	for _, bonus := range tables().sizeBonuses {
		if n >= bonus.minCount {
			mu = bonus.mu
		}
	}
	creature, name := tables().creatures.get(s.Creature)
	return Worth{name, s.Count, scaled(n*creature.alpha, 1+float64(float32(creature.k*mu)))}
}

// magic sums the spells in the table's order. The game uses the order of the hero's slots, so rounding can differ.
func (s Side) magic() (spells []Worth, capped int) {
	t := tables()
	charges := map[string]int{}
	for given, n := range s.Spells {
		_, name := t.spells.get(given)
		charges[name] = n
	}
	sum, best := 0, -1
	for i, name := range t.spells.names {
		if n, known := charges[name]; known {
			score := scaled(t.spells.values[i].value, powerMultiplier(t.spells.values[i], s.Power))
			before := sum
			sum = int(float64(sum) + float64(float64(score)*t.charges.at(n)))
			best = max(best, score)
			spells = append(spells, Worth{name, n, sum - before})
		}
	}
	return spells, min(sum, scaled(best, 3.5))
}

func powerMultiplier(s spell, power int) float64 {
	switch {
	case s.scales:
		return tables().power.at(power)
	case power == 1:
		return 0.25
	case power == 2:
		return 0.5
	}
	return 1
}

// discountMagic reduces magic that exceeds the army's strength.
func discountMagic(magic, army int) int {
	switch {
	case magic > 2*army:
		return scaled(army, 1.25)
	case 2*magic > 3*army:
		return army
	case magic > army:
		return scaled(army, 0.75)
	}
	return magic
}
