package engine

import (
	"math/big"
	"math/rand/v2"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/odds"
)

// mostOutcomes is the longest list that a distribution may need in order to be solved.
const mostOutcomes = 1_000_000

// A distribution is something that can be rolled.
//
// One that is made of others is listed only when that is asked for, since sampling can roll its parts instead.
type distribution struct {
	opaque
	serial  int     // tells it from the machine's others
	ways    float64 // at least as many as its outcomes
	listing *listing

	list func() (*listing, error)
	draw func(*rand.Rand) (starlark.Value, error) // nil if sampling is to use the listing
}

// A listing is every outcome, with its chance.
type listing struct {
	values []starlark.Value
	odds   *solver.Odds
}

func (*distribution) Type() string   { return "distribution" }
func (*distribution) String() string { return "distribution(…)" }

func (c call) distribution(value starlark.Value) (*distribution, error) {
	d, ok := value.(*distribution)
	if !ok {
		return nil, c.errorf(`got the %s %s, and needs a distribution, such as die(6) or dice("2d6")`, value.Type(), show(value))
	}
	return d, nil
}

func (d *distribution) listed() (*listing, error) {
	if d.listing == nil {
		listing, err := d.list()
		if err != nil {
			return nil, err
		}
		d.listing, d.ways = listing, float64(len(listing.values))
	}
	return d.listing, nil
}

func checkWays(ways float64) error {
	if ways > mostOutcomes {
		return tooLargef("this roll has %.3g outcomes, and the limit is %d", ways, mostOutcomes)
	}
	return nil
}

func (d *distribution) sample(random *rand.Rand) (starlark.Value, error) {
	if d.draw != nil {
		return d.draw(random)
	}
	return d.listing.values[d.listing.odds.Pick(random.Float64())], nil
}

// A lister collects outcomes, and merges those that are equal.
type lister struct {
	set   valueSet
	tally odds.Tally[int]
}

func (l *lister) add(value starlark.Value, weight *big.Int) error {
	number, err := l.set.number(value)
	l.tally.Add(number, weight)
	return err
}

// finishListing shares odds between listings with the same weights, so that a graph holds few.
func (m *machine) finishListing(l *lister) *listing {
	dist, key := l.tally.Dist(), []byte(nil)
	values := make([]starlark.Value, 0, dist.Len())
	for number, weight := range dist.All() {
		values, key = append(values, l.set.values[number]), append(weight.Append(key, 32), ' ')
	}
	if m.odds[string(key)] == nil {
		m.odds[string(key)] = solver.NewOdds(dist)
	}
	m.held += len(values)
	return &listing{values, m.odds[string(key)]}
}

func (m *machine) newDistribution(l *lister) *distribution {
	listing := m.finishListing(l)
	return &distribution{serial: m.nextSerial(), ways: float64(len(listing.values)), listing: listing}
}

func (m *machine) nextSerial() int {
	m.serial++
	return m.serial
}
