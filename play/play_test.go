package play_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/play"
	"github.com/ludoprobe/ludoprobe/play/conformance"
)

func ExampleModel() {
	model := play.Model{Rules: ticTacToe{}, Seats: 2, Bots: []string{"mcts:1000"}}
	samples, err := lab.Study{Model: model, Seed: 1}.Run(context.Background(), 20)
	if err != nil {
		panic(err)
	}
	fmt.Println(model.Schema().Metrics[0].Name, samples.Metrics[0].Mean().Value)
	// Output: score_0 0.5
}

// minimax returns the first player's score under best play.
func minimax(state play.State, known map[uint64]float64) float64 {
	if state.Player() == play.Over {
		return state.Scores()[0]
	}
	if value, found := known[state.View()]; found {
		return value
	}
	best := float64(state.Player())
	for move := range state.NumMoves() {
		value := valueAfter(state, move, known)
		if state.Player() == 0 {
			best = max(best, value)
		} else {
			best = min(best, value)
		}
	}
	known[state.View()] = best
	return best
}

func valueAfter(state play.State, move int, known map[uint64]float64) float64 {
	next := state.Copy(nil)
	_, _ = next.Apply(move, nil)
	return minimax(next, known)
}

func TestSearchNeverLosesTicTacToe(t *testing.T) {
	known := map[uint64]float64{}
	anyBestMove := play.Strategy(func(state play.State) ([]float64, error) {
		weights := make([]float64, state.NumMoves())
		for move := range weights {
			if valueAfter(state, move, known) == minimax(state, known) {
				weights[move] = 1
			}
		}
		return weights, nil
	})
	for seat := range 2 {
		match := play.Match{Game: ticTacToe{}, Bots: []play.Bot{anyBestMove, anyBestMove}}
		match.Bots[seat] = &play.MCTS{Simulations: 2000}
		for seed := range lab.Seed(300) {
			if end, err := match.Play(t.Context(), seed); err != nil || end.Scores()[seat] != 0.5 {
				t.Fatalf("in seat %d of game %d, the scores are %v, with the error %v", seat, seed, end.Scores(), err)
			}
		}
	}
}

func TestSearchWinsAtOnce(t *testing.T) {
	state := &board{marks: [2]uint16{0o021, 0o102}, moves: 4} // other moves win too, but later
	for seed := range lab.Seed(20) {
		move, _ := (&play.MCTS{Simulations: 500}).Choose(t.Context(), state, seed.Rand())
		if square := state.MoveName(move); square != "8" {
			t.Fatalf("it marks square %s", square)
		}
	}
}

func TestRotationGivesOneAnswerOnAnyNumberOfCores(t *testing.T) {
	model := play.Model{Rules: ticTacToe{}, Seats: 2, Bots: []string{"mcts:100", "random"}, Rotate: true}
	means := func(workers int) map[string]float64 {
		samples, err := lab.Study{Model: model, Seed: 1, Executor: lab.Pool{Workers: workers}}.Run(t.Context(), 300)
		if err != nil {
			t.Fatal(err)
		}
		byName := map[string]float64{}
		for i, metric := range model.Schema().Metrics {
			byName[metric.Name] = samples.Metrics[i].Mean().Value
		}
		return byName
	}
	one, three := means(1), means(3)
	if !reflect.DeepEqual(one, three) || one["win of mcts:100"] < 0.9 || one["win_0"] > 0.6 || one["simulations run"] < 200 {
		t.Errorf("one core gives %v, and three give %v", one, three)
	}
}

func TestSearchStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (&play.MCTS{Simulations: 1e6}).Choose(ctx, &board{}, lab.Seed(1).Rand()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBadBotsAreNamed(t *testing.T) {
	for names, want := range map[string]string{
		"mcts:0":               "from 1 to",
		"randon":               `did you mean "random"`,
		"random,random,random": "names 3 bots",
	} {
		if _, err := play.NewMatch(ticTacToe{}, strings.Split(names, ",")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", names, err)
		}
	}
}

// A faultyGame starts from a board that breaks one promise.
type faultyGame struct {
	ticTacToe
	start func() play.State
}

func (g faultyGame) Start(*rand.Rand) (play.State, error) { return g.start(), nil }

type sharedCopy struct{ *board }

func (s sharedCopy) Copy(play.State) play.State { return s }

type secretRoll struct{ *board }

func (s secretRoll) Copy(play.State) play.State { return secretRoll{new(*s.board)} }
func (s secretRoll) Apply(_ int, random *rand.Rand) (bool, error) {
	return s.board.Apply(random.IntN(s.NumMoves()), nil)
}

func TestConformanceFindsBrokenPromises(t *testing.T) {
	if err := conformance.Check(ticTacToe{}, 50); err != nil {
		t.Error(err)
	}
	for want, start := range map[string]func() play.State{
		"changed the original": func() play.State { return sharedCopy{&board{}} },
		"depends on chance":    func() play.State { return secretRoll{&board{}} },
	} {
		if err := conformance.Check(faultyGame{start: start}, 5); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
