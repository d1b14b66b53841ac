package cfr

import "slices"

// maxRecallNodes limits the size of the copy that withRecall makes.
const maxRecallNodes = 1_000_000

// A Move is one option in an information set.
type Move struct{ Set, Option int32 }

// NoMove stands for the past of a player who has not moved yet in the subgame.
var NoMove = Move{Set: -1}

// A Forgetting is an example of imperfect recall: an information set that its player can reach after either of two
// different moves of their own.
type Forgetting struct {
	Set   int32
	After [2]Move
}

// lastMoves holds up to two of the different moves that a player can have made last.
type lastMoves struct {
	moves [2]Move
	count int32
}

func (l *lastMoves) add(moves ...Move) {
	for _, move := range moves {
		if l.count < 2 && !slices.Contains(l.list(), move) {
			l.moves[l.count] = move
			l.count++
		}
	}
}

func (l *lastMoves) list() []Move { return l.moves[:l.count] }

// findForgetting returns the earliest example of the player forgetting something in a subgame, or nil.
// An information set with one member is never an example: the player knows the state, so the past does not matter.
func (g *Game) findForgetting(player int8) *Forgetting {
	byNode := make([]lastMoves, len(g.nodes))
	bySet := make([]lastMoves, len(g.sets))
	byNode[g.start()].add(NoMove)
	for i, n := range slices.Backward(g.nodes) {
		if n.owner != player {
			for _, to := range g.movesOf(n) {
				byNode[to].add(byNode[i].list()...)
			}
			continue
		}
		past := &bySet[n.set]
		past.add(byNode[i].list()...)
		if past.count == 2 && len(g.sets[n.set].members) > 1 {
			return &Forgetting{Set: n.set, After: past.moves}
		}
		for option, to := range g.movesOf(n) {
			byNode[to].add(Move{Set: n.set, Option: int32(option)})
		}
	}
	return nil
}

// withRecall returns a responder for a copy of the subgame in which the player remembers all that they saw and did.
// It returns nil if the copy would be too large.
func (g *Game) withRecall(player int8) *responder {
	c := recallCopier{from: g, player: player, nodes: map[remembered]int32{}, sets: map[remembered]int32{}}
	c.copyNode(g.start(), NoMove)
	if len(c.nodes) > maxRecallNodes {
		return nil
	}
	return newResponder(&c.to, player, c.origins)
}

// A recallCopier splits each node and information set by the player's earlier moves.
// The copy has no chances of its own: its nodes refer to those of the original.
type recallCopier struct {
	from        *Game
	to          Game
	player      int8
	origins     []int32
	nodes, sets map[remembered]int32
}

// remembered is a node or a set of the original, with the player's last move in the copy, which implies all others.
type remembered struct {
	original int32
	after    Move
}

func (c *recallCopier) copyNode(original int32, after Move) int32 {
	n := c.from.nodes[original]
	if n.owner == ending {
		after = NoMove
	}
	key := remembered{original, after}
	if copied, known := c.nodes[key]; known || len(c.nodes) > maxRecallNodes {
		return copied
	}
	if n.owner == c.player {
		n.set = c.copySet(n.set, after)
	}
	moves := make([]int32, n.moveCount)
	for option, to := range c.from.movesOf(n) {
		if n.owner == c.player {
			after = Move{Set: n.set, Option: int32(option)}
		}
		moves[option] = c.copyNode(to, after)
	}
	copied := c.to.add(n, moves)
	if n.owner == c.player {
		c.to.sets[n.set].members = append(c.to.sets[n.set].members, copied)
	}
	c.origins = append(c.origins, original)
	c.nodes[key] = copied
	return copied
}

func (c *recallCopier) copySet(original int32, after Move) int32 {
	key := remembered{original, after}
	copied, known := c.sets[key]
	if !known {
		copied = int32(len(c.to.sets))
		c.to.sets = append(c.to.sets, infoSet{player: c.player, options: c.from.sets[original].options})
		c.sets[key] = copied
	}
	return copied
}
