package pattern

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern/code"
)

// LosesAt says who wins from a quantity: a state loses when Rule gives it the Entry.
//
// With nim values, 0 gives normal play. In a subtraction game 1 gives misère play of
// a single heap (Ferguson 1974).
type LosesAt struct {
	Entry uint32 `json:"entry"`
	Rule  Rule   `json:"-"`
}

// Kind returns "loses-at".
func (LosesAt) Kind() string { return "loses-at" }

// Inner returns the rule of the quantity.
func (r LosesAt) Inner() Rule { return r.Rule }

// At costs what the quantity does.
func (r LosesAt) At(work *budget.Work, state nat.Tuple) (nat.Nat, error) {
	quantity, err := r.Rule.At(work, state)
	return entryOf(quantity.Is(uint64(r.Entry))), err
}

// Words uses the inner rule's own words for its losing states, if it has any.
func (r LosesAt) Words(claim.Subject) string {
	if inner, ok := r.Rule.(interface{ losingWords(entry uint32) string }); ok {
		return inner.losingWords(r.Entry)
	}
	return fmt.Sprintf("a position loses when its value is %d, where %s", r.Entry, r.Rule.Words(claim.Values))
}

// Code compares the quantity.
func (r LosesAt) Code(program *code.Program, domain Domain) (Code, error) {
	inner, err := r.Rule.Code(program, domain)
	wins := func(argument string) string { return fmt.Sprintf("%s != %d", inner.Entry(argument), r.Entry) }
	return Code{ReadsList: inner.ReadsList, Setup: inner.Setup, Modulus: inner.Modulus, Wins: wins}, err
}

// Openings reads a pair as a heap and a limit. It covers only the pairs (n, n−1), in
// which all but the whole heap may be taken, and gives them Rule's entry for n.
type Openings struct {
	Rule Rule `json:"-"`
}

// Opening returns the pair that opens a game on a heap.
func Opening(heap nat.Nat) nat.Tuple { return nat.Tuple{heap, heap.Monus(nat.One)} }

// Kind returns "openings".
func (Openings) Kind() string { return "openings" }

// Inner returns the rule of the heap.
func (r Openings) Inner() Rule { return r.Rule }

// At costs what the inner rule does.
func (r Openings) At(work *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 2 || !state.Equal(Opening(state[0])) {
		return nat.Zero, ErrNotCovered
	}
	return r.Rule.At(work, state[:1])
}

// Words says which positions are covered.
func (r Openings) Words(of claim.Subject) string {
	return "among the positions (n, n−1), " + r.Rule.Words(of)
}

// Code applies the inner rule to the first of the pair.
func (r Openings) Code(program *code.Program, domain Domain) (Code, error) {
	inner, err := r.Rule.Code(program, domain)
	wins := func(pair string) string { return inner.Wins(pair + "[0]") }
	return Code{ReadsList: true, Setup: inner.Setup, Wins: wins}, err
}
