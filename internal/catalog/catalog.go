// Package catalog is the one list of what Ludoprobe can do. Front ends are built from it,
// so a game that is listed here needs no code in them.
package catalog

import (
	"github.com/ludoprobe/ludoprobe/internal/catalog/catanboards"
	"github.com/ludoprobe/ludoprobe/internal/catalog/diceodds"
	"github.com/ludoprobe/ludoprobe/internal/catalog/goblinwars"
	"github.com/ludoprobe/ludoprobe/internal/catalog/heroes"
	"github.com/ludoprobe/ludoprobe/internal/catalog/x3"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Topics returns every operation, by topic, in the order in which to show them.
func Topics() []op.Topic {
	return []op.Topic{
		diceodds.Topic(),
		goblinwars.Topic(),
		catanboards.Topic(),
		x3.Topic(),
		heroes.Topic(),
	}
}
