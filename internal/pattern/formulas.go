package pattern

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// The closed forms of subtraction games. Each gives nim values, and is periodic from heap 0.

// Blocks is the values when a move takes Lo to Hi.
//
// Cut the residues modulo Lo+Hi into blocks of Lo. The moves from a residue meet every
// earlier block and never its own, so its nim value is the number of its block.
type Blocks struct {
	Lo Number `json:"lo"`
	Hi Number `json:"hi"`
}

// Kind returns "blocks".
func (Blocks) Kind() string { return "blocks" }

// Period returns Lo+Hi.
func (r Blocks) Period() nat.Nat { return r.Lo.Value.Add(r.Hi.Value) }

// Value costs two divisions.
func (r Blocks) Value(heap nat.Nat) nat.Nat { return heap.Mod(r.Period()).Div(r.Lo.Value) }

// Block returns the first and last residues that have a value.
func (r Blocks) Block(value nat.Nat) (first, last nat.Nat) {
	first = value.Mul(r.Lo.Value)
	return first, nat.Min(first.Add(r.Lo.Value), r.Period()).Dec()
}

// At covers single heaps.
func (r Blocks) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	return valueOfHeap(state, r.Value, r.Lo, r.Hi)
}

// Words gives the formula.
func (r Blocks) Words(claim.Subject) string {
	text := "a heap's value is its remainder modulo " + sumWords(r.Lo, r.Hi)
	if !r.Lo.Is(1) {
		text += fmt.Sprintf(", divided by %s and rounded down", r.Lo)
	}
	return text
}

func (r Blocks) losingWords(value uint32) string {
	if !allFixed(r.Lo, r.Hi) {
		return fmt.Sprintf("a heap loses when its value is %d, and %s", value, r.Words(claim.Values))
	}
	first, last := r.Block(nat.New(uint64(value)))
	return fmt.Sprintf("the period is %s from heap 0; to win, leave %s",
		r.Period().Brief(), words.ResidueRange(first, last, r.Period()))
}

// Code is the formula itself.
func (r Blocks) Code(*code.Program, Domain) (Code, error) {
	if !allFit(r.Lo, r.Hi) {
		return Code{}, ErrNoCode
	}
	c := byEntry(func(heap string) string {
		residue := heap + " % " + sumCode(r.Lo, r.Hi)
		if r.Lo.Is(1) {
			return residue
		}
		return residue + " / " + r.Lo.code()
	})
	if allFixed(r.Lo, r.Hi) {
		c.Modulus = r.Period()
	}
	return c, nil
}

// TwoTakes is the values when a move takes A or B, where A < B.
//
// Until B can be played, blocks of A heaps have the values 0 and 1 in turn. The last A
// heaps of the period also reach a 0 by taking B, which turns their 0s to 2s. If B is an
// odd multiple of A, they have none.
type TwoTakes struct {
	A nat.Nat `json:"a"`
	B nat.Nat `json:"b"`
}

// Kind returns "two-takes".
func (TwoTakes) Kind() string { return "two-takes" }

// Period returns the least period.
func (r TwoTakes) Period() nat.Nat {
	multiple, rest := r.B.DivMod(r.A)
	if rest.IsZero() && multiple.Bit(0) {
		return r.A.Lsh(1)
	}
	return r.A.Add(r.B)
}

// Value costs two divisions.
func (r TwoTakes) Value(heap nat.Nat) nat.Nat {
	residue := heap.Mod(r.A.Add(r.B))
	switch {
	case residue.Div(r.A).Bit(0):
		return nat.One
	case residue.Less(r.B):
		return nat.Zero
	}
	return nat.New(2)
}

// At covers single heaps.
func (r TwoTakes) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	return valueOfHeap(state, r.Value)
}

// Words gives the formula.
func (r TwoTakes) Words(claim.Subject) string {
	return fmt.Sprintf("the period is %s, and a residue r has value 1 if ⌊r/%s⌋ is odd, "+
		"and otherwise 0 below %s and 2 from there on", r.Period().Brief(), r.A.Brief(), r.B.Brief())
}

// Code is the formula itself.
func (r TwoTakes) Code(program *code.Program, _ Domain) (Code, error) {
	if !allFit(Fixed(r.B)) {
		return Code{}, ErrNoCode
	}
	program.Define(`
// With takes a < b, blocks of a heaps have the values 0 and 1 in turn, until b makes the 0s into 2s.
func twoTakesValue(heap int, a int, b int) int {
	rest := heap % (a + b)
	if rest/a%2 == 0 && rest >= b {
		return 2
	}
	return rest / a % 2
}`)
	return byEntry(calling("twoTakesValue", r.A, r.B)), nil
}

// OneTwoK is the values when a move takes 1, 2 or K. A take of K acts as one of 1 or 2,
// unless 3 divides it: then heap K has the value 3, and the values begin again.
type OneTwoK struct {
	K Number `json:"k"`
}

var three = nat.New(3)

// Kind returns "one-two-k".
func (OneTwoK) Kind() string { return "one-two-k" }

// Period returns the least period.
func (r OneTwoK) Period() nat.Nat {
	if r.K.Value.Mod(three).IsZero() {
		return r.K.Value.Inc()
	}
	return three
}

// Value costs three divisions.
func (r OneTwoK) Value(heap nat.Nat) nat.Nat {
	period := r.Period()
	residue := heap.Mod(period)
	if residue.Equal(r.K.Value) && !period.Is(3) {
		return three
	}
	return residue.Mod(three)
}

// At covers single heaps.
func (r OneTwoK) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	return valueOfHeap(state, r.Value, r.K)
}

// Words gives the formula.
func (r OneTwoK) Words(claim.Subject) string {
	const byThree = "a heap's value is its remainder modulo 3"
	byK := fmt.Sprintf("the period is %s, and a residue's value is its remainder modulo 3, "+
		"except that the last residue has value 3", sumWords(r.K, Fixed(nat.One)))
	switch {
	case !allFixed(r.K):
		return fmt.Sprintf("%s, unless 3 divides %s: then %s", byThree, r.K, byK)
	case r.Period().Is(3):
		return byThree
	}
	return byK
}

// Code is the formula itself.
func (r OneTwoK) Code(program *code.Program, _ Domain) (Code, error) {
	if !allFit(r.K) {
		return Code{}, ErrNoCode
	}
	program.Define(`
// A take of k acts as a take of 1 or 2, unless 3 divides it: then the period is k + 1.
func oneTwoKValue(heap int, k int) int {
	if k%3 != 0 {
		return heap % 3
	}
	if heap%(k+1) == k {
		return 3
	}
	return heap % (k + 1) % 3
}`)
	return byEntry(calling("oneTwoKValue", r.K.code())), nil
}

// valueOfHeap applies a formula, which needs a single heap and all of its constants.
func valueOfHeap(state nat.Tuple, formula func(heap nat.Nat) nat.Nat, constants ...Number) (nat.Nat, error) {
	if len(state) != 1 || !allFixed(constants...) {
		return nat.Zero, ErrNotCovered
	}
	return formula(state[0]), nil
}
