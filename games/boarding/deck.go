package boarding

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/ludoprobe/ludoprobe/odds"
)

// A Band is a range of values of defence − attack. It determines the attackers' losses in a fight.
// Bands are numbered from 0, the worst for the attackers, to Bands−1, the best.
type Band int

// Bands is the number of bands.
const Bands Band = 9

// A difference is in the first band whose threshold it exceeds, or in the last band if it exceeds none.
var bandThresholds = [Bands - 1]int{550, 400, 150, 40, -41, -151, -401, -551}

// evenBand is the band of an even fight, from -40 to 40.
const evenBand Band = 4

// One even fight in extraLossOneIn kills one extra marine.
const extraLossOneIn = 50

// String returns the band's range, such as "41 to 150".
func (b Band) String() string {
	switch b {
	case 0:
		return fmt.Sprint("over ", bandThresholds[b])
	case Bands - 1:
		return fmt.Sprint("under ", bandThresholds[b-1]+1)
	}
	return fmt.Sprint(bandThresholds[b]+1, " to ", bandThresholds[b-1])
}

// Losses returns how many attackers die in a fight that ends in this band.
// The argument c is the number that would die in an even fight; see [Ship.Toll].
func (b Band) Losses(c int) int {
	half := (c + 1) / 2
	return max(0, [Bands]int{3 * c, 3 * c, c + half, c + 1, c, c - 1, c - half, c - 3, 0}[b])
}

// Toll returns the typical losses in an even fight on this ship.
// In each fight, the c of [Band.Losses] is Toll−1, Toll or Toll+1, with equal probability.
func (s Ship) Toll() int { return s.Room() / s.Decks }

// Fight returns the probability of each band in the fight for one deck.
func Fight(attack, defence int) (odds.Dist[Band], error) {
	err := errors.Join(checkRange("attack", attack, 0, maxLevel), checkRange("defence", defence, 0, maxLevel))
	if err != nil {
		return odds.Dist[Band]{}, err
	}
	var bands odds.Tally[Band]
	for band, pairs := range countPairsByBand(attack, defence) {
		bands.Add(Band(band), big.NewInt(int64(pairs)))
	}
	return bands.Dist(), nil
}

// countPairsByBand counts the equally likely pairs of rolls that fall in each band.
func countPairsByBand(attack, defence int) (pairs [Bands]int) {
	attackRolls, defenceRolls := rangeOf(attack), rangeOf(defence)
	counted := 0
	for band, threshold := range bandThresholds {
		pairs[band] = countPairsAbove(threshold, attackRolls, defenceRolls) - counted
		counted += pairs[band]
	}
	pairs[Bands-1] = attackRolls.size()*defenceRolls.size() - counted
	return pairs
}

// lossChances returns the probability of each number of deaths on a deck. The number may exceed the squad's size.
func (s Ship) lossChances(deck, attack int) []float64 {
	weights := make([]int, s.maxLosses()+1)
	total := 0
	for band, pairs := range countPairsByBand(attack, s.Defence(deck)) {
		for c := s.Toll() - 1; c <= s.Toll()+1; c++ {
			weights[Band(band).Losses(c)] += pairs * extraLossOneIn
			total += pairs * extraLossOneIn
			if Band(band) == evenBand && c >= 0 {
				weights[c] -= pairs
				weights[c+1] += pairs
			}
		}
	}
	chances := make([]float64, len(weights))
	for deaths, weight := range weights {
		chances[deaths] = float64(weight) / float64(total)
	}
	return chances
}

func (s Ship) maxLosses() int { return 3 * (s.Toll() + 1) }
