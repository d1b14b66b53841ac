// Package retreat tells when the computer flees a battle in Heroes of Might and Magic I.
//
//   - To describe the battle, start from [NewBattle]. [Names] lists what it may hold.
//   - For the decision with its working, use [Battle.Decide].
//   - For how much can be brought without making it flee, [Battle.Limits]; for what else would tip it, [Battle.Tips].
//
// The decision is from the players' article "Run Forrest Run!", and the figures in the tables folder are from
// the reconstruction github.com/sushi-shi/homm1-decomp. Nothing was checked against the running game.
package retreat
