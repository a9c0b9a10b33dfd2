package fib

import (
	"iter"
	"math"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Ladder is Schwenk's sequence for a multiplier K: H(1) = 1 and H(i+1) = H(i) +
// H(j), for the least j with K·H(j) ≥ H(i). Its rungs are the losing openings,
// and every number is one greedy sum of rungs, each over K times the next.
//
// A Ladder needs only its K to be set. Reach changes it, so it is not safe for concurrent use.
type Ladder struct {
	K     Ratio
	rungs []nat.Nat
	lag   int // the j of the next rung
}

// rungsPerPause is how often Reach looks whether it has been cancelled.
const rungsPerPause = 1024

// Reach makes the ladder ready for numbers up to n. Unless K ≤ 2 it lists the rungs,
// which are of the order of K·ln n, or fails if they would not fit the memory.
func (l *Ladder) Reach(work *budget.Work, n nat.Nat) error {
	if l.needsNoTable(n) || len(l.rungs) > 0 && n.AtMost(l.top()) {
		return nil
	}
	count, bytes := l.estimate(n)
	if err := work.Afford(bytes, "the losing openings up to "+n.Brief()); err != nil {
		return err
	}
	more := max(int(count)-len(l.rungs), 0)
	l.rungs = slices.Grow(l.rungs, more)
	if len(l.rungs) == 0 {
		l.rungs = append(l.rungs, nat.One)
	}
	for l.top().Less(n) {
		if len(l.rungs)%rungsPerPause == 0 && work.Cancelled() {
			return work.Stopped("at the losing opening %s", l.top().Brief())
		}
		lag, next := l.K.nextRung(l.rungs, l.lag)
		l.lag = lag
		l.rungs = append(l.rungs, next)
	}
	return nil
}

func (l *Ladder) top() nat.Nat { return l.rungs[len(l.rungs)-1] }

// needsNoTable covers the closed forms, and the rungs 1, 2, …, ⌊K⌋+1.
func (l *Ladder) needsNoTable(n nat.Nat) bool {
	return l.K.IsTwo() || l.K.BelowTwo() || n.AtMost(l.K.Times(nat.One).Inc())
}

// estimate bounds the table up to n: each rung is at least 1 + 1/K times the last.
func (l *Ladder) estimate(n nat.Nat) (count, bytes float64) {
	const (
		natBytes = 16
		bigBytes = 80 // a big.Int, and the spare room after its digits
	)
	logK := l.K.Num.Log() - l.K.Den.Log()
	k := math.Exp(logK)
	aboveK := (n.Log() - logK) / math.Log1p(1/k)
	count = k + 2 + aboveK
	each := float64(natBytes)
	if n.BitLen() > 64 {
		meanBits := float64(n.BitLen()) / 2
		each += bigBytes + meanBits/8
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
			for _, term := range l.greedy(n) {
				if !yield(term) {
					return
				}
			}
		}
	}
}

// greedy lists the terms of n, smallest first, at one binary search each.
func (l *Ladder) greedy(n nat.Nat) []nat.Nat {
	var terms []nat.Nat
	for !n.IsZero() {
		term := l.rungAtMost(n)
		terms = append(terms, term)
		n = n.Sub(term)
	}
	slices.Reverse(terms)
	return terms
}

// rungAtMost returns the largest rung that does not exceed n, for n ≥ 1 and K > 2.
func (l *Ladder) rungAtMost(n nat.Nat) nat.Nat {
	if l.needsNoTable(n) {
		return n
	}
	i, isRung := slices.BinarySearchFunc(l.rungs, n, nat.Nat.Cmp)
	if isRung {
		return n
	}
	return l.rungs[i-1]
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
// and of n−t then join into the one sum of n.
//
// Reach must cover n. Unless K is 2, it ends early if the work is cancelled.
func (l *Ladder) WinningTakes(work *budget.Work, n nat.Nat) iter.Seq[nat.Nat] {
	return func(yield func(nat.Nat) bool) {
		if l.K.IsTwo() {
			zeckendorfTails(n, yield)
			return
		}
		var tail nat.Nat
		for term := range l.Terms(n) {
			if work.Cancelled() {
				return
			}
			wins := !tail.IsZero() && l.K.Times(tail).Less(term)
			if wins && !yield(tail) {
				return
			}
			tail = tail.Add(term)
		}
		if !n.IsZero() {
			yield(n)
		}
	}
}
