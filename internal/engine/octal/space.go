package octal

import (
	"math"
	"math/bits"
)

// space divides values into common and rare, so that two common heaps together
// always have a rare value. A value is common when it has an odd number of the
// mask's bits, and XOR adds those numbers modulo 2.
//
// Some games count the parity of the heap, plus a phase, as one more bit. That holds
// up if every splitting take has the parity of the phase: the bits of the two heaps
// that a split leaves then add up to the bit of the heap that was split.
type space struct {
	mask     uint32 // 0 until a space is chosen
	byParity int    // 1 if the heap's parity counts
	phase    int    // the parity that all splitting takes then share
}

func (s space) isCommon(value uint32, heap int) bool {
	heapBit := s.byParity & (heap + s.phase)
	return (bits.OnesCount32(value&s.mask)^heapBit)&1 == 1
}

// index numbers the common values in order, by dropping the mask's lowest bit,
// which the others decide. It commutes with XOR.
func (s space) index(value uint32) int {
	below := s.mask&-s.mask - 1 // the bits that stay where they are
	return int((value>>1)&^below | value&below)
}

// value returns the common value that has an index at a heap.
func (s space) value(index, heap int) uint32 {
	dropped := s.mask & -s.mask
	low := uint32(index) & (dropped - 1)
	high := uint32(index) - low
	value := high<<1 | low
	if !s.isCommon(value, heap) {
		value |= dropped
	}
	return value
}

// bestSpace returns the space with the fewest rare heaps, given how often each
// value occurs at even and at odd heaps. For values below b it costs b·log b steps.
func bestSpace(counts [2][]int, splits []int) space {
	kinds := []space{{}}
	if shareParity(splits) {
		kinds = append(kinds, space{byParity: 1, phase: splits[0] % 2})
	}
	var best space
	least := math.MaxInt
	for _, kind := range kinds {
		excess := kind.excessByMask(counts)
		for mask := 1; mask < len(excess); mask++ {
			if excess[mask] < least {
				least = excess[mask]
				best = kind
				best.mask = uint32(mask)
			}
		}
	}
	return best
}

// shareParity reports whether there are takes, and all are even or all odd.
func shareParity(takes []int) bool {
	for _, take := range takes {
		if take%2 != takes[0]%2 {
			return false
		}
	}
	return len(takes) > 0
}

// excessByMask returns the rare heaps less the common ones, for s under every mask.
//
// A heap adds −1 to the power of its number of bits. So this is the Walsh–Hadamard
// transform of the counts, once those of the heaps with the extra bit are negated.
func (s space) excessByMask(counts [2][]int) []int {
	sign := 1 - 2*s.byParity
	excess := make([]int, len(counts[0]))
	for value := range excess {
		excess[value] = counts[s.phase][value] + sign*counts[1-s.phase][value]
	}
	for bit := 1; bit < len(excess); bit *= 2 {
		for i := range excess {
			if i&bit == 0 {
				without, with := excess[i], excess[i|bit]
				excess[i], excess[i|bit] = without+with, without-with
			}
		}
	}
	return excess
}
