// Package odds calculates exact probability distributions. A [Dist] gives each outcome an integer
// weight, so every probability is a ratio of big integers and is never rounded. Start reading at dist.go.
//
//   - To create a [Dist], use [Sure], [Die], [Uniform] or a [Tally]. Package dice creates one from text such as "4d6kh3".
//   - To derive one from others, use [Map], [Combine] and [Mix].
//   - To add up rolls, use [Add] and [Sum]. They multiply generating polynomials.
//   - To keep the highest or lowest dice of a pool, use [Keep] or [Rank]. They use dynamic programming over the faces.
//   - To find how a game with many states ends, use [Solve]. It solves an absorbing Markov chain.
//
// Every function that can be slow takes a [Budget], and fails with [ErrTooLarge] when that runs out.
package odds
