package octal

import "strings"

// Standard returns the game that this one is once its dead heaps are dropped, and
// the shift: heap n+shift here is heap n there. It follows from the rules alone, at
// one pass over the digits for each heap of the shift.
func (c Code) Standard() (standard Code, shift int) {
	const noMoves = "\x00"
	for !c.Unequal && c.digits != noMoves && !c.Allows(1, Nothing) {
		c = c.shifted()
		shift++
	}
	return c, shift
}

// shifted counts every heap one smaller, in a game where a heap of 1 has no move.
//
// Taking a whole heap of t then takes t−1; leaving one heap may leave none; and
// leaving two takes one more, and may leave any number up to two.
func (c Code) shifted() Code {
	digits := make([]byte, len(c.digits)+1)
	for take := range len(c.digits) {
		if c.Allows(take, Nothing) {
			digits[take-1] |= Nothing
		}
		if c.Allows(take, OneHeap) {
			digits[take] |= Nothing | OneHeap
		}
		if c.Allows(take, TwoHeaps) {
			digits[take+1] |= Nothing | OneHeap | TwoHeaps
		}
	}
	return Code{digits: strings.TrimRight(string(digits), "\x00")}
}
