// Package nature is a world of trees that follow Life, and of bugs that eat them and evolve.
//
//   - To make a world: [NewPlan], [Plan.Set] and [New]. To run it: [World.Step].
//   - To look at it: [World.Maps], then [Map.At], [Map.Bugs], [Map.Census] and [Map.History].
//   - To apply a player's action, or to extend the genomes: [World.Act].
//   - To see what has evolved: [World.Commonest] and [World.Appetites].
//   - To store it: [World.Encode], [Decode] and [World.Hash].
//   - To run it on several machines: [Ledger], [Zone] and [Join].
//   - To sweep its settings: [Model].
//
// A tick is a pure function of the last tick and the players' actions, and it is local: see [Reach].
// Every random choice is a hash of the seed, the map, the tick and a cell, so no result depends on
// the order in which bugs are visited.
package nature
