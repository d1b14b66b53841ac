// Package training is a small walled world in which a bug's genome can be scored, and bred to score better.
//
//   - The rules: [Robby] and [Coins].
//   - How good a genome is: [Score].
//   - Evolving one, from random genes or from an earlier genome: [Train].
//
// Results depend on the seed alone, and not on the executor or the processor.
package training
