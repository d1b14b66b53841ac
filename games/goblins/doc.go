// Package goblins plays Goblin Wars, a contest in which a tribe's whole strategy is seven numbers.
// The rules are in docs/guides/goblins.md.
//
//   - To hold a list of entries to the rules, [Review] it.
//   - To rank them, run a [Contest].
//   - To find the best entry against a field, use [Advise]; for one of its own tribes, [AdviseOn]; to see where that leads, [Meta].
//   - To sweep or tune an entry in the laboratory, use [Model].
//   - To play one game, use [Game.Play]. [Contest.Deal] gives any of a contest's.
//   - To watch a game week by week, use [Game.Start].
//
// Results are the same to the last bit on every processor, kernel and number of cores.
package goblins
