package pattern

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// Table is the entries of the heaps from 0. It says nothing of larger heaps.
type Table struct {
	Entries []uint32 `json:"entries"`
}

// Kind returns "table".
func (Table) Kind() string { return "table" }

// At looks the heap up.
func (r Table) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 || state[0].Clamp() >= len(r.Entries) {
		return nat.Zero, ErrNotCovered
	}
	return nat.New(uint64(r.Entries[state[0].Clamp()])), nil
}

// Words lists the first entries.
func (r Table) Words(of claim.Subject) string {
	subject := "the values"
	if of != claim.Values {
		subject = "the winners (0 if the player to move loses)"
	}
	return fmt.Sprintf("%s of heaps 0 to %d are %s", subject, len(r.Entries)-1, words.List(r.Entries))
}

// Code holds the whole table.
func (r Table) Code(program *code.Program, domain Domain) (Code, error) {
	if domain.Largest.Clamp() >= len(r.Entries) {
		return Code{}, ErrNoCode
	}
	comment := tableComment(len(r.Entries), "As computed by takeaway: they say nothing of larger heaps.")
	table := code.Table(program, "ENTRIES", comment, r.Entries)
	return byEntry(func(heap string) string { return table + "[" + heap + "]" }), nil
}

// LosingList is every losing heap up to Last, in rising order. It says nothing of larger heaps.
type LosingList struct {
	Heaps []nat.Nat `json:"heaps"`
	Last  nat.Nat   `json:"last"`
}

// Kind returns "losing-list".
func (LosingList) Kind() string { return "losing-list" }

// At searches the list by halves.
func (r LosingList) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 || r.Last.Less(state[0]) {
		return nat.Zero, ErrNotCovered
	}
	_, listed := slices.BinarySearchFunc(r.Heaps, state[0], nat.Nat.Cmp)
	return entryOf(listed), nil
}

// Words lists the first losing heaps.
func (r LosingList) Words(claim.Subject) string {
	if len(r.Heaps) == 0 {
		return "no heap up to " + r.Last.Brief() + " loses"
	}
	return "the losing heaps up to " + r.Last.Brief() + " are " + words.List(r.Heaps)
}

// Code holds the whole list.
func (r LosingList) Code(program *code.Program, domain Domain) (Code, error) {
	if r.Last.Less(domain.Largest) {
		return Code{}, ErrNoCode
	}
	comment := fmt.Sprintf("Every losing heap up to %s, as computed by takeaway. It says nothing of larger heaps.",
		r.Last)
	table := code.Table(program, "LOSING", comment, r.Heaps)
	function := program.Unique("isUnlisted")
	program.Define(fmt.Sprintf(`
func %s(heap int) bool {
	for _, losing := range %s {
		if losing >= heap {
			return losing != heap
		}
	}
	return true
}`, function, table))
	return Code{Wins: calling(function)}, nil
}
