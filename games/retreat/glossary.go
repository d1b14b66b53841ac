package retreat

import "slices"

// A Glossary is all that a Battle may name, in the game's order.
type Glossary struct {
	Creatures    []Creature `json:"creatures"`
	Artifacts    []Artifact `json:"artifacts"`
	Spells       []string   `json:"spells"`
	Difficulties []string   `json:"difficulties"`
	MaxStacks    int        `json:"max_stacks"` // in an army
}

// A Creature is what a stack is made of.
type Creature struct {
	Name    string `json:"name"`
	Plural  string `json:"plural"`
	Faction string `json:"faction"`
}

// An Artifact gives the computer's hero something to lose.
type Artifact struct {
	Name  string `json:"name"`
	Worth int    `json:"worth"`
}

// Names returns the glossary.
func Names() Glossary {
	t := tables()
	g := Glossary{Spells: slices.Clone(t.spells.names), Difficulties: slices.Clone(difficulties().names), MaxStacks: maxStacks}
	for i, name := range t.creatures.names {
		g.Creatures = append(g.Creatures, Creature{name, Plural(name), t.creatures.things[i].faction})
	}
	for i, name := range t.artifacts.names {
		g.Artifacts = append(g.Artifacts, Artifact{name, t.artifacts.things[i]})
	}
	return g
}
