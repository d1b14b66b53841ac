package training

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// playReference is a direct implementation of the rules. It shares no code with the simulator.
func playReference(r rules, bug *genome.Genome, t trial) (points int) {
	x, y := 0, 0
	look := func(dx, dy int) genome.State {
		if x, y := x+dx, y+dy; x >= 0 && x < 10 && y >= 0 && y < 10 {
			return t.cells[10*y+x]
		}
		return genome.Blocked
	}
	move := func(dx, dy int) {
		if look(dx, dy) == genome.Blocked {
			points += r.wallPoints
		} else {
			x, y = x+dx, y+dy
		}
	}
	for i := range r.actions {
		action := bug.Action(bug.Layout().Code([]genome.State{
			look(0, 0), look(-1, 0), look(1, 0), look(0, 1), look(0, -1),
			look(1, -1), look(-1, -1), look(1, 1), look(-1, 1),
		}))
		if action == genome.RandomMove {
			action = t.randomMoves[i]
		}
		switch action {
		case genome.North:
			move(0, -1)
		case genome.South:
			move(0, 1)
		case genome.East:
			move(1, 0)
		case genome.West:
			move(-1, 0)
		case genome.Eat:
			if look(0, 0) == genome.Food {
				points, t.cells[10*y+x] = points+10, genome.Empty
			} else {
				points += r.missPoints
			}
		}
	}
	return points
}

func TestSimulatorMatchesReference(t *testing.T) {
	var layouts []*genome.Layout
	for _, history := range [][]genome.Growth{{}, {"cell"}, {"state", "cell", "cell"}, {"cell", "cell", "cell", "cell"}} {
		layouts = append(layouts, must(genome.Base().Grow(history...)))
	}
	rapid.Check(t, func(t *rapid.T) {
		seed := lab.Seed(rapid.Uint64().Draw(t, "seed"))
		layout := layouts[rapid.IntRange(0, len(layouts)-1).Draw(t, "layout")]
		g := must(groundSpec{rapid.SampledFrom([]Preset{Robby, Coins}).Draw(t, "preset"), layout.History()}.open())

		// A wholly random bug is soon stuck, so most genes are made to do something.
		random, slips := seed.Rand(), rapid.IntRange(0, 30).Draw(t, "slips in 100")
		genes := make(strategy, len(g.situations))
		for i, useful := range g.allowedActions(true) {
			if genes[i] = randomAction(useful, random); random.IntN(100) < slips {
				genes[i] = randomAction(g.legalActions, random)
			}
		}
		bug := must(g.genomeOf(genes, genome.Random(layout, seed).Genes()))

		for i, got := range newSimulator(g).scores(g.strategyOf(bug), seed, 0, lanes+3) {
			if want := playReference(g.rules, bug, g.newTrial(seed.Trial(i))); got != want {
				t.Fatalf("trial %d gives %d points, want %d", i, got, want)
			}
		}
	})
}

// BenchmarkTrial plays Mitchell's evolved genome, on trials that are prepared beforehand, as in training.
func BenchmarkTrial(b *testing.B) {
	g, bug := must(groundSpec{Preset: Robby}.open()), mitchellGenome("evolved")
	b.Run("plain", func(b *testing.B) {
		var trials [lanes]trial
		for i := range trials {
			trials[i] = g.newTrial(lab.Seed(i))
		}
		for i := 0; b.Loop(); i++ {
			playReference(g.rules, bug, trials[i%lanes])
		}
	})
	b.Run("arena", func(b *testing.B) {
		var h trialBatch
		a := newSimulator(g)
		a.prepare(&h, 1, 0)
		a.setStrategy(g.strategyOf(bug))
		for b.Loop() {
			a.play(&h, g.actions)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lanes), "ns/op")
	})
}
