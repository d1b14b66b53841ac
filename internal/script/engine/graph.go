package engine

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
)

// Work is measured as the number of calls of step, plus the rolls and choices in those calls.
const (
	maxStates = 5_000_000
	maxWork   = 30_000_000

	// chunkWork is roughly how much work an enumerator is given at a time.
	chunkWork = 8000
	// minChunkStates keeps a short queue from being split into chunks that are not worth a goroutine.
	minChunkStates = 32
	// largeGraphWork is the work at which a graph counts as large. Large graphs are built on all cores, one at a time.
	largeGraphWork = 200_000
	// progressInterval is the work between two progress reports.
	progressInterval = 200_000
)

// certain is the odds of a roll that has one outcome.
var certain = solver.NewOdds(odds.Sure(0))

// A stateGraph is a game's graph, with the tables that relate its nodes to the script.
type stateGraph struct {
	graph     solver.Graph
	states    map[string]solver.Node // by key
	decisions []decisionNode
	objective int            // the index of the metric that decisions optimise
	policy    *solver.Policy // nil if there are no decisions
}

// A decisionNode relates a decision in the graph to the call of choose that it stands for.
type decisionNode struct {
	node  solver.Node
	state string // the key of the state whose step made the call
	*choice
}

// A graphBuilder fills in a stateGraph by breadth-first search over the game's states.
// Enumerators expand states in parallel. The builder merges their trees in queue order,
// so the graph is the same on any number of cores.
type graphBuilder struct {
	*stateGraph
	game        *Game
	values      lab.Values
	enumerators []*enumerator

	queue         []queuedState
	expanded      int // the number of states that have left the queue
	work          int
	metricsBuffer []float64

	// The enumerator's output that is being merged.
	current  queuedState // the state whose tree it is
	tree     []treeNode  // the nodes that have not been merged yet
	keys     []byte
	keyStart int // where the next leaf's key starts in keys
}

// A queuedState is a state that has a node, but has not been expanded yet.
type queuedState struct {
	node  solver.Node
	key   string
	value starlark.Value // nil stands for the call of start
}

// build expands every reachable state. It calls onLarge once if the graph becomes large.
func (b *graphBuilder) build(onLarge func()) error {
	defer func() {
		for _, e := range b.enumerators {
			b.game.release(e.interpreter)
		}
	}()
	b.queue = []queuedState{{node: b.graph.AddNode(), key: "start"}}
	cores := 1
	isLarge := false
	reportedWork := 0
	for len(b.queue) > 0 {
		if err := b.expandBatch(cores); err != nil {
			return err
		}
		if !isLarge && b.work >= largeGraphWork {
			onLarge()
			isLarge = true
			cores = runtime.GOMAXPROCS(0)
		}
		if b.work >= reportedWork+progressInterval {
			reportedWork = b.work
			b.game.hooks.Progress(b.expanded, len(b.states))
		}
	}
	return nil
}

// expandBatch expands up to one chunk of queued states on each core, and adds the results to the graph.
func (b *graphBuilder) expandBatch(cores int) error {
	chunks := b.dequeueChunks(cores)
	if err := b.enumerateChunks(chunks); err != nil {
		return err
	}
	for i, chunk := range chunks {
		if err := b.merge(chunk, b.enumerators[i]); err != nil {
			return err
		}
	}
	if b.work > maxWork && len(b.queue) > 0 {
		return b.limitError(fmt.Sprintf("the game needs more than the maximum of %d million steps, rolls and choices",
			maxWork/1_000_000))
	}
	return nil
}

// dequeueChunks removes states from the front of the queue, in at most one chunk for each core.
func (b *graphBuilder) dequeueChunks(cores int) [][]queuedState {
	// Estimate the size of a chunk from the average work per state. Chunks start small, while that is uncertain.
	targetSize := chunkWork * b.expanded / max(b.work, 1)
	targetSize = max(min(targetSize, b.expanded), 1)

	batch := b.queue[:min(targetSize*cores, len(b.queue))]
	b.queue = b.queue[len(batch):]
	b.expanded += len(batch)

	evenSize := (len(batch) + cores - 1) / cores
	chunkSize := max(evenSize, min(targetSize, minChunkStates))
	return slices.Collect(slices.Chunk(batch, chunkSize))
}

// enumerateChunks runs enumerator i on chunk i, in parallel. It returns the error of the first chunk that fails.
func (b *graphBuilder) enumerateChunks(chunks [][]queuedState) error {
	for len(b.enumerators) < len(chunks) {
		in, err := b.game.acquire(b.values)
		if err != nil {
			return err
		}
		b.enumerators = append(b.enumerators, &enumerator{interpreter: in})
	}
	errs := make([]error, len(chunks))
	var wg sync.WaitGroup
	for i := 1; i < len(chunks); i++ {
		wg.Go(func() { errs[i] = b.enumerators[i].enumerateAll(chunks[i]) })
	}
	errs[0] = b.enumerators[0].enumerateAll(chunks[0])
	wg.Wait()
	return cmp.Or(errs...)
}

// merge adds the trees that an enumerator has found for a chunk of states to the graph.
func (b *graphBuilder) merge(chunk []queuedState, e *enumerator) error {
	b.tree = e.tree
	b.keys = e.keys
	b.keyStart = 0
	b.work += e.work
	for _, state := range chunk {
		b.current = state
		if err := b.defineNode(state.node); err != nil {
			return err
		}
	}
	return nil
}

// defineNode consumes the next subtree, and makes node its root in the graph.
func (b *graphBuilder) defineNode(node solver.Node) error {
	root := b.tree[0]
	switch {
	case root.odds != nil:
		b.graph.SetRoll(node, root.odds)
		b.tree = b.tree[1:]
	case root.choice != nil:
		if err := b.checkObjective(root.choice); err != nil {
			return b.game.errorAt(root.choice.line, err)
		}
		b.graph.SetDecision(node, len(root.choice.options), root.choice.maximise)
		b.decisions = append(b.decisions, decisionNode{node: node, state: b.current.key, choice: root.choice})
		b.tree = b.tree[1:]
	default:
		// The step neither rolled nor chose, so its tree is one leaf, which the loop below consumes.
		b.graph.SetRoll(node, certain)
	}
	for move := range b.graph.Moves(node) {
		to, err := b.addSubtree()
		if err != nil {
			return err
		}
		b.graph.Moves(node)[move] = to // addSubtree may have reallocated the moves
	}
	return nil
}

// addSubtree consumes the next subtree and returns its node. Equal states share a node, and new states are queued.
func (b *graphBuilder) addSubtree() (node solver.Node, err error) {
	root := b.tree[0]
	if root.result == nil {
		node = b.graph.AddNode()
		return node, b.defineNode(node)
	}
	key := b.keys[b.keyStart:root.keyEnd]
	b.keyStart = root.keyEnd
	b.tree = b.tree[1:]
	if end, ended := root.result.(*ending); ended {
		b.metricsBuffer, err = b.game.appendMetrics(b.metricsBuffer[:0], end)
		return b.graph.Ending(b.metricsBuffer), err
	}
	if node, known := b.states[string(key)]; known {
		return node, nil
	}
	if len(b.states) == maxStates {
		return 0, b.limitError(fmt.Sprintf("the game has more than the maximum of %d million states", maxStates/1_000_000))
	}
	state := queuedState{node: b.graph.AddNode(), key: string(key), value: root.result}
	b.states[state.key] = state.node
	b.queue = append(b.queue, state)
	return state.node, nil
}

// checkObjective takes the objective from the game's first choice, and checks that the later ones name it too.
func (b *graphBuilder) checkObjective(c *choice) (err error) {
	if len(b.decisions) == 0 {
		b.objective, err = b.game.schema.Metric(c.metric)
		return err
	}
	if first := b.decisions[0]; c.metric != first.metric {
		return fmt.Errorf("this choose names %s, but the one on line %d names %s; all must name the same metric",
			fault.Quote(c.metric), first.line, fault.Quote(first.metric))
	}
	return nil
}

// limitError reports that the graph has reached one of its size limits.
func (b *graphBuilder) limitError(problem string) error {
	err := tooLargef("%s; check whether a part of the state grows without limit. The last state was %.100s",
		problem, b.current.key)
	return b.enumerators[0].errorAfterAdvance(b.current.value, err)
}
