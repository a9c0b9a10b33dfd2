// Package nat is an immutable natural number of any size.
//
// In the methods, a is the receiver and b the other operand. Unless a comment says
// otherwise, an operation takes constant time on words, and on larger numbers
// costs what it does in math/big.
package nat

import (
	"cmp"
	"math"
	"math/big"
)

// Nat is a natural number. The zero value is 0. A number below 2^64 is always
// held in a word, so each has one form. Compare with Equal, not ==.
type Nat struct {
	word uint64   // the number, or 0 if big holds it
	big  *big.Int // nil below 2^64; copies share it, so it never changes
}

// Zero and One are the numbers that most rules mention.
var Zero, One = Nat{}, Nat{word: 1}

// New returns n as a Nat.
func New(n uint64) Nat { return Nat{word: n} }

// FromInt returns n, which must not be negative, as a Nat.
func FromInt(n int) Nat {
	if n < 0 {
		panic("nat: negative number")
	}
	return Nat{word: uint64(n)}
}

// FromBig takes ownership of n, which must not be negative.
func FromBig(n *big.Int) Nat {
	if n.Sign() < 0 {
		panic("nat: negative number")
	}
	if n.IsUint64() {
		return Nat{word: n.Uint64()}
	}
	return Nat{big: n}
}

// view returns a big.Int that must not be changed.
func (a Nat) view() *big.Int {
	if a.big != nil {
		return a.big
	}
	return new(big.Int).SetUint64(a.word)
}

// Big returns a copy that the caller may change.
func (a Nat) Big() *big.Int { return new(big.Int).Set(a.view()) }

// Uint64 returns a, and whether it fits.
func (a Nat) Uint64() (uint64, bool) { return a.word, a.big == nil }

// Clamp returns a, or the largest int if a is larger.
func (a Nat) Clamp() int {
	if a.big != nil || a.word > math.MaxInt {
		return math.MaxInt
	}
	return int(a.word)
}

// Is reports whether a equals n.
func (a Nat) Is(n uint64) bool { return a.big == nil && a.word == n }

// IsZero reports whether a is 0.
func (a Nat) IsZero() bool { return a.Is(0) }

// Cmp returns -1, 0 or 1 as a is below, equal to or above b.
func (a Nat) Cmp(b Nat) int {
	switch {
	case a.big == nil && b.big == nil:
		return cmp.Compare(a.word, b.word)
	case a.big == nil:
		return -1
	case b.big == nil:
		return 1
	}
	return a.big.Cmp(b.big)
}

// Equal reports whether a = b.
func (a Nat) Equal(b Nat) bool { return a.Cmp(b) == 0 }

// Less reports whether a < b.
func (a Nat) Less(b Nat) bool { return a.Cmp(b) < 0 }

// AtMost reports whether a ≤ b.
func (a Nat) AtMost(b Nat) bool { return a.Cmp(b) <= 0 }

// Min returns the smaller of a and b.
func Min(a, b Nat) Nat {
	if b.Less(a) {
		return b
	}
	return a
}

// Max returns the larger of a and b.
func Max(a, b Nat) Nat {
	if a.Less(b) {
		return b
	}
	return a
}
