package odds

import (
	"math/big"
	"math/bits"
)

// A polynomial is the generating function of a distribution: coefficient i is the weight of its lowest value plus i.
// The product of two polynomials is the distribution of the sum of their rolls.
type polynomial []big.Int

// newPolynomial returns a zero polynomial whose coefficients can grow to the given number of words without allocating.
func newPolynomial(length, words int) polynomial {
	capacity := (words + 2) * 64 / bits.UintSize
	p := make(polynomial, length)
	store := make([]big.Word, length*capacity)
	for i := range p {
		p[i].SetBits(store[i*capacity : i*capacity : (i+1)*capacity])
	}
	return p
}

// span returns the length of the polynomial of d, which must be sorted.
func span(d Dist[int]) int { return d.outcomes[d.Len()-1] - d.outcomes[0] + 1 }

// isDense reports whether d, which must be sorted, has few enough gaps for a polynomial to be efficient.
func isDense(d Dist[int]) bool { return span(d) <= 16*d.Len() }

func polynomialOf(d Dist[int]) polynomial {
	p := make(polynomial, span(d))
	for value, weight := range d.All() {
		p[value-d.outcomes[0]].Set(weight)
	}
	return p
}

func (p polynomial) toDist(lowest int, total *big.Int) Dist[int] {
	d := Dist[int]{outcomes: make([]int, 0, len(p)), weights: make([]*big.Int, 0, len(p)), total: total}
	for i := range p {
		if p[i].Sign() != 0 {
			d.appendOutcome(lowest+i, &p[i])
		}
	}
	return d
}

// differences returns p × (1 − x). For a fair die, only its first and last coefficients are not zero.
func (p polynomial) differences() polynomial {
	q := make(polynomial, len(p)+1)
	for i := range p {
		q[i].Add(&q[i], &p[i])
		q[i+1].Neg(&p[i])
	}
	return q
}

// padded extends p with zeros to the given length, which must be within its capacity.
func (p polynomial) padded(length int) polynomial {
	for len(p) < length {
		p = p[:len(p)+1]
		p[len(p)-1].SetInt64(0)
	}
	return p
}

// exponents lists the powers of x whose coefficients are not zero.
func (p polynomial) exponents() (exponents []int) {
	for i := range p {
		if p[i].Sign() != 0 {
			exponents = append(exponents, i)
		}
	}
	return exponents
}

// multiply returns p × q by Kronecker substitution. Each polynomial is packed into one long integer, in
// slots wide enough for any coefficient of the product, so that math/big's fast multiplication does the work.
func (p polynomial) multiply(q polynomial, words int) polynomial {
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

// powerWords returns an upper bound on the length of xⁿ in words.
func powerWords(x *big.Int, n int) int { return n*x.BitLen()/64 + 1 }
