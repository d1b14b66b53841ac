package training

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	populationSize = 100
	tournamentSize = 15
)

// A population is one island of the genetic algorithm. Populations never mix, so each may find a different local
// optimum.
type population []strategy

// consensus returns the commonest action of each gene. That leaves out the recent mutations of individual members.
func (p population) consensus() strategy {
	genes := make(strategy, len(p[0]))
	for i := range genes {
		var votes [genome.RandomMove + 1]int
		for _, member := range p {
			votes[member[i]]++
		}
		genes[i] = genome.Action(slices.Index(votes[:], slices.Max(votes[:])))
	}
	return genes
}

func (p population) clone() population {
	clone := make(population, len(p))
	for i, member := range p {
		clone[i] = slices.Clone(member)
	}
	return clone
}

// A breeder runs the genetic algorithm on one population at a time.
type breeder struct {
	*simulator
	allowed     [][]genome.Action // by situation
	batches     []trialBatch      // new for each generation, and shared by all its members
	trialLength int               // in actions

	fitness    [populationSize]int
	finalViews [populationSize][lanes]view // what each member saw at the end of the last batch
}

// evolve returns the population after the given number of generations.
func (b *breeder) evolve(ctx context.Context, start population, generations int, seed lab.Seed) (population, error) {
	parents, children := start.clone(), start.clone()
	random := seed.Stream("breeding").Rand()
	for generation := 0; generation < generations && ctx.Err() == nil; generation++ {
		b.evaluate(parents, seed.Trial(generation))
		for _, child := range children {
			mother, father := b.tournament(random), b.tournament(random)
			cross(child, parents[mother], parents[father], random)
			b.mutate(child, mother, random)
		}
		parents, children = children, parents
	}
	return parents, ctx.Err()
}

func (b *breeder) evaluate(members population, seed lab.Seed) {
	for i := range b.batches {
		b.prepare(&b.batches[i], seed, i*lanes)
	}
	for member, genes := range members {
		b.setStrategy(genes)
		b.fitness[member] = 0
		for i := range b.batches {
			for lane, bug := range b.play(&b.batches[i], b.trialLength) {
				b.fitness[member] += bug.points()
				b.finalViews[member][lane] = b.viewOf(bug)
			}
		}
	}
}

// tournament does tournament selection: it returns the index of the fittest of some randomly chosen members.
func (b *breeder) tournament(random *rand.Rand) int {
	best := random.IntN(populationSize)
	for range tournamentSize - 1 {
		if rival := random.IntN(populationSize); b.fitness[rival] > b.fitness[best] {
			best = rival
		}
	}
	return best
}

// cross does uniform crossover: each gene comes from either parent with equal probability.
func cross(child, mother, father strategy, random *rand.Rand) {
	var coins uint64
	for i := range child {
		if i%64 == 0 {
			coins = random.Uint64()
		}
		child[i] = [2]genome.Action{mother[i], father[i]}[coins&1]
		coins >>= 1
	}
}

// mutate gives one gene a random action. Half the time, it picks the gene for a situation in which the mother ended a
// trial, because a bug that is stuck or walking in circles probably has a bad gene there.
func (b *breeder) mutate(child strategy, mother int, random *rand.Rand) {
	gene := random.IntN(len(child))
	if random.IntN(2) == 0 {
		gene = b.indexOf[b.finalViews[mother][random.IntN(lanes)]]
	}
	child[gene] = randomAction(b.allowed[gene], random)
}

func randomAction(actions []genome.Action, random *rand.Rand) genome.Action {
	return actions[random.IntN(len(actions))]
}
