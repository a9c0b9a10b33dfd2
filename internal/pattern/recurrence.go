package pattern

import (
	"fmt"
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// Recurrence says that the losing heaps are those Given, and then a(n) = Σ Factors[i]·a(n−1−i)
// for as long as that rises. At least as many are given as there are factors.
type Recurrence struct {
	Factors []int64 `json:"factors"`
	Given   []int64 `json:"given"`
}

// Kind returns "recurrence".
func (Recurrence) Kind() string { return "recurrence" }

// Terms yields the losing heaps in rising order. It ends only if the recurrence stops rising.
func (r Recurrence) Terms(yield func(nat.Nat) bool) {
	var window []*big.Int
	for _, given := range r.Given {
		window = append(window, big.NewInt(given))
		if !yield(nat.New(uint64(given))) {
			return
		}
	}
	for {
		last, next := len(window)-1, new(big.Int)
		for i, factor := range r.Factors {
			next.Add(next, new(big.Int).Mul(big.NewInt(factor), window[last-i]))
		}
		if next.Cmp(window[last]) <= 0 || !yield(nat.FromBig(next)) {
			return
		}
		window = append(window[1:], next)
	}
}

// At walks the terms up to the heap, if they are not too many.
func (r Recurrence) At(work *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 {
		return nat.Zero, ErrNotCovered
	}
	steps := 0
	for term := range r.Terms {
		if state[0].AtMost(term) {
			return entryOf(state[0].Equal(term)), nil
		}
		steps++
		if steps >= len(r.Given)+longestWalk {
			return nat.Zero, errLongWalk
		}
		if work.Cancelled() {
			return nat.Zero, work.Stopped("after %d terms of the pattern", steps)
		}
	}
	return nat.Zero, ErrNotCovered
}

// Words names a well-known sequence, or gives the recurrence, and then the first terms.
func (r Recurrence) Words(claim.Subject) string {
	var first []nat.Nat
	for term := range r.Terms {
		if len(first) == termsShown {
			break
		}
		first = append(first, term)
	}
	return r.name() + ": " + words.List(first) + ", …"
}

func (r Recurrence) name() string {
	hasZero := r.Given[0] == 0
	positive := r.Given
	if hasZero {
		positive = r.Given[1:]
	}
	doubles := slices.Equal(r.Factors, []int64{2}) && slices.Equal(positive, []int64{1})
	switch {
	case slices.Equal(r.Factors, []int64{1, 1}) && slices.Equal(positive, []int64{1, 2}):
		return "the losing heaps are the Fibonacci numbers"
	case doubles && hasZero:
		return "the losing heaps are 0 and the powers of two"
	case doubles:
		return "the losing heaps are the powers of two"
	}
	var terms []words.Term
	for i, factor := range r.Factors {
		terms = append(terms, words.Term{Factor: factor, Name: fmt.Sprintf("a(n−%d)", i+1)})
	}
	return fmt.Sprintf("the losing heaps follow a(n) = %s after %s", words.Sum(terms...), words.List(r.Given))
}

// Code lists the terms within the domain, so no step of the recurrence can overflow.
func (r Recurrence) Code(program *code.Program, domain Domain) (Code, error) {
	const mostTerms = 5000
	list := LosingList{Last: domain.Largest}
	for term := range r.Terms {
		if domain.Largest.Less(term) {
			return list.Code(program, domain)
		}
		if len(list.Heaps) == mostTerms {
			break
		}
		list.Heaps = append(list.Heaps, term)
	}
	return Code{}, ErrNoCode
}
