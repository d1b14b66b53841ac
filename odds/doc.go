// Package odds works out exact distributions. Chances are ratios of big integers, and are never rounded.
//
//   - To make a [Dist], use [Sure], [Die], [Uniform] or a [Tally]. Package dice makes one from "4d6kh3".
//   - To derive one from others, use [Map], [Combine] and [Mix].
//   - To add rolls up, use [Add] and [Sum]; to keep the highest or lowest, [Keep] and [Rank].
//   - To follow a game from state to state until it ends, use [Solve].
//
// Whatever can take long draws on a [Budget], and fails with [ErrTooLarge] when that runs out.
package odds
