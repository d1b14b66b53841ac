// Package goblins plays Goblin Wars, a contest in which a tribe's whole strategy is seven numbers.
// The rules are in docs/guides/goblins.md.
//
// An [Entry] is one tribe's strategy, and a field is the list of entries that compete. A [Game] is a
// deterministic simulation on a grid of cells. A [Contest] plays many games with shuffled starting
// positions, and ranks the entries with confidence intervals.
//
//   - To validate a list of entries, use [Review].
//   - To rank them, use [Contest.Run].
//   - To find the best entry against a field, use [Advise], or [AdviseOn] for a tribe that is in the field.
//   - To see how a field changes when its entrants keep taking that advice, use [Meta].
//   - To sweep or tune an entry with package lab, use [Model].
//   - To play one game, use [Game.Play]. [Contest.Deal] returns any game of a contest.
//   - To follow a game week by week, use [Game.Start].
//
// The rules are implemented twice: internal/rules is the readable reference, and internal/kernel is the
// optimised version that runs by default. Results are bit-identical for every processor, kernel and
// number of cores.
package goblins
