package octal

import (
	"math"
	"math/bits"
	"slices"
)

// space divides values into common and rare, so that two common heaps together
// always have a rare value. A value is common when it has an odd number of the
// mask's bits. Some games count the parity of the heap as one more bit.
type space struct {
	mask     uint32
	byParity int // 1 if the heap's parity counts
	phase    int // the parity that all splitting takes then share
}

func (s space) isCommon(value uint32, heap int) bool {
	return (bits.OnesCount32(value&s.mask)^s.byParity&(heap+s.phase))&1 == 1
}

// index numbers the common values in order, by dropping the mask's lowest bit,
// which the others decide. It commutes with XOR.
func (s space) index(value uint32) int {
	below := s.mask&-s.mask - 1
	return int(value>>1&^below | value&below)
}

// value returns the common value that has an index at a heap.
func (s space) value(index, heap int) uint32 {
	dropped := s.mask & -s.mask
	value := uint32(index)&^(dropped-1)<<1 | uint32(index)&(dropped-1)
	if !s.isCommon(value, heap) {
		value |= dropped
	}
	return value
}

// bestSpace returns the space with the fewest rare heaps, given how often each
// value occurs at even and at odd heaps. A Walsh–Hadamard transform gives, for
// all masks at once, the rare heaps less the common ones.
func bestSpace(counts [2][]int, splits []int) space {
	candidates := []space{{}}
	if len(splits) > 0 && !slices.ContainsFunc(splits, func(take int) bool { return (take-splits[0])%2 != 0 }) {
		candidates = append(candidates, space{byParity: 1, phase: splits[0] % 2})
	}
	best, least := space{}, math.MaxInt
	for _, s := range candidates {
		excess := make([]int, len(counts[0]))
		for value := range excess {
			excess[value] = counts[s.phase][value] + (1-2*s.byParity)*counts[1-s.phase][value]
		}
		for step := 1; step < len(excess); step *= 2 {
			for i := range excess {
				if i&step == 0 {
					excess[i], excess[i|step] = excess[i]+excess[i|step], excess[i]-excess[i|step]
				}
			}
		}
		for mask := 1; mask < len(excess); mask++ {
			if excess[mask] < least {
				best, least = space{uint32(mask), s.byParity, s.phase}, excess[mask]
			}
		}
	}
	return best
}
