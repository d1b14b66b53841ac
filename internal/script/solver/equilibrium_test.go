package solver

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func settingsFor(players int) Settings {
	return Settings{Scores: []int{0, 1, 2}[:players], Goal: 1e-4, MaxCFRWork: 1e9}
}

func knowing(player, options int) Pick {
	return Pick{Player: int32(player), Options: int32(options), InfoSet: KnowsNode}
}

// A gameShape describes small random games without secrets.
type gameShape struct {
	players                          int
	loops, constantSum, simultaneous bool
}

func (s gameShape) random(random *rand.Rand) *Graph {
	var g Graph
	nodeCount := 1 + random.IntN(7)
	for range nodeCount {
		g.AddNode()
	}
	lowest := -random.IntN(2)
	for node := range nodeCount {
		switch kind := random.IntN(s.players + 2); {
		case kind < s.players:
			g.SetPicks(Node(node), knowing(kind, 2))
		case kind == s.players && s.simultaneous:
			g.SetPicks(Node(node), knowing(0, 2), knowing(1, 2+random.IntN(2)))
		default:
			g.SetRoll(Node(node), oddsFromWeights(1, []int64{1, 2, 500}[random.IntN(3)]))
		}
		for move := range g.Moves(Node(node)) {
			to := Node(random.IntN(nodeCount))
			if random.IntN(4) == 0 || !s.loops && int(to) <= node {
				scores := make([]float64, s.players)
				for i := range scores {
					scores[i] = float64(lowest + random.IntN(4))
				}
				if s.constantSum {
					scores[1] = -scores[0]
				}
				to = g.Ending(scores)
			}
			g.Moves(Node(node))[move] = to
		}
	}
	return &g
}

// meanScore counts a game that never ends as a draw if the scores have a constant sum, and otherwise as 0.
func meanScore(t *testing.T, g *Graph, policy *Policy, player int) (mean float64) {
	ended, neverEnds, err := g.endingChances(t.Context(), policy)
	if err != nil {
		t.Fatal(err)
	}
	if len(g.endings) > 0 && len(g.endings[0]) == 2 {
		if z := g.asZeroSum([]int{0, 1}); z != nil {
			mean = neverEnds * z.draw
		}
	}
	for ending, chance := range ended {
		mean += chance * g.endings[ending][player]
	}
	return mean
}

// bruteForceGain returns the most that a player can gain over a policy, by trying all of their pure strategies.
func bruteForceGain(t *testing.T, g *Graph, policy *Policy, player int) float64 {
	changed := g.newPolicy()
	var search func(Node) float64
	search = func(node Node) float64 {
		if int(node) == len(g.nodes) {
			return meanScore(t, g, changed, player)
		}
		var strategies [][]float64
		own := -1
		for i, pick := range g.Picks(node) {
			strategies = append(strategies, g.Strategy(policy, node, i))
			if int(pick.Player) == player {
				own = i
			}
		}
		if own < 0 {
			g.setStrategies(changed, node, strategies...)
			return search(node + 1)
		}
		best := math.Inf(-1)
		for option := range strategies[own] {
			clear(strategies[own])
			strategies[own][option] = 1
			g.setStrategies(changed, node, strategies...)
			best = max(best, search(node+1))
		}
		return best
	}
	return search(0) - meanScore(t, g, policy, player)
}

// exactInduction is backward induction in fractions, where equal options are exactly equal.
func exactInduction(g *Graph, node Node, players int) (scores []*big.Rat) {
	for player := range players {
		scores = append(scores, new(big.Rat))
		if node < 0 {
			scores[player].SetFloat64(g.endings[^node][player])
		}
	}
	switch {
	case node < 0:
	case g.nodes[node].isRoll():
		for move, chance := range g.odds[g.nodes[node].kind].exact.Chances() {
			for player, score := range exactInduction(g, g.Moves(node)[move], players) {
				scores[player].Add(scores[player], score.Mul(score, chance))
			}
		}
	default:
		player := g.Picks(node)[0].Player
		for move, to := range g.Moves(node) {
			if next := exactInduction(g, to, players); move == 0 || next[player].Cmp(scores[player]) > 0 {
				scores = next
			}
		}
	}
	return scores
}

func TestInductionTakesTheFirstOfEqualOptions(t *testing.T) {
	for seed := range lab.Seed(3000) {
		shape := gameShape{players: 1 + int(seed%3), constantSum: seed%6 == 1}
		g := shape.random(seed.Rand())
		e, err := g.FindEquilibrium(t.Context(), settingsFor(shape.players))
		if err != nil {
			t.Fatal(seed, err)
		}
		solution, err := g.Solve(t.Context(), e.Policy, shape.players, true)
		if err != nil {
			t.Fatal(seed, err)
		}
		for player, want := range exactInduction(g, 0, shape.players) {
			got := new(big.Rat)
			for _, o := range solution.Metrics[player] {
				got.Add(got, new(big.Rat).Mul(o.Exact, new(big.Rat).SetFloat64(o.Value)))
			}
			if got.Cmp(want) != 0 {
				t.Errorf("seed %d: player %d gets %v, want %v", seed, player, got, want)
			}
		}
	}
}

func TestNoPlayerCanGainInGamesWithLoops(t *testing.T) {
	const games = 1500
	for _, shape := range []gameShape{
		{players: 3, loops: true},
		{players: 2, loops: true},
		{players: 2, loops: true, constantSum: true},
		{players: 2, constantSum: true, simultaneous: true},
		{players: 2, loops: true, constantSum: true, simultaneous: true},
	} {
		unsolved := 0
		for seed := range lab.Seed(games) {
			g := shape.random(seed.Rand())
			e, err := g.FindEquilibrium(t.Context(), settingsFor(shape.players))
			if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Reason == NoConvergence {
				unsolved++
				continue
			} else if err != nil {
				t.Fatal(shape, seed, err)
			}
			var meanGain float64
			for player := range shape.players {
				meanGain += bruteForceGain(t, g, e.Policy, player) / float64(shape.players)
			}
			if math.Abs(meanGain-e.Exploitability) > 1e-8 {
				t.Errorf("%+v, seed %d: the players can gain %v, but %s reports %v",
					shape, seed, meanGain, e.Method, e.Exploitability)
			}
			if e.Exploitability > 1e-4 {
				unsolved++
			}
		}
		// Some games with loops have no equilibrium in which the strategies depend only on the state.
		if unsolved > games/100 || !shape.loops && unsolved > 0 {
			t.Errorf("%+v: %d of %d games were not solved", shape, unsolved, games)
		}
	}
}

// Three players in turn may quit or pass. Each wants to quit only if the next one would pass.
func TestChoicesThatGoRoundInCirclesAreRefused(t *testing.T) {
	var g Graph
	for range 3 {
		g.AddNode()
	}
	for player := range 3 {
		scores := make([]float64, 3)
		scores[player] = 1
		scores[(player+2)%3] = 3
		g.SetPicks(Node(player), knowing(player, 2))
		copy(g.Moves(Node(player)), []Node{g.Ending(scores), Node(player+1) % 3})
	}
	_, err := g.FindEquilibrium(t.Context(), settingsFor(3))
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok || refusal.Reason != NoConvergence || !errors.Is(err, lab.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// A secretDealer makes a random zero-sum game in rounds. Each round has rolls and picks that a player may not see,
// and leads to one of a few states that both players know.
type secretDealer struct {
	Graph
	random   *rand.Rand
	forgets  bool
	infoSets map[string]int32
	rounds   map[[2]int]Node
}

func (d *secretDealer) round(number, variant int) Node {
	if node, known := d.rounds[[2]int{number, variant}]; known {
		return node
	}
	events := make([]int, 2+d.random.IntN(3))
	for i := range events {
		events[i] = d.random.IntN(16)
	}
	name := fmt.Sprint(number, variant)
	d.rounds[[2]int{number, variant}] = d.event(number, events, [2]string{name, name})
	return d.rounds[[2]int{number, variant}]
}

// event adds the rest of a round. The low bits of an event say who acts, and the high bits who else sees the result.
func (d *secretDealer) event(round int, events []int, seen [2]string) Node {
	if len(events) == 0 {
		if round < 2 && d.random.IntN(4) == 0 {
			return d.round(round+1, d.random.IntN(2))
		}
		payoff := float64(d.random.IntN(7))
		return d.Ending([]float64{payoff, 6 - payoff})
	}
	pick := func(player int) Pick {
		key := fmt.Sprint(player, seen[player])
		if _, known := d.infoSets[key]; !known {
			d.infoSets[key] = int32(len(d.infoSets))
		}
		return Pick{Player: int32(player), Options: 2, InfoSet: d.infoSets[key]}
	}
	const roll, both = 2, 3
	actor := events[0] % 4
	node := d.AddNode()
	switch actor {
	case roll:
		d.SetRoll(node, oddsFromWeights(1, 2, 4))
	case both:
		d.SetPicks(node, pick(0), pick(1))
	default:
		d.SetPicks(node, pick(actor))
	}
	for move := range d.Moves(node) {
		next := seen
		for player := range next {
			switch {
			case events[0]>>(2+player)&1 == 1:
				next[player] += fmt.Sprint(",", move)
			case d.forgets:
				next[player] += ",?"
			case actor == player:
				next[player] += fmt.Sprint(",", move)
			case actor == both:
				next[player] += fmt.Sprint(",", move>>(1-player)&1)
			default:
				next[player] += ",?"
			}
		}
		to := d.event(round, events[1:], next)
		d.Moves(node)[move] = to
	}
	return node
}

// A history is one path through the full game tree, with the chance that the rolls and the opponent follow it.
type history struct {
	node   Node
	chance float64
}

// plainBestResponse returns a player's best score from the histories that follow one sequence of their own picks.
// It works on the full tree, so the player remembers everything.
func plainBestResponse(g *Graph, policy *Policy, player int32, histories []history) (score float64) {
	byInfoSet := map[int32][2][]history{} // and by the player's option
	for len(histories) > 0 {
		h := histories[0]
		histories = histories[1:]
		if h.node < 0 {
			score += h.chance * g.endings[^h.node][player]
			continue
		}
		picks := g.Picks(h.node)
		own := slices.IndexFunc(picks, func(p Pick) bool { return p.Player == player })
		for move, to := range g.Moves(h.node) {
			next := history{to, h.chance}
			option := func(pick int) int { return move >> (len(picks) - 1 - pick) & 1 }
			if len(picks) == 0 {
				next.chance *= g.odds[g.nodes[h.node].kind].chances[move]
			}
			for i := range picks {
				if i != own {
					next.chance *= g.Strategy(policy, h.node, i)[option(i)]
				}
			}
			if own < 0 {
				histories = append(histories, next)
				continue
			}
			byOption := byInfoSet[picks[own].InfoSet]
			byOption[option(own)] = append(byOption[option(own)], next)
			byInfoSet[picks[own].InfoSet] = byOption
		}
	}
	for _, byOption := range byInfoSet {
		score += max(plainBestResponse(g, policy, player, byOption[0]), plainBestResponse(g, policy, player, byOption[1]))
	}
	return score
}

func TestExploitabilityAgreesWithAPlainBestResponse(t *testing.T) {
	var forgetful, missed int
	for seed := range lab.Seed(300) {
		d := &secretDealer{random: seed.Rand(), forgets: seed%3 == 1, infoSets: map[string]int32{}, rounds: map[[2]int]Node{}}
		d.round(0, 0)
		if _, hasSecrets := d.findSecret(); !hasSecrets {
			continue
		}
		settings := settingsFor(2)
		hasTooLittleWork := seed%3 == 2
		if hasTooLittleWork {
			settings.MaxCFRWork = 1
		}
		e, err := d.FindEquilibrium(t.Context(), settings)
		if err != nil {
			t.Fatal(seed, err)
		}
		var want float64
		for player := range 2 {
			best := plainBestResponse(&d.Graph, e.Policy, int32(player), []history{{0, 1}})
			want += (best - meanScore(t, &d.Graph, e.Policy, player)) / 2
		}
		if math.Abs(e.Exploitability-want) > 1e-9 {
			t.Errorf("seed %d: the exploitability is %v, but %v was reported", seed, want, e.Exploitability)
		}
		switch {
		case e.Forgetting != nil && !d.forgets:
			t.Errorf("seed %d: no player forgets, but got %+v", seed, e.Forgetting)
		case e.Forgetting != nil:
			forgetful++
		case want > settings.Goal && hasTooLittleWork:
			missed++
		case want > settings.Goal:
			t.Errorf("seed %d: the exploitability is still %v after %d iterations", seed, want, e.Iterations)
		}
	}
	if forgetful < 20 || missed < 20 {
		t.Errorf("only %d games had a player who forgets, and only %d missed the goal", forgetful, missed)
	}
}
