package contest

import (
	"slices"

	"example.com/takeaway/internal/base/nat"
)

// noField stands where the index of a field could, and there is none.
const noField = -1

// UnboundedCases is the most cases of a problem whose statement sets no bound.
const UnboundedCases = 100_000

// Layout is the shape of a problem's input. It refers to a field by its index in
// Fields, which are in the order of the input. A length or a bound always comes
// before the field that uses it, so a case can be read, drawn or checked in one pass.
type Layout struct {
	Fields []Field
	Lines  [][]int // the fields on each line of a case
	// Row is the fields of a last line that comes as many times as field RowCount says.
	Row      []int
	RowCount int   // or -1
	Count    Field // the number of cases

	HeapFields []int // the fields that hold the heaps
	Parameters []int // the fields that the game's name holds
	SkipFirst  bool  // the first heap given is not in play
}

// Field is a number or a list of the input.
type Field struct {
	Name     string
	Length   int  // for a list, the field that gives its length; otherwise -1
	IsLength bool // it gives the length of a list, or the number of rows
	InRow    bool // it is on the repeated line

	Lo, Hi                   Bound
	Total                    int // if not 0, the most that it may sum to over all cases
	Distinct, Sorted, HasOne bool
	Cells                    bool // a word of . and X, held as 0 and 1; the bounds are on its length
}

// cellMarks is how the cells that are held as 0 and 1 are written.
const cellMarks = ".X"

// IsList reports whether another field says how many numbers this one has.
func (f Field) IsList() bool { return f.Length != noField }

// Bound is a number, or an earlier field.
type Bound struct {
	Value nat.Nat
	Field int // or -1
}

func (b Bound) isField() bool { return b.Field != noField }

// At returns the bound within a case.
func (b Bound) At(c Case) nat.Nat {
	if b.isField() {
		return c.Values[b.Field][0]
	}
	return b.Value
}

// Widest returns the largest value that an upper bound can have.
func (l Layout) Widest(b Bound) nat.Nat {
	if b.isField() {
		return l.Widest(l.Fields[b.Field].Hi)
	}
	return b.Value
}

// SingleHeap reports whether the heaps are one number, and not several or a list.
func (l Layout) SingleHeap() bool {
	return len(l.HeapFields) == 1 && !l.Fields[l.HeapFields[0]].IsList()
}

// HeapsInRow reports whether any heap is on the repeated line, so that each row asks a question.
func (l Layout) HeapsInRow() bool {
	return slices.ContainsFunc(l.HeapFields, func(field int) bool { return l.Fields[field].InRow })
}

// heapsInList reports whether any heaps are in a list, so that their number can vary.
func (l *Layout) heapsInList() bool {
	return slices.ContainsFunc(l.HeapFields, func(field int) bool { return l.Fields[field].IsList() })
}

// find returns the field of a name, or noField.
func (l *Layout) find(name string) int {
	return slices.IndexFunc(l.Fields, func(f Field) bool { return f.Name == name })
}

// Case is one case of an input. Values has a list for each field, which for a number
// is a list of one. Each row has the same form, and holds the repeated line's fields.
type Case struct {
	Values [][]nat.Nat
	Rows   [][][]nat.Nat
}

// valuesAndRows returns the case's own values, and then those of each row.
func (c Case) valuesAndRows() [][][]nat.Nat {
	return append([][][]nat.Nat{c.Values}, c.Rows...)
}

// Clone returns a copy that may be changed.
func (c Case) Clone() Case {
	clone := Case{Values: cloneValues(c.Values)}
	for _, row := range c.Rows {
		clone.Rows = append(clone.Rows, cloneValues(row))
	}
	return clone
}

func cloneValues(values [][]nat.Nat) [][]nat.Nat {
	clone := slices.Clone(values)
	for field, list := range values {
		clone[field] = slices.Clone(list)
	}
	return clone
}

// Settle sets each length from the list or the rows that it counts.
func (l Layout) Settle(c Case) {
	for _, values := range c.valuesAndRows() {
		for field, f := range l.Fields {
			// A list and its length are both in the rows, or both outside them.
			if f.IsList() && len(values[f.Length]) > 0 {
				values[f.Length][0] = nat.FromInt(len(values[field]))
			}
		}
	}
	if l.RowCount != noField {
		c.Values[l.RowCount][0] = nat.FromInt(len(c.Rows))
	}
}
