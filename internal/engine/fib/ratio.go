package fib

import "example.com/takeaway/internal/base/nat"

// Ratio is the multiplier K = Num/Den, at least 1 and in lowest terms.
type Ratio struct{ Num, Den nat.Nat }

// Times returns ⌊K·n⌋.
func (k Ratio) Times(n nat.Nat) nat.Nat { return k.Num.Mul(n).Div(k.Den) }

// Reaching returns the least n with ⌊K·n⌋ ≥ target, which is ⌈target/K⌉.
func (k Ratio) Reaching(target nat.Nat) nat.Nat {
	scaled := target.Mul(k.Den)
	return scaled.Add(k.Num).Dec().Div(k.Num)
}

// IsTwo reports whether K is that of Fibonacci Nim.
func (k Ratio) IsTwo() bool { return k.Num.Is(2) && k.Den.Is(1) }

// BelowTwo reports whether K < 2, when the losing openings are the powers of two.
func (k Ratio) BelowTwo() bool { return k.Times(nat.One).Is(1) }

// Rungs yields the rungs of K's Ladder without end, keeping only those from j to i.
func (k Ratio) Rungs(yield func(nat.Nat) bool) {
	window := []nat.Nat{nat.One}
	for yield(window[len(window)-1]) {
		lag, next := k.nextRung(window, 0)
		window = append(window[lag:], next)
	}
}

// nextRung returns the j of the rung that follows these, and that rung. The j never
// falls, so the search goes on from the last one, given as lag.
func (k Ratio) nextRung(rungs []nat.Nat, lag int) (int, nat.Nat) {
	last := rungs[len(rungs)-1]
	for k.Times(rungs[lag]).Less(last) {
		lag++
	}
	return lag, last.Add(rungs[lag])
}
