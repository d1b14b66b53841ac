// Package treetest has the full trees of some games with secrets, and a plain best response on them.
// It shares no code with the solver, so tests and benchmarks use it to check the solver's results.
// The games are those in internal/script/engine/testdata, and their information sets are named by the scripts' sees.
package treetest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Node is a position in a two-player, zero-sum game.
type Node struct {
	Player   int // 0, 1 or Chance
	Sees     string
	Children []*Node // equally likely after Chance; none at the end of the game
	Payoff   float64 // to player 0, at the end
}

// Chance is the Player of a deal or a roll.
const Chance = -1

// A Strategy gives the probability of each child of a decision that has more than one.
type Strategy func(*Node) []float64

// Exploitability returns the mean of what the two players could gain by a best response to a strategy.
func Exploitability(root *Node, strategy Strategy) float64 {
	start := []history{{root, 1}}
	return (bestResponse(0, strategy, start) + bestResponse(1, strategy, start)) / 2
}

// A history is a node, with the chance that the cards and the opponent lead there.
type history struct {
	*Node
	reach float64
}

// bestResponse returns a player's best expected payoff from the histories that follow one sequence of their moves.
func bestResponse(player int, strategy Strategy, histories []history) (payoff float64) {
	infoSets := map[string][]history{}
	for i := 0; i < len(histories); i++ {
		switch h := histories[i]; {
		case h.Children == nil:
			payoff += float64(h.reach * h.Payoff * []float64{1, -1}[player])
		case h.Player == player && len(h.Children) > 1:
			infoSets[h.Sees] = append(infoSets[h.Sees], h)
		case h.Player == Chance || len(h.Children) == 1:
			for _, child := range h.Children {
				histories = append(histories, history{child, h.reach / float64(len(h.Children))})
			}
		default:
			for move, chance := range strategy(h.Node) {
				histories = append(histories, history{h.Children[move], h.reach * chance})
			}
		}
	}
	for _, members := range infoSets {
		best := math.Inf(-1)
		for move := range members[0].Children {
			var next []history
			for _, h := range members {
				next = append(next, history{h.Children[move], h.reach})
			}
			best = max(best, bestResponse(player, strategy, next))
		}
		payoff += best
	}
	return payoff
}

// deal returns the node that deals one of the cards from 0 to count-1 that are not taken.
func deal(count int, taken []int, then func(card int) *Node) *Node {
	n := &Node{Player: Chance}
	for card := range count {
		if !slices.Contains(taken, card) {
			n.Children = append(n.Children, then(card))
		}
	}
	return n
}

func dealTwo(count int, then func(cards []int) *Node) *Node {
	return deal(count, nil, func(first int) *Node {
		return deal(count, []int{first}, func(second int) *Node { return then([]int{first, second}) })
	})
}

// Kuhn returns the tree of Kuhn poker.
func Kuhn() *Node { return dealTwo(3, func(cards []int) *Node { return kuhn(cards, "") }) }

func kuhn(cards []int, bets string) *Node {
	showdown := float64(cmp.Compare(cards[0], cards[1]))
	payoffs := map[string]float64{"pp": showdown, "bb": 2 * showdown, "pbb": 2 * showdown, "bp": 1, "pbp": -1}
	if payoff, ended := payoffs[bets]; ended {
		return &Node{Payoff: payoff}
	}
	me := len(bets) % 2
	children := []*Node{kuhn(cards, bets+"p"), kuhn(cards, bets+"b")}
	return &Node{Player: me, Sees: fmt.Sprintf("(%d, %q)", cards[me]+1, bets), Children: children}
}

// Leduc returns the tree of Leduc poker. It deals all six cards separately, but the players see only their ranks.
func Leduc() *Node {
	return dealTwo(6, func(cards []int) *Node { return leduc{cards: cards, paid: [2]float64{1, 1}}.node() })
}

type leduc struct {
	cards        []int
	shared       int // its rank, or 0 in the first round
	paid         [2]float64
	before, bets string
}

func rank(card int) int { return card/2 + 1 }

func (s leduc) node() *Node {
	if len(s.bets) > 1 && strings.HasSuffix(s.bets, "c") {
		return s.afterRound()
	}
	me := len(s.bets) % 2
	n := &Node{Player: me, Sees: fmt.Sprintf("(%d, %d, %q, %q)", rank(s.cards[me]), s.shared, s.before, s.bets)}
	bet := func(move string, raise float64) {
		next := s
		next.bets += move
		next.paid[me] = s.paid[1-me] + raise
		n.Children = append(n.Children, next.node())
	}
	bet("c", 0)
	if strings.Count(s.bets, "r") < 2 {
		bet("r", []float64{2, 4}[min(s.shared, 1)])
	}
	if s.paid[me] < s.paid[1-me] {
		n.Children = append(n.Children, &Node{Payoff: []float64{-1, 1}[me] * s.paid[me]})
	}
	return n
}

func (s leduc) afterRound() *Node {
	if s.shared == 0 {
		return deal(6, s.cards, func(card int) *Node {
			return leduc{cards: s.cards, shared: rank(card), paid: s.paid, before: s.bets}.node()
		})
	}
	strength := func(player int) int {
		if rank(s.cards[player]) == s.shared {
			return math.MaxInt
		}
		return rank(s.cards[player])
	}
	return &Node{Payoff: s.paid[0] * float64(cmp.Compare(strength(0), strength(1)))}
}

// LiarsDice returns the tree of Liar's dice with one six-sided die each, and sixes wild.
func LiarsDice() *Node {
	return deal(6, nil, func(first int) *Node {
		return deal(6, nil, func(second int) *Node { return liarsDice([]int{first + 1, second + 1}, nil) })
	})
}

func liarsDice(faces, bids []int) *Node {
	me := len(bids) % 2
	tuple := strings.ReplaceAll(strings.Trim(fmt.Sprint(bids), "[]"), " ", ", ")
	if len(bids) == 1 {
		tuple += ","
	}
	n := &Node{Player: me, Sees: fmt.Sprintf("(%d, (%s))", faces[me], tuple)}
	last := -1
	if bids != nil {
		last = bids[len(bids)-1]
	}
	for bid := last + 1; bid < 12; bid++ {
		n.Children = append(n.Children, liarsDice(faces, append(slices.Clone(bids), bid)))
	}
	if bids != nil {
		missing := last/6 + 1
		for _, face := range faces {
			if face == last%6+1 || face == 6 {
				missing--
			}
		}
		winner := 1 - me
		if missing > 0 {
			winner = me
		}
		n.Children = append(n.Children, &Node{Payoff: []float64{1, -1}[winner]})
	}
	return n
}
