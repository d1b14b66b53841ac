package dice

// A fate is what some modifiers, none of them a keep or a drop, make of one die.
type fate struct {
	table
	die       roll
	modifiers []modifier
	top       int   // the die's highest face
	later     *fate // that of the modifiers after the first
	again     roll  // what the first modifier rolls, once that has been worked out
}

func (t table) newFate(die roll, modifiers []modifier) *fate {
	f := &fate{table: t, die: die, modifiers: modifiers}
	if len(modifiers) > 0 {
		_, f.top = die.bounds()
		f.later = t.newFate(die, modifiers[1:])
	}
	return f
}

func (f *fate) meets(m modifier, face int) bool {
	if m.sign == "" {
		return face == f.top
	}
	return holds(face, m.sign, m.number)
}

// settles returns what a face is worth, if it leads to no more rolling.
func (f *fate) settles(face int) (worth int, settled bool) {
	worth, score := face, 0
	for _, m := range f.modifiers {
		switch met := f.meets(m, face); {
		case m.name == "cs":
			score += truth(met)
			worth = score
		case m.name == "cf":
			score -= truth(met)
			worth = score
		case met:
			return 0, false
		}
	}
	return worth, true
}

// of returns the worth of a die that shows a roll, with all the dice that it adds.
func (f *fate) of(shows roll) (roll, error) {
	if len(f.modifiers) == 0 {
		return shows, nil
	}
	return f.then(shows, f.ofFace)
}

func (f *fate) ofFace(face int) (r roll, err error) {
	if worth, settled := f.settles(face); settled {
		return sure(worth), nil
	}
	m := f.modifiers[0]
	if !f.meets(m, face) {
		return f.later.ofFace(face)
	}
	if f.again.Len() == 0 {
		if f.again, err = f.rollAgain(); err != nil {
			return roll{}, err
		}
	}
	switch m.name {
	case "!":
		return f.plus(f.later, face, f.again)
	case "!!":
		if r, err = f.add(sure(face), f.again); err != nil {
			return roll{}, err
		}
		return f.later.of(r)
	}
	return f.again, nil
}

// rollAgain returns the worth of a die that is rolled again, or of all that an explosion adds.
func (f *fate) rollAgain() (r roll, err error) {
	m, each := f.modifiers[0], f.later
	switch m.name {
	case "ro":
		return f.later.of(f.die)
	case "!!": // later modifiers see only the total
		each = f.newFate(f.die, nil)
	}
	r = roll{sure(0).Dist, 1}
	for depth := 0; depth < f.depth && err == nil; depth++ {
		deeper := r
		r, err = f.then(f.die, func(face int) (roll, error) {
			if f.meets(m, face) {
				return f.plus(each, face, deeper)
			}
			return each.ofFace(face)
		})
	}
	return r, err
}

// plus adds the worth of a face to that of what its explosion brings.
func (t table) plus(f *fate, face int, brought roll) (roll, error) {
	r, err := f.ofFace(face)
	if err != nil {
		return roll{}, err
	}
	return t.add(r, brought)
}
