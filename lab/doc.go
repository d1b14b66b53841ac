// Package lab is what every game shares: seeds, batches of trials and estimates.
//
//   - To give each trial its own randomness, derive a [Seed] for it.
//   - To run trials on all cores, describe them as a [Kind] and run it on a [Pool].
//   - To run them on other machines, write an [Executor], and give its workers each [AnyKind].
//   - To describe a game to the laboratory, make it a [Model].
//   - To sample, compare, sweep or tune a model, or to match its options, make a [Study] of it.
//   - To search anything else where trials are noisy, use a [Search].
//   - To improve something by small changes, make it a [Candidate] and run [Annealing] on it.
//   - To say how sure a result is, collect it in a [Sample] and ask for an [Estimate].
//
// One seed gives one answer, on any number of cores and any processor. A trial is a pure
// function of its description and index, and results are combined in index order.
package lab
