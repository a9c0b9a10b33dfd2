package nat

import "slices"

// Tuple is a list of numbers, such as the heaps that a game plays together. Once
// it has been handed on, it is not changed.
type Tuple []Nat

// Equal reports whether two tuples hold the same numbers.
func (t Tuple) Equal(other Tuple) bool { return slices.EqualFunc(t, other, Nat.Equal) }

// Compare orders tuples by their numbers, first number first.
func (t Tuple) Compare(other Tuple) int { return slices.CompareFunc(t, other, Nat.Cmp) }

// With returns a copy of t in which number i is n.
func (t Tuple) With(i int, n Nat) Tuple {
	changed := slices.Clone(t)
	changed[i] = n
	return changed
}

// Largest returns the largest number, or 0 if there is none.
func (t Tuple) Largest() (largest Nat) {
	for _, n := range t {
		largest = Max(largest, n)
	}
	return largest
}

// Xor returns the nim sum of the numbers.
func (t Tuple) Xor() (sum Nat) {
	for _, n := range t {
		sum = sum.Xor(n)
	}
	return sum
}

// Advance steps t, in place, to the next tuple whose numbers all lie in lo..hi.
// After the last it goes back to the first, and reports false.
func (t Tuple) Advance(lo, hi Nat) bool {
	for i := len(t) - 1; i >= 0; i-- {
		if t[i].Less(hi) {
			t[i] = t[i].Inc()
			return true
		}
		t[i] = lo
	}
	return false
}
