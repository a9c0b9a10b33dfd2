package pattern

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// Halving gives the value f of a heap from that of a half or a third of it. With b
// branches, branch r gives f(b·n + r) for n ≥ FirstBranch, and Start the smaller heaps.
type Halving struct {
	Branches []Branch `json:"branches"`
	Start    []uint32 `json:"start"`
}

// Branch is Scale·f(n−Back) + Slope·n + Offset, where Back is at most FirstBranch.
type Branch struct {
	Scale  int64 `json:"scale"`
	Back   int64 `json:"back"`
	Slope  int64 `json:"slope"`
	Offset int64 `json:"offset"`
}

// FirstBranch is the least n from which the branches of a Halving hold.
const FirstBranch = 2

// Kind returns "halving".
func (Halving) Kind() string { return "halving" }

// At costs a step for each digit. It keeps f(state) = sum + scale·f(heap).
func (r Halving) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 {
		return nat.Zero, ErrNotCovered
	}
	if state[0].BitLen() > longestWalk {
		return nat.Zero, errLongWalk
	}
	heap, sum, scale := state[0], new(big.Int), big.NewInt(1)
	for scale.Sign() != 0 && heap.Clamp() >= len(r.Start) {
		n, digit := heap.DivMod(nat.FromInt(len(r.Branches)))
		branch := r.Branches[digit.Clamp()]
		term := n.Big()
		term.Mul(term, big.NewInt(branch.Slope))
		term.Add(term, big.NewInt(branch.Offset))
		sum.Add(sum, term.Mul(term, scale))
		scale.Mul(scale, big.NewInt(branch.Scale))
		heap = n.Sub(nat.New(uint64(branch.Back)))
	}
	if scale.Sign() != 0 {
		sum.Add(sum, scale.Mul(scale, big.NewInt(int64(r.Start[heap.Clamp()]))))
	}
	if sum.Sign() < 0 {
		return nat.Zero, ErrNotCovered
	}
	return nat.FromBig(sum), nil
}

// Words gives each branch.
func (r Halving) Words(claim.Subject) string {
	linear := func(slope, offset int64) string {
		return words.Sum(words.Term{Factor: slope, Name: "n"}, words.Term{Factor: offset})
	}
	var equations []string
	for digit, b := range r.Branches {
		value := words.Sum(
			words.Term{Factor: b.Scale, Name: "f(" + linear(1, -b.Back) + ")"},
			words.Term{Factor: b.Slope, Name: "n"},
			words.Term{Factor: b.Offset})
		equations = append(equations, "f("+linear(int64(len(r.Branches)), int64(digit))+") = "+value)
	}
	return fmt.Sprintf("the value f follows %s for n ≥ %d, and begins %s",
		strings.Join(equations, ", "), FirstBranch, words.List(r.Start))
}

// bound returns a number that no step of the recursion exceeds in size, for heaps up to largest.
func (r Halving) bound(largest nat.Nat) nat.Nat {
	bound := nat.New(uint64(slices.Max(r.Start)))
	if largest.Clamp() < len(r.Start) {
		return bound
	}
	size := func(factor int64) nat.Nat { return nat.New(uint64(max(factor, -factor))) }
	n := largest.Div(nat.FromInt(len(r.Branches)))
	below := r.bound(n)
	for _, b := range r.Branches {
		bound = nat.Max(bound, below.Mul(size(b.Scale)).Add(n.Mul(size(b.Slope))).Add(size(b.Offset)))
	}
	return nat.Max(bound, below)
}

// Code is the recursion itself, if its values fit.
func (r Halving) Code(program *code.Program, domain Domain) (Code, error) {
	if r.bound(domain.Largest).Clamp() == math.MaxInt {
		return Code{}, ErrNoCode
	}
	start := code.Table(program, "START", tableComment(len(r.Start), "Later heaps follow from smaller ones."), r.Start)
	function, base := program.Unique("valueByHalves"), len(r.Branches)
	var body strings.Builder
	for digit, b := range r.Branches {
		value := fmt.Sprintf("(%d)*n + (%d)", b.Slope, b.Offset)
		if b.Scale != 0 {
			value += fmt.Sprintf(" + (%d)*%s(n-%d)", b.Scale, function, b.Back)
		}
		if digit+1 < base {
			fmt.Fprintf(&body, "if heap%%%d == %d {\nreturn %s\n}\n", base, digit, value)
		} else {
			fmt.Fprintf(&body, "return %s\n", value)
		}
	}
	program.Define(fmt.Sprintf(`
func %s(heap int) int {
	if heap < len(%[2]s) {
		return %[2]s[heap]
	}
	n := heap / %d
	%s}`, function, start, base, &body))
	return byEntry(calling(function)), nil
}
