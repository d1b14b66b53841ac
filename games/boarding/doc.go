// Package boarding computes the odds of boarding a ship in X3: Terran Conflict. The rules come from players'
// analyses and have not been checked against the game itself; docs/guides/boarding.md says how reliable each is.
//
//   - To describe the target, call [NewShip] and then set its equipment. [Classes] and [Races] list the choices.
//   - For the chance of cutting through the hull, call [Ship.CutHull].
//   - For the fight on one deck, call [Fight]. For all decks up to the bridge, call [Ship.Raid].
//   - To find the squad that a raid needs, call [Ship.FewestMarines] or [Ship.LeastSkill].
//
// # How it works
//
// A squad is a slice of its marines' skills. In each fight both sides make a uniform roll, and the difference
// falls in a [Band] that sets the attackers' losses. The chance of each band has a closed form (deck.go).
//
// A raid is a Markov chain whose state is the set of marines still alive. Raid propagates the probability of
// every state from deck to deck (solve.go). If a modded ship allows so many marines that there are too many
// states, it uses Monte Carlo sampling instead (sample.go). The rules are easiest to read in simulateDeck.
package boarding
