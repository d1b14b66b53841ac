package boarding

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/ludoprobe/ludoprobe/odds"
)

// A Band is a range of defence − attack, from 0, the worst for the attackers, up to but not including Bands.
type Band int

// Bands is how many there are.
const Bands Band = 9

// floors are the highest differences that are too low for each band but the last.
var floors = [Bands - 1]int{550, 400, 150, 40, -41, -151, -401, -551}

const evenBand Band = 4

// One in so many even fights costs a marine more.
const mishaps = 50

func (b Band) String() string {
	switch b {
	case 0:
		return fmt.Sprint("over ", floors[b])
	case Bands - 1:
		return fmt.Sprint("under ", floors[b-1]+1)
	}
	return fmt.Sprint(floors[b]+1, " to ", floors[b-1])
}

// Losses returns how many attackers the band kills, where c is what an even fight would. See [Ship.Toll].
func (b Band) Losses(c int) int {
	half := (c + 1) / 2
	return max(0, [Bands]int{3 * c, 3 * c, c + half, c + 1, c, c - 1, c - half, c - 3, 0}[b])
}

// Toll returns the usual losses of an even fight. Each fight's c is this, one less or one more.
func (s Ship) Toll() int { return s.Room() / s.Decks }

// Fight returns the odds of each band in the fight for one deck.
func Fight(attack, defence int) (odds.Dist[Band], error) {
	if err := errors.Join(within("attack", attack, 0, maxLevel), within("defence", defence, 0, maxLevel)); err != nil {
		return odds.Dist[Band]{}, err
	}
	var bands odds.Tally[Band]
	for band, pairs := range pairsByBand(attack, defence) {
		bands.Add(Band(band), big.NewInt(int64(pairs)))
	}
	return bands.Dist(), nil
}

func pairsByBand(attack, defence int) (pairs [Bands]int) {
	a, d, worse := rolled(attack), rolled(defence), 0
	for band, floor := range floors {
		pairs[band] = pairsOver(floor, a, d) - worse
		worse += pairs[band]
	}
	pairs[Bands-1] = a.width()*d.width() - worse
	return pairs
}

// losses returns the chance of each number of deaths on a deck, were the attackers never to run out.
func (s Ship) losses(deck, attack int) []float64 {
	weights, total := make([]int, s.mostLosses()+1), 0
	for band, pairs := range pairsByBand(attack, s.Defence(deck)) {
		for c := s.Toll() - 1; c <= s.Toll()+1; c++ {
			weights[Band(band).Losses(c)] += pairs * mishaps
			total += pairs * mishaps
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

func (s Ship) mostLosses() int { return 3 * (s.Toll() + 1) }

// hopeless returns the most marines of a squad who, even if they are its best, lose 3c on every deck after this one.
func (s Ship) hopeless(squad []int, deck int) (marines int) {
	defence := rolled(s.Defence(s.Decks)) // no deck is weaker than the last
	for best := bestFirst(squad); marines < len(squad); marines++ {
		if deck < s.Decks && defence.low-rolled(Attack(best[:marines+1])).high <= floors[1] {
			break
		}
	}
	return marines
}
