// Package pattern holds what is known of a whole game, as data. A theorem, a proven
// period, a table and a guess are all a Pattern: a small tree of rules that can be
// evaluated, put into words, written as JSON and turned into code.
//
// A rule knows nothing of the game that it describes. Each kind has a file.
package pattern

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern/code"
)

// Pattern says who wins, or what the nim value is, in the positions of one game.
// It never changes, so it can be shared.
type Pattern struct {
	Of    claim.Subject
	Basis claim.Basis
	Rule  Rule
	// Gathers says that the rule reads all the heaps of a sum as one list, as that of misère nim does.
	Gathers bool
	// Takes, if the game is a subtraction game, lets code find a winning move.
	Takes *Takes
	// First is the least heap that it covers.
	First int
}

// Rule gives each state that it covers an entry: a nim value, or 0 if the player to
// move loses and 1 if not. A rule is plain data, whose fields are its JSON.
type Rule interface {
	Kind() string
	// At returns the entry of a state, or ErrNotCovered.
	At(work *budget.Work, state nat.Tuple) (nat.Nat, error)
	// Words states the rule, given what its entries are.
	Words(of claim.Subject) string
	// Code defines in a program what it takes to evaluate the rule, or returns ErrNoCode.
	// The code agrees with At on every state of the domain that At covers.
	Code(program *code.Program, domain Domain) (Code, error)
}

// ErrNotCovered is the error for a position of which a pattern says nothing.
var ErrNotCovered = fault.Undecided.Errorf("the pattern does not cover this position")

// At returns the entry of a sum of states. Nim values XOR, by the theorem of Sprague
// and Grundy, but who wins each part does not say who wins a sum.
func (p Pattern) At(work *budget.Work, states ...nat.Tuple) (sum nat.Nat, err error) {
	if work.Cancelled() {
		return sum, work.Stopped("before the pattern was applied")
	}
	isBelowFirst := func(heap nat.Nat) bool { return heap.Clamp() < p.First }
	if p.First > 0 && slices.ContainsFunc(slices.Concat(states...), isBelowFirst) {
		return sum, ErrNotCovered
	}
	if p.Gathers {
		return p.Rule.At(work, slices.Concat(states...))
	}
	if p.Of != claim.Values && len(states) != 1 {
		return sum, ErrNotCovered
	}
	for _, state := range states {
		entry, err := p.Rule.At(work, state)
		if err != nil {
			return nat.Zero, err
		}
		sum = sum.Xor(entry)
	}
	return sum, nil
}

// Words states the pattern.
func (p Pattern) Words() string {
	if p.First > 0 {
		return fmt.Sprintf("%s (for heaps of at least %d)", p.Rule.Words(p.Of), p.First)
	}
	return p.Rule.Words(p.Of)
}

// Outcomes returns the pattern of who wins in normal play, given that of the values.
func (p Pattern) Outcomes() Pattern {
	p.Of, p.Rule = claim.Outcomes, LosesAt{Rule: p.Rule}
	return p
}

// entryOf turns "this state loses" into an entry.
func entryOf(loses bool) nat.Nat {
	if loses {
		return nat.Zero
	}
	return nat.One
}

// longestWalk bounds the binary digits of a heap for rules that cost a long step for each.
const longestWalk = 1 << 17

// errLongWalk is ErrNotCovered for a heap that is past that bound.
var errLongWalk = fmt.Errorf("%w: this rule is followed for only %d steps, and the heap needs more",
	ErrNotCovered, longestWalk)
