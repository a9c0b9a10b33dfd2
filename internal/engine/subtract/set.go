// Package subtract computes the values of a finite subtraction set and proves
// their period, in memory that depends on the largest take alone.
//
// A heap's entry is its nim value, or in a sequence of outcomes 0 for a loss for the
// player to move and 1 for a win. A window is as many entries in a row as the largest
// take. It decides all later entries, and there are finitely many windows, so one
// must come again, and from there on the sequence repeats.
package subtract

// Span is the takes Lo to Hi, both included, where 1 ≤ Lo ≤ Hi.
type Span struct{ Lo, Hi int }

// Set is a non-empty list of rising, disjoint spans.
type Set []Span

// Largest returns the largest take. So many values in a row decide all later ones.
func (s Set) Largest() int { return s[len(s)-1].Hi }

// size returns the number of takes, which no nim value exceeds.
func (s Set) size() int {
	size := 0
	for _, span := range s {
		size += span.Hi - span.Lo + 1
	}
	return size
}

// takes lists every take.
func (s Set) takes() []int {
	takes := make([]int, 0, s.size())
	for _, span := range s {
		for take := span.Lo; take <= span.Hi; take++ {
			takes = append(takes, take)
		}
	}
	return takes
}
