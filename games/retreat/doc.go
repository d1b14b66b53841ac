// Package retreat predicts whether the computer flees a battle in Heroes of Might and Magic I.
//
// Each side gets a strength from its army and hero. The computer flees when its share of the two strengths
// falls to a threshold, called its danger level.
//
//   - To describe the battle, start from [NewBattle]. [Names] lists the valid names.
//   - For the decision and each step of the calculation, use [Battle.Decide].
//   - For the largest stacks that do not make the computer flee, use [Battle.Limits].
//   - For other changes that would reverse the decision, use [Battle.Tips].
//
// The decision is from the players' article "Run Forrest Run!", and the figures in the tables folder are from
// the reconstruction github.com/sushi-shi/homm1-decomp. Nothing was checked against the running game.
package retreat
