package odds

import (
	"math/big"
	"math/bits"
)

// A polynomial holds a roll's weights with no gaps, from its lowest value up.
// Multiplying two polynomials adds their rolls.
type polynomial []big.Int

// newPolynomial returns zeros that can grow to so many words without taking more memory.
func newPolynomial(length, words int) polynomial {
	room := (words + 2) * 64 / bits.UintSize
	p, store := make(polynomial, length), make([]big.Word, length*room)
	for i := range p {
		p[i].SetBits(store[i*room : i*room : (i+1)*room])
	}
	return p
}

// span is the length of a sorted roll's polynomial.
func span(d Dist[int]) int { return d.outcomes[d.Len()-1] - d.outcomes[0] + 1 }

// isDense reports whether a sorted roll has few enough gaps to be worth holding as a polynomial.
func isDense(d Dist[int]) bool { return span(d) <= 16*d.Len() }

func polynomialOf(d Dist[int]) polynomial {
	p := make(polynomial, span(d))
	for value, weight := range d.All() {
		p[value-d.outcomes[0]].Set(weight)
	}
	return p
}

func (p polynomial) dist(lowest int, total *big.Int) Dist[int] {
	d := Dist[int]{make([]int, 0, len(p)), make([]*big.Int, 0, len(p)), total}
	for i := range p {
		if p[i].Sign() != 0 {
			d.outcomes, d.weights = append(d.outcomes, lowest+i), append(d.weights, &p[i])
		}
	}
	return d
}

// differences returns p × (1 − x). For a fair die that is all zeros, but for its two ends.
func (p polynomial) differences() polynomial {
	q := make(polynomial, len(p)+1)
	for i := range p {
		q[i].Add(&q[i], &p[i])
		q[i+1].Neg(&p[i])
	}
	return q
}

// padded lengthens p with zeros, within its capacity.
func (p polynomial) padded(length int) polynomial {
	for len(p) < length {
		p = p[:len(p)+1]
		p[len(p)-1].SetInt64(0)
	}
	return p
}

// powers lists the powers of x that p has.
func (p polynomial) powers() (powers []int) {
	for i := range p {
		if p[i].Sign() != 0 {
			powers = append(powers, i)
		}
	}
	return powers
}

// times multiplies by Kronecker's substitution: each polynomial is packed into one long number, in
// slots wide enough for any weight of the product, so that math/big's fast multiplication does the work.
func (p polynomial) times(q polynomial, words int) polynomial {
	slot := words * 64 / bits.UintSize
	pack := func(p polynomial) *big.Int {
		packed := make([]big.Word, len(p)*slot)
		for i := range p {
			copy(packed[i*slot:], p[i].Bits())
		}
		return new(big.Int).SetBits(packed)
	}
	packed := new(big.Int).Mul(pack(p), pack(q)).Bits()
	product := make(polynomial, len(p)+len(q)-1)
	for i := range product {
		end := min(slot, len(packed))
		product[i].SetBits(packed[:end:end])
		packed = packed[end:]
	}
	return product
}

func power(x *big.Int, n int) *big.Int { return new(big.Int).Exp(x, big.NewInt(int64(n)), nil) }

// powerWords is at least the length of xⁿ.
func powerWords(x *big.Int, n int) int { return n*x.BitLen()/64 + 1 }
