package live

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature"
)

// Clans count the living bugs of each lineage, by its ID.
type Clans map[uint64]Clan

// A Clan is the living bugs of one lineage.
type Clan struct {
	nature.Lineage
	Bugs int
}

// Count counts more bugs.
func (c Clans) Count(bugs iter.Seq[nature.Bug]) {
	for bug := range bugs {
		c.Add(Clan{bug.Lineage, 1})
	}
}

// Add takes in what was counted elsewhere.
func (c Clans) Add(clan Clan) {
	clan.Bugs += c[clan.ID].Bugs
	c[clan.ID] = clan
}

// Largest returns up to n clans, the largest first.
func (c Clans) Largest(n int) []Clan {
	all := slices.SortedFunc(maps.Values(c), func(a, b Clan) int { return cmp.Or(b.Bugs-a.Bugs, cmp.Compare(a.ID, b.ID)) })
	return all[:min(n, len(all))]
}

// A Score is how a player's releases have fared.
type Score struct {
	Player   string `json:"player"`
	Bugs     int    `json:"bugs" doc:"the living bugs that the player released, and their descendants"`
	Lineages int    `json:"lineages" doc:"the releases that still have bugs"`
}

// Scoreboard ranks the players who have living bugs.
func (s Survey) Scoreboard() []Score {
	scores := map[string]Score{}
	for _, m := range s.Maps {
		for _, clan := range m.Clans {
			if old := scores[clan.Player]; clan.Player != "" {
				scores[clan.Player] = Score{clan.Player, old.Bugs + clan.Bugs, old.Lineages + 1}
			}
		}
	}
	return slices.SortedFunc(maps.Values(scores), func(a, b Score) int { return cmp.Or(b.Bugs-a.Bugs, cmp.Compare(a.Player, b.Player)) })
}
