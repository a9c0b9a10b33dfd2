package fib

import (
	"iter"
	"math"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Ratio is the multiplier K = Num/Den, at least 1 and in lowest terms.
type Ratio struct{ Num, Den nat.Nat }

// Times returns ⌊K·n⌋.
func (k Ratio) Times(n nat.Nat) nat.Nat { return k.Num.Mul(n).Div(k.Den) }

// Reaching returns the least n with ⌊K·n⌋ ≥ target.
func (k Ratio) Reaching(target nat.Nat) nat.Nat {
	return target.Mul(k.Den).Add(k.Num).Dec().Div(k.Num)
}

// IsTwo reports whether K is that of Fibonacci Nim.
func (k Ratio) IsTwo() bool { return k.Num.Is(2) && k.Den.Is(1) }

// BelowTwo reports whether the losing openings are the powers of two.
func (k Ratio) BelowTwo() bool { return k.Times(nat.One).Is(1) }

// Ladder is Schwenk's sequence for a multiplier K: H(1) = 1 and H(i+1) = H(i) +
// H(j), for the least j with K·H(j) ≥ H(i). Its rungs are the losing openings,
// and every number is one greedy sum of rungs, each over K times the next.
type Ladder struct {
	K     Ratio
	rungs []nat.Nat
	lag   int // the j of the next rung
}

// Rungs yields the sequence without end, keeping only the rungs from j to i.
func (k Ratio) Rungs(yield func(nat.Nat) bool) {
	window := []nat.Nat{nat.One}
	for yield(window[len(window)-1]) {
		lag, next := k.nextRung(window, 0)
		window = append(window[lag:], next)
	}
}

func (k Ratio) nextRung(rungs []nat.Nat, lag int) (int, nat.Nat) {
	last := rungs[len(rungs)-1]
	for k.Times(rungs[lag]).Less(last) {
		lag++
	}
	return lag, last.Add(rungs[lag])
}

// Reach makes the ladder ready for numbers up to n.
func (l *Ladder) Reach(work *budget.Work, n nat.Nat) error {
	if l.needsNoTable(n) || len(l.rungs) > 0 && n.AtMost(l.rungs[len(l.rungs)-1]) {
		return nil
	}
	count, bytes := l.estimate(n)
	if err := work.Afford(bytes, "the losing openings up to "+n.Brief()); err != nil {
		return err
	}
	if l.rungs = slices.Grow(l.rungs, max(int(count)-len(l.rungs), 0)); len(l.rungs) == 0 {
		l.rungs = append(l.rungs, nat.One)
	}
	for last := l.rungs[len(l.rungs)-1]; last.Less(n); {
		if len(l.rungs)%1024 == 0 && work.Cancelled() {
			return work.Stopped("at the losing opening %s", last.Brief())
		}
		l.lag, last = l.K.nextRung(l.rungs, l.lag)
		l.rungs = append(l.rungs, last)
	}
	return nil
}

// needsNoTable covers the closed forms, and the rungs 1, 2, …, ⌊K⌋+1.
func (l *Ladder) needsNoTable(n nat.Nat) bool {
	return l.K.IsTwo() || l.K.BelowTwo() || n.AtMost(l.K.Times(nat.One).Inc())
}

// estimate bounds the table up to n: each rung is at least 1 + 1/K times the last.
func (l *Ladder) estimate(n nat.Nat) (count, bytes float64) {
	logK := l.K.Num.Log() - l.K.Den.Log()
	k := math.Exp(logK)
	count = k + 2 + (n.Log()-logK)/math.Log1p(1/k)
	each := 16.0
	if n.BitLen() > 64 {
		each += 80 + float64(n.BitLen())/16
	}
	return count, count * each
}

// Terms yields the greedy sum of n, smallest term first. Reach must cover n.
func (l *Ladder) Terms(n nat.Nat) iter.Seq[nat.Nat] {
	return func(yield func(nat.Nat) bool) {
		switch {
		case l.K.IsTwo():
			for k := range Zeckendorf(n) {
				if !yield(Number(k)) {
					return
				}
			}
		case l.K.BelowTwo():
			for i := range n.BitLen() {
				if n.Bit(i) && !yield(nat.One.Lsh(i)) {
					return
				}
			}
		default:
			slices.Values(l.greedy(n))(yield)
		}
	}
}

func (l *Ladder) greedy(n nat.Nat) []nat.Nat {
	var terms []nat.Nat
	for !n.IsZero() {
		term := n
		if !l.needsNoTable(n) {
			if i, exact := slices.BinarySearchFunc(l.rungs, n, nat.Nat.Cmp); !exact {
				term = l.rungs[i-1]
			}
		}
		terms, n = append(terms, term), n.Sub(term)
	}
	slices.Reverse(terms)
	return terms
}

// Smallest returns the smallest term of n, or 0 if n is 0. Reach must cover n.
func (l *Ladder) Smallest(n nat.Nat) nat.Nat {
	for term := range l.Terms(n) {
		return term
	}
	return nat.Zero
}

// WinningTakes yields, in rising order, every t that is n or leaves a smallest
// term above K·t. Each is a sum of n's smallest terms, because the sums of t
// and of n−t then join into the one sum of n. It ends early if the work is cancelled.
func (l *Ladder) WinningTakes(work *budget.Work, n nat.Nat) iter.Seq[nat.Nat] {
	return func(yield func(nat.Nat) bool) {
		if l.K.IsTwo() {
			zeckendorfTails(n, yield)
			return
		}
		var tail nat.Nat
		for term := range l.Terms(n) {
			if work.Cancelled() || !tail.IsZero() && l.K.Times(tail).Less(term) && !yield(tail) {
				return
			}
			tail = tail.Add(term)
		}
		if !n.IsZero() {
			yield(n)
		}
	}
}
