package dice

// A modifiedDie applies modifiers that act on one die at a time: ro, !, !!, cs and cf.
// It is a linked list with one element for each modifier, and a last element with none.
type modifiedDie struct {
	evaluator
	die       roll
	modifiers []modifier
	maxFace   int
	rest      *modifiedDie // applies the modifiers after the first
	extra     roll         // caches the result of extraRoll
}

func (e evaluator) newModifiedDie(die roll, modifiers []modifier) *modifiedDie {
	d := &modifiedDie{evaluator: e, die: die, modifiers: modifiers}
	if len(modifiers) > 0 {
		_, d.maxFace = die.bounds()
		d.rest = e.newModifiedDie(die, modifiers[1:])
	}
	return d
}

// passes reports whether a face passes a modifier's test.
func (d *modifiedDie) passes(m modifier, face int) bool {
	if m.operator == "" {
		return face == d.maxFace
	}
	return satisfies(face, m.operator, m.number)
}

// finalValue returns the value of a face, unless the face causes a reroll or an explosion.
// The value is the face itself or, with cs or cf, its successes minus its failures.
func (d *modifiedDie) finalValue(face int) (value int, isFinal bool) {
	value = face
	successes := 0
	for _, m := range d.modifiers {
		passed := d.passes(m, face)
		switch {
		case m.name == "cs":
			successes += boolToInt(passed)
			value = successes
		case m.name == "cf":
			successes -= boolToInt(passed)
			value = successes
		case passed:
			return 0, false
		}
	}
	return value, true
}

// apply returns the value of a die that shows the given roll, including all dice that it adds.
func (d *modifiedDie) apply(current roll) (roll, error) {
	if len(d.modifiers) == 0 {
		return current, nil
	}
	return d.flatMap(current, d.applyToFace)
}

func (d *modifiedDie) applyToFace(face int) (roll, error) {
	if value, isFinal := d.finalValue(face); isFinal {
		return constant(value), nil
	}
	m := d.modifiers[0]
	if !d.passes(m, face) {
		return d.rest.applyToFace(face)
	}
	if d.extra.Len() == 0 {
		extra, err := d.extraRoll()
		if err != nil {
			return roll{}, err
		}
		d.extra = extra
	}
	switch m.name {
	case "!":
		return d.rest.applyToFaceAndAdd(face, d.extra)
	case "!!":
		total, err := d.add(constant(face), d.extra)
		if err != nil {
			return roll{}, err
		}
		return d.rest.apply(total)
	}
	return d.extra, nil // a reroll replaces the face
}

// extraRoll returns what is rolled when the first modifier's test passes:
// the value of the rerolled die, or of all dice that an explosion adds.
func (d *modifiedDie) extraRoll() (r roll, err error) {
	m := d.modifiers[0]
	if m.name == "ro" {
		return d.rest.apply(d.die)
	}
	addedDie := d.rest
	if m.name == "!!" { // later modifiers apply to the total, and not to each added die
		addedDie = d.newModifiedDie(d.die, nil)
	}
	// Work backwards from the depth limit, where an explosion adds nothing and is cut off.
	r = constant(0)
	r.cutOff = 1
	for depth := 0; depth < d.depth && err == nil; depth++ {
		deeper := r
		r, err = d.flatMap(d.die, func(face int) (roll, error) {
			if d.passes(m, face) {
				return addedDie.applyToFaceAndAdd(face, deeper)
			}
			return addedDie.applyToFace(face)
		})
	}
	return r, err
}

// applyToFaceAndAdd returns the value of a face plus that of the dice which its explosion adds.
func (d *modifiedDie) applyToFaceAndAdd(face int, added roll) (roll, error) {
	r, err := d.applyToFace(face)
	if err != nil {
		return roll{}, err
	}
	return d.add(r, added)
}
