package dice

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/ludoprobe/ludoprobe/odds"
)

// compare goes up two sorted rolls together, and so need not try each pair of values.
func (t table) compare(left odds.Dist[int], sign string, right odds.Dist[int]) (odds.Dist[int], error) {
	words := func(d odds.Dist[int]) int { return d.Total().BitLen()/64 + 1 }
	if err := t.budget.Spend(3 * left.Len() * (faceSteps + words(left)*words(right))); err != nil {
		return odds.Dist[int]{}, err
	}
	var results odds.Tally[int]
	var below, above, product big.Int // the weights of the right-hand values on each side of the left-hand one
	above.Set(right.Total())
	next := 0
	for value, weight := range left.All() {
		equal := new(big.Int)
		for ; next < right.Len(); next++ {
			other, otherWeight := right.At(next)
			if other > value {
				break
			}
			above.Sub(&above, otherWeight)
			if other < value {
				below.Add(&below, otherWeight)
			} else {
				equal = otherWeight
			}
		}
		for i, others := range []*big.Int{&below, equal, &above} {
			results.Add(truth(holds(1, sign, i)), product.Mul(weight, others))
		}
		below.Add(&below, equal)
	}
	return results.Dist(), nil
}

// holds compares two numbers by a sign such as "<=".
func holds(a int, sign string, b int) bool {
	return strings.IndexByte(sign, "<=>"[cmp.Compare(a, b)+1]) >= 0
}

func truth(is bool) int {
	if is {
		return 1
	}
	return 0
}
