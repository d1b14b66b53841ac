package goblins

import "errors"

// Deal returns one of the contest's games, counted from 0, without playing any. Its tribes are in the order of their names.
// Of the contest, only the entries and the seed matter.
func (c Contest) Deal(world string, index int) (World, Game, error) {
	worlds, unknown := pickWorlds([]string{world})
	if err := errors.Join(unknown, Contest{Entries: c.Entries, Games: 1}.Check()); err != nil {
		return World{}, Game{}, err
	}
	return worlds[0], worlds[0].deal(byName(c.Entries), c.Seed, index), nil
}
