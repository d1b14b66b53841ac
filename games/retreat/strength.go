package retreat

// A Strength is what the computer makes of a side, step by step.
type Strength struct {
	Stacks []Worth `json:"stacks"`
	Troops int     `json:"troops"` // their sum

	WithStats  int `json:"with_stats"` // the hero's attack and defence
	WithMorale int `json:"with_morale"`
	Army       int `json:"army"` // with luck too

	Spells      []Worth `json:"spells,omitempty"`
	CappedMagic int     `json:"capped_magic"` // their sum, held to 3.5 times the best one's score
	Magic       int     `json:"magic"`        // and then held to what the army allows

	Total int `json:"total"` // army and magic, with a tenth more in a town
}

// A Worth is that of a stack, or of a spell's charges.
type Worth struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Worth int    `json:"worth"`
}

// scaled drops the fraction of a product.
func scaled(n int, by float64) int { return int(float64(n) * by) }

func (s Side) strength(defendsTown bool) (st Strength) {
	for _, stack := range s.Army {
		worth := stack.worth()
		st.Stacks, st.Troops = append(st.Stacks, worth), st.Troops+worth.Worth
	}
	st.WithStats, st.WithMorale, st.Army = st.Troops, st.Troops, st.Troops
	if s.Hero {
		st.WithStats = scaled(st.Troops, tables().stats.at(s.Attack+s.Defence))
		if st.WithMorale = st.WithStats * (48 + s.Morale) / 48; s.Morale < 0 {
			st.WithMorale = st.WithStats * (24 + s.Morale) / 24
		}
		st.Army = st.WithMorale * (16 + s.Luck) / 16
		st.Spells, st.CappedMagic = s.magic()
		st.Magic = magicAllowed(st.CappedMagic, st.Army)
	}
	if st.Total = st.Army + st.Magic; defendsTown {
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
	for _, crowd := range tables().crowds {
		if n >= crowd.least {
			mu = crowd.mu
		}
	}
	creature, name := tables().creatures.get(s.Creature)
	return Worth{name, s.Count, scaled(n*creature.alpha, 1+float64(float32(creature.k*mu)))}
}

// magic goes through the spells in the table's order. The game goes by the hero's slots.
func (s Side) magic() (spells []Worth, capped int) {
	t, charges := tables(), map[string]int{}
	for given, n := range s.Spells {
		_, name := t.spells.get(given)
		charges[name] = n
	}
	sum, best := 0, -1
	for i, name := range t.spells.names {
		if n, known := charges[name]; known {
			score, before := scaled(t.spells.things[i].value, potency(t.spells.things[i], s.Power)), sum
			sum, best = int(float64(sum)+float64(float64(score)*t.charges.at(n))), max(best, score)
			spells = append(spells, Worth{name, n, sum - before})
		}
	}
	return spells, min(sum, scaled(best, 3.5))
}

func potency(s spell, power int) float64 {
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

// magicAllowed discounts magic that outweighs the army.
func magicAllowed(magic, army int) int {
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
