package cfr

import "slices"

// A partition cuts a game into subgames that can be solved one at a time, such as the rounds of a game in which
// the cards are dealt afresh.
//
// Every path to an information set passes through the common dominator of its members. The nodes after that
// dominator, up to the members, are called hidden: how play arrives at them affects what a player believes.
// A subgame is a node that is not hidden, with the hidden nodes that follow it. It has no other entrance.
type partition struct {
	*Game
	dominators []int32 // by node: the immediate dominator, or unreachable
	hidden     []bool  // by node
}

const unreachable = -1

func newPartition(g *Game, start int32) *partition {
	p := &partition{
		Game:       g,
		dominators: slices.Repeat([]int32{unreachable}, len(g.nodes)),
		hidden:     make([]bool, len(g.nodes)),
	}
	p.dominators[start] = start
	for at := start; at >= 0; at-- {
		for _, to := range g.movesOf(g.nodes[at]) {
			if p.isReachable(at) && g.nodes[to].owner != ending {
				p.dominators[to] = p.commonDominator(p.dominators[to], at)
			}
		}
	}

	// For each node, find the earliest dominator of the sets that it belongs to or leads to.
	earliest := make([]int32, len(g.nodes))
	for _, set := range g.sets {
		dominator := int32(unreachable)
		for _, member := range set.members {
			if p.isReachable(member) {
				dominator = p.commonDominator(dominator, member)
			}
		}
		for _, member := range set.members {
			earliest[member] = dominator
		}
	}
	for at, n := range g.nodes {
		for _, to := range g.movesOf(n) {
			earliest[at] = max(earliest[at], earliest[to])
		}
		p.hidden[at] = n.owner != ending && earliest[at] > int32(at)
	}
	return p
}

// isReachable reports whether the start leads to a node, which must not be an ending.
func (p *partition) isReachable(at int32) bool { return p.dominators[at] != unreachable }

// commonDominator returns the last node that lies on every path to a and to b. If a is unreachable, that is b.
func (p *partition) commonDominator(a, b int32) int32 {
	for a != unreachable && a != b {
		if a < b {
			a = p.dominators[a]
		} else {
			b = p.dominators[b]
		}
	}
	return b
}

func (p *partition) startsSubgame(at int32) bool {
	leadsToHidden := slices.ContainsFunc(p.movesOf(p.nodes[at]), func(to int32) bool { return p.hidden[to] })
	return p.isReachable(at) && !p.hidden[at] && leadsToHidden
}

// depth returns the most subgames that one play of the game can pass through.
func (p *partition) depth() int {
	depths := make([]int, len(p.nodes))
	for at, n := range p.nodes {
		for _, to := range p.movesOf(n) {
			depths[at] = max(depths[at], depths[to])
		}
		if p.startsSubgame(int32(at)) {
			depths[at]++
		}
	}
	return slices.Max(depths)
}

// A subgame is a copy of a part of a game. Its endings stand for the nodes at which play leaves that part.
type subgame struct {
	Game
	nodeOrigins, setOrigins []int32 // their numbers in the whole game
}

// subgame copies the subgame that starts at a node. The values of the whole game's nodes give its payoffs.
func (p *partition) subgame(start int32, values []float64) *subgame {
	s := &subgame{nodeOrigins: []int32{start}}
	isInside := func(at int32) bool { return at == start || p.hidden[at] }
	copies := map[int32]int32{start: 0}
	for i := 0; i < len(s.nodeOrigins); i++ {
		if !isInside(s.nodeOrigins[i]) {
			continue
		}
		for _, to := range p.movesOf(p.nodes[s.nodeOrigins[i]]) {
			if _, found := copies[to]; !found {
				copies[to] = 0
				s.nodeOrigins = append(s.nodeOrigins, to)
			}
		}
	}
	slices.Sort(s.nodeOrigins)

	setCopies := map[int32]int32{}
	var moves []int32
	for _, at := range s.nodeOrigins {
		if !isInside(at) {
			copies[at] = s.AddEnding(values[at])
			continue
		}
		n := p.nodes[at]
		moves = moves[:0]
		for _, to := range p.movesOf(n) {
			moves = append(moves, copies[to])
		}
		if n.owner == roll {
			copies[at] = s.AddRoll(moves, n.of(p.chances))
			continue
		}
		if _, found := setCopies[n.set]; !found {
			setCopies[n.set] = s.AddInfoSet(int(n.owner), len(moves))
			s.setOrigins = append(s.setOrigins, n.set)
		}
		copies[at] = s.AddDecision(setCopies[n.set], moves)
	}
	return s
}

// gather returns the elements of an array by node of the whole game, as an array by node of the subgame.
func (s *subgame) gather(byNode []float64) []float64 {
	gathered := make([]float64, len(s.nodes))
	for at, origin := range s.nodeOrigins {
		gathered[at] = byNode[origin]
	}
	return gathered
}
