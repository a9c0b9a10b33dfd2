package fib

import (
	"iter"
	"math"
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
type splitter map[int][2]nat.Nat

func (s splitter) indices(n nat.Nat, shift int, yield func(int) bool) bool {
	if word, ok := n.Uint64(); ok {
		return smallIndices(word, shift, yield)
	}
	// log₂ φ > 0.694, so F(m) exceeds 2^10 times the square root of n. Rounding m
	// lets pieces of nearly one size share their Fibonacci numbers.
	m := (int(int64(n.BitLen())*721/1000) + 27) &^ 7
	high, low := s.split(n, m)
	return s.indices(low, shift, yield) && s.indices(high, shift+m, yield)
}

func (s splitter) split(n nat.Nat, m int) (high, low nat.Nat) {
	if _, known := s[m]; !known {
		before, at := pair(m - 1)
		s[m] = [2]nat.Nat{before, at}
	}
	before, at := s[m][0], s[m][1]
	after := before.Add(at)
	// F(m+1)/F(m) is a convergent of φ with a denominator above h+1, so it gives
	// the same floor as φ does. Dividing by the Lucas number F(m−1) + F(m+1)
	// stands in for dividing by φ^m.
	high = n.Div(before.Add(after)).Inc()
	raised, excess := high.Inc().Mul(after).DivMod(at)
	lifted := before.Mul(high).Add(at.Mul(raised.Dec()))
	for n.Less(lifted) {
		high, lifted = high.Dec(), lifted.Sub(before)
		for excess.Less(after) {
			excess, lifted = excess.Add(at), lifted.Sub(at)
		}
		excess = excess.Sub(after)
	}
	return high, n.Sub(lifted)
}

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
	var pending []int
	last, belowHalf := 0, true
	for k := range Zeckendorf(n) {
		gap := k - last
		if last > 0 && (gap > 2 || belowHalf) {
			tail, pending = tail.Add(Sum(pending)), pending[:0]
			if !yield(tail) {
				return
			}
		}
		belowHalf = last == 0 || gap > 3 || gap == 3 && belowHalf
		last, pending = k, append(pending, k)
	}
	if last > 0 {
		yield(n)
	}
}

// IsFibonacciNat is IsFibonacci for a number of any size.
func IsFibonacciNat(n nat.Nat) bool {
	if word, ok := n.Uint64(); ok {
		return IsFibonacci(word)
	}
	// Fibonacci numbers have 0.69424… binary digits for each index, so this
	// starts a few indices below n.
	f, next := pair(int(float64(n.BitLen()-1) / math.Log2(math.Phi)))
	for f.Less(n) {
		f, next = next, f.Add(next)
	}
	return f.Equal(n)
}
