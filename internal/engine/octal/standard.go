package octal

import "strings"

// Standard returns the game that this one is once its dead heaps are dropped, and
// the shift: heap n+shift here is heap n there. It follows from the rules alone.
//
// While a heap of 1 has no move, count every heap one smaller. Taking a whole
// heap of t then takes t−1; leaving one heap may leave none; and leaving two
// takes one more, and may leave any number up to two.
func (c Code) Standard() (standard Code, shift int) {
	for ; !c.Unequal && c.digits != "\x00" && !c.Allows(1, Nothing); shift++ {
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
		c.digits = strings.TrimRight(string(digits), "\x00")
	}
	return c, shift
}
