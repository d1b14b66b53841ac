package lab

import (
	"hash/fnv"
	"math/rand/v2"
)

// A Seed decides every random choice of a run. The seeds derived from it are hashes, never sums,
// so runs with nearby seeds share no trials. Stored records rely on these hashes staying as they are.
type Seed uint64

// Trial returns the seed of the trial with the given index.
func (s Seed) Trial(index int) Seed {
	return s.derive(uint64(index))
}

// Stream returns a seed for one named purpose, so that adding another purpose disturbs none.
func (s Seed) Stream(name string) Seed {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return s.derive(hash.Sum64())
}

// Rand returns a new generator that starts from the seed.
func (s Seed) Rand() *rand.Rand {
	return rand.New(rand.NewPCG(mix(uint64(s)), mix(^uint64(s))))
}

func (s Seed) derive(key uint64) Seed {
	return Seed(mix(mix(uint64(s)) ^ key))
}

// mix is one step of SplitMix64 (Steele, Lea and Flood, 2014), a bijection that scatters every bit.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// bell draws from a near-normal curve of deviation 1. NormFloat64 would differ between processors.
func bell(random *rand.Rand) float64 {
	const half = 1_000_000
	return float64(random.IntN(2*half+1)+random.IntN(2*half+1)+random.IntN(2*half+1)-3*half) / half
}
