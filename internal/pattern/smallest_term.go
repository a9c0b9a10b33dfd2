package pattern

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/pattern/code"
)

// SmallestTerm is who wins when a move takes up to K = Num/Den times the take before it.
// A state is an opening, from which all but the whole heap may be taken, or a heap and a limit.
//
// By the theorem of Whinihan and Schwenk, the player to move wins when the smallest
// term of the heap's greedy sum of losing openings may be taken. In misère play the aim
// is to leave the last chip, so the same holds for a heap one smaller.
type SmallestTerm struct {
	Num    Number `json:"numerator"`
	Den    Number `json:"denominator"`
	Misere bool   `json:"misere"`
}

// MostTaken returns the largest legal take from such a state.
func MostTaken(state nat.Tuple) nat.Nat {
	if len(state) == 1 {
		return state[0].Monus(nat.One)
	}
	return nat.Min(state[0], state[1])
}

// Kind returns "smallest-term".
func (SmallestTerm) Kind() string { return "smallest-term" }

func (r SmallestTerm) isFibonacci() bool { return r.Num.Is(2) && r.Den.Is(1) }

// At lists the losing openings up to the heap, unless they have a closed form.
func (r SmallestTerm) At(work *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) < 1 || len(state) > 2 || !allFixed(r.Num, r.Den) {
		return nat.Zero, ErrNotCovered
	}
	heap, most := state[0], MostTaken(state)
	if most.IsZero() {
		return entryOf(!r.Misere), nil
	}
	if r.Misere {
		heap = heap.Dec()
	}
	ladder := fib.Ladder{K: fib.Ratio{Num: r.Num.Value, Den: r.Den.Value}}
	if err := ladder.Reach(work, heap); err != nil {
		return nat.Zero, err
	}
	return entryOf(heap.IsZero() || most.Less(ladder.Smallest(heap))), nil
}

// Words gives the theorem.
func (r SmallestTerm) Words(claim.Subject) string {
	heap := "the heap"
	if r.Misere {
		heap = "the heap less one"
	}
	if r.isFibonacci() {
		return "a player with a move loses exactly when the smallest Zeckendorf term of " + heap + " exceeds the limit"
	}
	multiplier := r.Num.String()
	if !r.Den.Is(1) {
		multiplier += "/" + r.Den.String()
	}
	return fmt.Sprintf("a player with a move loses exactly when the smallest term of %s, "+
		"as a greedy sum of Schwenk's sequence for %s, exceeds the limit", heap, multiplier)
}

// Code covers the openings.
func (r SmallestTerm) Code(program *code.Program, _ Domain) (Code, error) {
	const largestFixed = 999_999_999 // there are more losing openings than K, and all are held
	var take func(heap string) string
	switch {
	case r.Misere: // the first player leaves one chip, or has no move
		return Code{Wins: func(heap string) string { return heap + " >= 0" }}, nil
	case r.isFibonacci():
		program.Define(smallestFibonacciTerm)
		take = calling("smallestFibonacciTerm")
	case allFixed(r.Num) && r.Num.Value.Clamp() > largestFixed, !allFit(Fixed(r.Num.Value.Mul(r.Den.Value))):
		return Code{}, ErrNoCode
	default:
		program.Define(smallestTerm)
		take = calling("smallestTerm", r.Num.code(), r.Den.code())
	}
	return Code{Take: take, Wins: func(heap string) string { return take(heap) + " < " + heap }}, nil
}

const smallestFibonacciTerm = `
// Take the largest Fibonacci number that fits, again and again. The last one
// taken is the least winning take, so an opening loses if it is the whole heap.
func smallestFibonacciTerm(heap int) int {
	a := 1
	b := 1
	for b <= heap {
		b += a
		a = b - a
	}
	for a != heap && heap > 0 {
		if a < heap {
			heap -= a
		}
		a = b - a
		b -= a
	}
	return heap
}`

const smallestTerm = `
// With a multiplier of num/den, the losing openings start at 1, and each next one
// adds the least earlier one that reaches the last when multiplied. The smallest
// term of the heap's greedy sum of them is the least winning take.
func smallestTerm(heap int, num int, den int) int {
	var terms []int
	push(terms, 1)
	last := 1
	j := 0
	for last < heap {
		// This is last * den / num rounded up, with no product above num * den.
		needed := last/num*den + (last%num*den+num-1)/num
		for terms[j] < needed {
			j++
		}
		last += terms[j]
		push(terms, last)
	}
	i := len(terms) - 1
	for heap > 0 && terms[i] != heap {
		if terms[i] < heap {
			heap -= terms[i]
		}
		i--
	}
	return heap
}`
