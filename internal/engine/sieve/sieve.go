// Package sieve computes subtraction games whose sets have no end.
//
// Going up, a heap that no earlier losing heap has marked is losing, and marks
// every heap that can move to it. Among the heaps that remain, the same sieve
// finds those of value 1, and so on: a heap that is left for value v has an option
// of each value below v, and has none of v itself just when it is unmarked.
//
// A heap marks only once, in the layer of its own value. That costs a step for each
// take, or one for each 64 heaps if those are fewer.
package sieve

import (
	"math/bits"

	"example.com/takeaway/internal/base/budget"
)

// Bits is a set of heaps. Heap n is bit n%64 of word n/64.
type Bits []uint64

// Has reports whether n, which must be within the heaps sieved, is in the set.
func (b Bits) Has(n int) bool { return b[n>>6]>>(n&63)&1 == 1 }

func (b Bits) add(n int) { b[n>>6] |= 1 << (n & 63) }

// Losing returns the losing heaps up to last. The takes rise, from 1 or more, and
// none exceeds last. Only losing heaps mark, and the memory is up to three bits a heap.
func Losing(work *budget.Work, takes []int, last int) (Bits, error) {
	s := newSieve(takes, last)
	err := s.layer(work, func(int) {})
	return s.valued, err
}

// Values returns the nim values of heaps 0 to last, for takes as in Losing. Every
// heap marks, and each value costs a further pass of last/64 steps.
func Values(work *budget.Work, takes []int, last int) ([]uint32, error) {
	s := newSieve(takes, last)
	values := make([]uint32, last+1)
	left := len(values)
	for value := uint32(0); left > 0; value++ {
		err := s.layer(work, func(n int) {
			values[n] = value
			left--
		})
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

type sieve struct {
	takes    []int
	takeBits Bits // the takes, if shifting them by words is quicker than visiting each
	last     int
	valued   Bits // the heaps whose value is known
	marked   Bits // those, and the heaps with an option in the present layer
}

func newSieve(takes []int, last int) *sieve {
	words := last/64 + 1
	s := &sieve{takes: takes, last: last, valued: make(Bits, words), marked: make(Bits, words)}
	if len(takes) > words {
		s.takeBits = make(Bits, words)
		for _, take := range takes {
			s.takeBits.add(take)
		}
	}
	return s
}

// layer finds the heaps of the next value, in rising order.
func (s *sieve) layer(work *budget.Work, found func(n int)) error {
	const wordsPerPause = 16
	copy(s.marked, s.valued)
	for word := range s.marked {
		if word%wordsPerPause == 0 {
			work.Progress(word*64, s.last)
			if work.Cancelled() {
				return work.Stopped("at heap %d of %d", word*64, s.last)
			}
		}
		for ^s.marked[word] != 0 {
			n := word*64 + bits.TrailingZeros64(^s.marked[word])
			if n > s.last {
				return nil
			}
			s.valued.add(n)
			s.marked.add(n)
			s.mark(n)
			found(n)
		}
	}
	return nil
}

// mark marks every heap that can move to n.
func (s *sieve) mark(n int) {
	if s.takeBits != nil {
		s.markByWords(n)
		return
	}
	marked := s.marked
	room := s.last - n
	for _, take := range s.takes {
		if take > room {
			break
		}
		marked.add(n + take)
	}
}

// markByWords ORs in the takes, shifted up by n.
func (s *sieve) markByWords(n int) {
	marked := s.marked[n>>6:]
	shift := uint(n & 63)
	var carry uint64
	for i, word := range s.takeBits[:len(marked)] {
		marked[i] |= word<<shift | carry
		carry = word >> 1 >> (63 - shift) // in two steps, because a shift of 64 would need a test
	}
}
