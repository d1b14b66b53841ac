package catan

import (
	"math/big"
	"slices"
	"strings"
)

// alphabet is Crockford's base 32, which has no two characters that look alike.
const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// A numeral ends in four check characters that make it leave 1 when divided by a prime, as a bank
// account's number does. Any one wrong character, or two swapped, changes that.
const (
	checkRadix = 32 * 32 * 32 * 32
	checkPrime = 1048573
)

// A numeral packs small numbers, each below its own radix, into one large one. They come out in the order in which they went in.
type numeral struct {
	value big.Int
	unit  *big.Int // what 1 in the next digit is worth
}

func (n *numeral) put(digit, radix int) {
	if n.unit == nil {
		n.unit = big.NewInt(1)
	}
	n.value.Add(&n.value, new(big.Int).Mul(n.unit, big.NewInt(int64(digit))))
	n.unit.Mul(n.unit, big.NewInt(int64(radix)))
}

func (n *numeral) take(radix int) int {
	_, digit := n.value.DivMod(&n.value, big.NewInt(int64(radix)), new(big.Int))
	return int(digit.Int64())
}

func (n *numeral) String() string {
	var whole numeral
	whole.value.Mul(&n.value, big.NewInt(checkRadix))
	whole.value.Add(&whole.value, big.NewInt((checkPrime+1-whole.remainder())%checkPrime))
	var text []byte
	for whole.value.Sign() > 0 {
		text = append(text, alphabet[whole.take(len(alphabet))])
	}
	slices.Reverse(text)
	return string(text)
}

// parseNumeral reads characters of the alphabet, and reports whether their check holds.
func parseNumeral(text string) (n *numeral, sound bool) {
	n = &numeral{}
	for i := len(text) - 1; i >= 0; i-- {
		n.put(strings.IndexByte(alphabet, text[i]), len(alphabet))
	}
	sound = n.remainder() == 1 && text[0] != '0'
	n.take(checkRadix)
	return n, sound
}

func (n *numeral) remainder() int64 {
	return new(big.Int).Mod(&n.value, big.NewInt(checkPrime)).Int64()
}
