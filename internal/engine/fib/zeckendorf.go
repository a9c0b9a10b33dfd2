package fib

import (
	"iter"
	"slices"

	"example.com/takeaway/internal/base/nat"
)

// Zeckendorf yields the indices of n's Zeckendorf sum, smallest first.
//
// The greedy method is quadratic, so a large n is split at a middle index m.
// Let lift(h) be h with each index of its own sum raised by m. It rises with h,
// and the terms of n above index m+1 are lift(h) for the largest h with
// lift(h) ≤ n. By F(k+m) = F(m−1)·F(k) + F(m)·F(k+1),
//
//	lift(h) = F(m−1)·h + F(m)·(⌊(h+1)φ⌋ − 1),
//
// which is within two steps of h·φ^m. So one division finds h nearly, and exact
// comparisons settle it. The upper half is not touched until it is asked for.
func Zeckendorf(n nat.Nat) iter.Seq[int] {
	return func(yield func(int) bool) { splitter{}.indices(n, 0, yield) }
}

// splitter remembers F(m−1) and F(m) for the indices m at which it has split.
type splitter map[int]neighbours

// neighbours are F(m−1) and F(m).
type neighbours struct{ before, at nat.Nat }

func (s splitter) neighbours(m int) neighbours {
	f, known := s[m]
	if !known {
		f.before, f.at = pair(m - 1)
		s[m] = f
	}
	return f
}

// indices yields those of n, each raised by shift, and reports whether to go on.
func (s splitter) indices(n nat.Nat, shift int, yield func(int) bool) bool {
	if word, ok := n.Uint64(); ok {
		return smallIndices(word, shift, yield)
	}
	m := middleIndex(n.BitLen())
	high, low := s.split(n, m)
	return s.indices(low, shift, yield) && s.indices(high, shift+m, yield)
}

// middleIndex returns an m for which F(m) exceeds 2^10 times the square root of any
// number of so many bits. It is a multiple of 8, which lets pieces of nearly one size
// share their Fibonacci numbers.
func middleIndex(bitLen int) int {
	const spare = 20 // indices, each worth log₂ φ > 0.694 bits
	// 0.721 × 0.694 > ½. The product fits 64 bits for any number that fits memory.
	half := int(int64(bitLen) * 721 / 1000)
	return (half + spare + 7) &^ 7
}

// split returns the largest high with lift(high) ≤ n, and what that leaves of n.
func (s splitter) split(n nat.Nat, m int) (high, low nat.Nat) {
	f := s.neighbours(m)
	before, at := f.before, f.at
	after := before.Add(at)

	// The Lucas number F(m−1) + F(m+1) stands in for φ^m. The guess errs upwards.
	lucas := before.Add(after)
	high = n.Div(lucas).Inc()

	// F(m+1)/F(m) is a convergent of φ with a denominator above h+1, so it gives
	// the same floor as φ does.
	floor, excess := high.Inc().Mul(after).DivMod(at)
	lifted := before.Mul(high).Add(at.Mul(floor.Dec()))

	// Lowering high by 1 takes F(m+1) from that dividend. Each F(m) that the remainder
	// must borrow lowers the floor by 1, so there is no need to divide again.
	for n.Less(lifted) {
		high = high.Dec()
		lifted = lifted.Sub(before)
		for excess.Less(after) {
			excess = excess.Add(at)
			lifted = lifted.Sub(at)
		}
		excess = excess.Sub(after)
	}
	return high, n.Sub(lifted)
}

// smallIndices is indices for a word, by the greedy method.
func smallIndices(n uint64, shift int, yield func(int) bool) bool {
	indices := make([]int, 0, lastSmall/2)
	for k := lastSmall; n > 0; k-- {
		if small[k] <= n {
			n -= small[k]
			indices = append(indices, k)
		}
	}
	for _, k := range slices.Backward(indices) {
		if !yield(k + shift) {
			return false
		}
	}
	return true
}

// zeckendorfTails yields the sums t of n's smallest terms for which the next
// term exceeds 2t, and last n itself.
//
// Only indices are compared. If the largest term of t is F(a), then 2t < F(a+3)
// always, and 2t < F(a+2) just when twice the rest of t is below F(a−1). That is
// false if the rest begins at a−2, true if it begins below a−3, and at a−3 it is
// the same question again.
func zeckendorfTails(n nat.Nat, yield func(nat.Nat) bool) {
	var tail nat.Nat
	var pending []int // the indices that tail still lacks; they are summed only if it is yielded
	last := 0         // the a above, or 0 before the first term
	belowHalf := true // whether 2t < F(a+2)
	for k := range Zeckendorf(n) {
		gap := k - last
		if last > 0 && (gap > 2 || belowHalf) {
			tail = tail.Add(Sum(pending))
			pending = pending[:0]
			if !yield(tail) {
				return
			}
		}
		belowHalf = last == 0 || gap > 3 || gap == 3 && belowHalf
		last = k
		pending = append(pending, k)
	}
	if last > 0 {
		yield(n)
	}
}
