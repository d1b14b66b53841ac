// Package catan measures how fair a Catan board is, and searches for fair ones.
// The measures are defined in docs/guides/catan.md.
//
//   - To get a [Map], ask for a [BuiltIn] one, or give your own [Layout] to [NewMap].
//   - To read a board's text or share code, use [ParseBoard].
//   - To measure it, use [Board.Score]; to learn what that means, [Judge.Explain] it.
//   - To find a fair board, use [Judge.Generate].
//   - To see how shuffled boards score, use [Judge.Survey].
//
// Results are the same to the last bit on every processor and number of cores.
package catan
