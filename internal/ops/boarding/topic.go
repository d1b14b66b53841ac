// Package boarding defines the "boarding" commands for X3: Terran Conflict: raid, plan, hull, deck, ships
// and roster. Each has a file with its inputs, its result and its text output, and calls the library
// games/boarding. They share ship_input.go, squad_input.go, roster_file.go and sampling.go.
package boarding

import (
	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

const rulesDisclaimer = "The rules come from players' analyses, and have not been checked against the game itself."

// Topic returns the boarding operations, with the most used first.
func Topic() op.Topic {
	return op.Topic{
		Name:    "boarding",
		Summary: "Work out the odds of boarding a ship in X3: Terran Conflict",
		Example: "ludoprobe boarding raid --class M2 --race xenon --marines 21x100",
		Ops:     []op.Op{raidOp(), planOp(), hullOp(), deckOp(), shipsOp(), rosterOp()},
		Kinds:   op.StaticKinds(boarding.Kinds()),
		Models:  []lab.Model{boarding.Model()},
	}
}
