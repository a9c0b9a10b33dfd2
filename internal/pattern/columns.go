package pattern

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern/code"
)

// Columns is who wins when a move takes from up to K heaps, by Moore's theorem (1910):
// a position loses when every binary column sums to a multiple of K+1. In misère play
// with no heap above 1, it loses when the ones number one more than such a multiple.
type Columns struct {
	K      Number `json:"k"`
	Misere bool   `json:"misere"`
}

// ColumnSums counts the ones in each binary column, from the lowest to the highest that has any.
func ColumnSums(heaps nat.Tuple) []int {
	sums := make([]int, heaps.Largest().BitLen())
	for _, heap := range heaps {
		for column := range heap.BitLen() {
			if heap.Bit(column) {
				sums[column]++
			}
		}
	}
	return sums
}

// Kind returns "columns".
func (Columns) Kind() string { return "columns" }

// At costs a step for each binary digit.
func (r Columns) At(_ *budget.Work, heaps nat.Tuple) (nat.Nat, error) {
	if !allFixed(r.K) {
		return nat.Zero, ErrNotCovered
	}
	sums := ColumnSums(heaps)
	modulus := min(r.K.Value.Clamp(), len(heaps)) + 1 // a larger K allows nothing more
	if r.Misere && len(sums) <= 1 {
		return entryOf(len(sums) == 1 && sums[0]%modulus == 1), nil
	}
	return entryOf(!slices.ContainsFunc(sums, func(sum int) bool { return sum%modulus != 0 })), nil
}

// Words gives the theorem.
func (r Columns) Words(claim.Subject) string {
	text := "a position loses when every binary column sums to a multiple of " + sumWords(r.K, Fixed(nat.One))
	if r.Misere {
		text += "; but with no heap above 1, when the ones number one more than such a multiple"
	}
	return text
}

// Code counts each column.
func (r Columns) Code(program *code.Program, _ Domain) (Code, error) {
	k := r.K
	k.Value = nat.Min(k.Value, nat.New(code.Largest)) // no input has so many heaps
	program.Define(`
// A position loses when every binary column sums to a multiple of k + 1. In misere
// play with no heap above 1, it loses when the ones number one more than that.
func columnsWin(heaps []int, k int, misere bool) bool {
	largest := 0
	for _, heap := range heaps {
		if heap > largest {
			largest = heap
		}
	}
	for bit := 0; bit < 62; bit++ {
		ones := 0
		for _, heap := range heaps {
			ones += (heap >> bit) & 1
		}
		if misere && largest <= 1 {
			return ones%(k+1) != 1
		}
		if ones%(k+1) != 0 {
			return true
		}
		if (largest >> bit) == 0 {
			break
		}
	}
	return false
}`)
	return Code{ReadsList: true, Wins: calling("columnsWin", k.code(), r.Misere)}, nil
}
