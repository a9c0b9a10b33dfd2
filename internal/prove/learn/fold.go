package learn

import (
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/engine/primes"
)

// fold is a guess that the entries repeat along each number of a position. A learner must ask about numbers
// near the square of a period or beyond, and with a fold those cost no more than a few periods do.
type fold []repeat

// repeat is a period from some number on. The zero value is none.
type repeat struct{ start, length int64 }

func (f fold) apply(position []int64) {
	for i, r := range f {
		if r.length > 0 {
			position[i] = period.Least(position[i], r.start, r.length)
		}
	}
}

// base returns the least in which the last digits of a number give its place in each period.
func (f fold) base() int {
	base := 1
	for _, r := range f {
		for _, prime := range primes.Factors(uint64(r.length)) {
			if base%int(prime) != 0 {
				base = min(base*int(prime), 1<<20)
			}
		}
	}
	return base
}

// findFold looks along some lines through the positions that may be searched. It
// returns nil unless every number has a period, and one of those is long.
func (o *oracle) findFold() fold {
	const lines, shortest, longestLine = 60, 3, 1 << 14
	random, length := rand.New(rand.NewPCG(1, 2)), min(o.largest, longestLine)
	f, entries := slices.Repeat(fold{{0, 1}}, o.rules.Tracks), make([]uint32, length)
	for track := range f {
		for range lines {
			position := make([]int64, len(f))
			for i := range position {
				position[i] = random.Int64N(1 + random.Int64N(1+random.Int64N(length/2)))
			}
			for n := range entries {
				position[track] = int64(n)
				entries[n] = uint32(o.entry(position))
			}
			start, cycle, found := period.OfTail(entries, len(entries)/2+1)
			r := &f[track]
			if !found {
				return nil
			}
			r.start = max(r.start, int64(start))
			r.length *= int64(cycle) / int64(primes.GCD(uint64(cycle), uint64(r.length)))
			if r.start+3*r.length > length {
				return nil
			}
		}
	}
	if !slices.ContainsFunc(f, func(r repeat) bool { return r.length >= shortest }) {
		return nil
	}
	for i := range f { // which the lines may have put too early
		f[i].start = max(f[i].start, length/2-f[i].length)
	}
	return f
}
