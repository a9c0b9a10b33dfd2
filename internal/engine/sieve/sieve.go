// Package sieve computes subtraction games whose sets have no end.
//
// Going up, a heap that no earlier losing heap has marked is losing, and marks
// every heap that can move to it. Among the heaps that remain, the same sieve
// finds those of value 1, and so on.
package sieve

import (
	"math/bits"

	"example.com/takeaway/internal/base/budget"
)

// Bits is a set of heaps.
type Bits []uint64

// Has reports whether n is in the set.
func (b Bits) Has(n int) bool { return b[n>>6]>>(n&63)&1 == 1 }

func (b Bits) add(n int) { b[n>>6] |= 1 << (n & 63) }

type sieve struct {
	takes  []int
	dense  Bits // the takes, if shifting them by words is quicker than visiting each
	last   int
	taken  Bits // heaps whose value is known
	marked Bits
}

func newSieve(takes []int, last int) *sieve {
	words := last/64 + 1
	s := &sieve{takes: takes, last: last, taken: make(Bits, words), marked: make(Bits, words)}
	if len(takes) > words {
		s.dense = make(Bits, words)
		for _, take := range takes {
			s.dense.add(take)
		}
	}
	return s
}

// layer finds the heaps of the next value.
func (s *sieve) layer(work *budget.Work, found func(n int)) error {
	copy(s.marked, s.taken)
	progress := work.Progress
	for word := range s.marked {
		if word%16 == 0 {
			if progress(word*64, s.last); work.Cancelled() {
				return work.Stopped("at heap %d of %d", word*64, s.last)
			}
		}
		for ^s.marked[word] != 0 {
			n := word*64 + bits.TrailingZeros64(^s.marked[word])
			if n > s.last {
				return nil
			}
			s.taken.add(n)
			s.marked.add(n)
			s.mark(n)
			found(n)
		}
	}
	return nil
}

func (s *sieve) mark(n int) {
	marked, room := s.marked, s.last-n
	if s.dense == nil {
		for _, take := range s.takes {
			if take > room {
				break
			}
			marked.add(n + take)
		}
		return
	}
	marked, shift := marked[n>>6:], uint(n&63)
	var carry uint64
	for i, word := range s.dense[:len(marked)] {
		marked[i] |= word<<shift | carry
		carry = word >> 1 >> (63 - shift)
	}
}

// Losing returns the losing heaps up to last. The takes rise, and none exceeds last.
func Losing(work *budget.Work, takes []int, last int) (Bits, error) {
	s := newSieve(takes, last)
	return s.taken, s.layer(work, func(int) {})
}

// Values returns the nim values of heaps 0 to last.
func Values(work *budget.Work, takes []int, last int) ([]uint32, error) {
	s, values := newSieve(takes, last), make([]uint32, last+1)
	for value, left := uint32(0), len(values); left > 0; value++ {
		if err := s.layer(work, func(n int) { values[n], left = value, left-1 }); err != nil {
			return nil, err
		}
	}
	return values, nil
}
