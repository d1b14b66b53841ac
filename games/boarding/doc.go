// Package boarding gives the odds of boarding a ship in X3: Terran Conflict. Its rules are players' analyses,
// and were not checked against the running game; docs/guides/boarding.md says how sure each is.
//
//   - To describe the target, use [NewShip], and set its equipment. [Classes] and [Races] list its choices.
//   - To get in, [Ship.CutHull].
//   - For one deck, [Fight]; for all of them, up to the bridge, [Ship.Raid].
//   - To find the squad that is needed, [Ship.FewestMarines] or [Ship.LeastSkill].
package boarding
