// Package nat is an immutable natural number of any size.
package nat

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Nat is a natural number. The zero value is 0. A number below 2^64 is always
// held in a word, and arithmetic that stays there does not allocate.
type Nat struct {
	word uint64
	big  *big.Int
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

// Add returns a + b.
func (a Nat) Add(b Nat) Nat {
	if sum, carry := bits.Add64(a.word, b.word, 0); carry == 0 && a.big == nil && b.big == nil {
		return Nat{word: sum}
	}
	return FromBig(new(big.Int).Add(a.view(), b.view()))
}

// Sub returns a − b. It panics if b exceeds a.
func (a Nat) Sub(b Nat) Nat {
	if a.big == nil && b.big == nil && a.word >= b.word {
		return Nat{word: a.word - b.word}
	}
	return FromBig(new(big.Int).Sub(a.view(), b.view()))
}

// Monus returns a − b, or 0 if b exceeds a.
func (a Nat) Monus(b Nat) Nat { return a.Sub(Min(a, b)) }

// Inc returns a + 1.
func (a Nat) Inc() Nat { return a.Add(One) }

// Dec returns a − 1. It panics if a is 0.
func (a Nat) Dec() Nat { return a.Sub(One) }

// Mul returns a × b.
func (a Nat) Mul(b Nat) Nat {
	if high, low := bits.Mul64(a.word, b.word); high == 0 && a.big == nil && b.big == nil {
		return Nat{word: low}
	}
	return FromBig(new(big.Int).Mul(a.view(), b.view()))
}

// DivMod returns the quotient and remainder of a ÷ b. It panics if b is 0.
func (a Nat) DivMod(b Nat) (quotient, remainder Nat) {
	if a.big == nil && b.big == nil {
		return Nat{word: a.word / b.word}, Nat{word: a.word % b.word}
	}
	q, r := new(big.Int).QuoRem(a.view(), b.view(), new(big.Int))
	return FromBig(q), FromBig(r)
}

// Div returns a ÷ b, rounded down.
func (a Nat) Div(b Nat) Nat {
	quotient, _ := a.DivMod(b)
	return quotient
}

// Mod returns a modulo b.
func (a Nat) Mod(b Nat) Nat {
	_, remainder := a.DivMod(b)
	return remainder
}

// Pow returns a to the given power.
func (a Nat) Pow(exponent int) Nat {
	return FromBig(new(big.Int).Exp(a.view(), big.NewInt(int64(exponent)), nil))
}

// Xor returns the nim sum of a and b.
func (a Nat) Xor(b Nat) Nat {
	if a.big == nil && b.big == nil {
		return Nat{word: a.word ^ b.word}
	}
	return FromBig(new(big.Int).Xor(a.view(), b.view()))
}

// And returns the binary digits that a and b share.
func (a Nat) And(b Nat) Nat {
	if a.big == nil && b.big == nil {
		return Nat{word: a.word & b.word}
	}
	return FromBig(new(big.Int).And(a.view(), b.view()))
}

// Sqrt returns the square root of a, rounded down.
func (a Nat) Sqrt() Nat {
	if a.big != nil {
		return FromBig(new(big.Int).Sqrt(a.big))
	}
	// The float is only a first guess. root < 2^32, so its square fits.
	root := min(uint64(math.Sqrt(float64(a.word)))+1, math.MaxUint32)
	for root*root > a.word {
		root--
	}
	return Nat{word: root}
}

// Lsh returns a × 2^n.
func (a Nat) Lsh(n int) Nat {
	if a.BitLen()+n <= 64 {
		return Nat{word: a.word << n}
	}
	return FromBig(new(big.Int).Lsh(a.view(), uint(n)))
}

// Rsh returns a ÷ 2^n, rounded down.
func (a Nat) Rsh(n int) Nat {
	if a.big == nil {
		return Nat{word: a.word >> n}
	}
	return FromBig(new(big.Int).Rsh(a.big, uint(n)))
}

// Bit reports whether the binary digit worth 2^i is set.
func (a Nat) Bit(i int) bool {
	if a.big == nil {
		return a.word>>i&1 == 1
	}
	return a.big.Bit(i) == 1
}

// BitLen returns the number of binary digits of a; 0 has none.
func (a Nat) BitLen() int {
	if a.big == nil {
		return bits.Len64(a.word)
	}
	return a.big.BitLen()
}

// Log returns the natural logarithm of a, roughly. It is for estimating the
// size of a job, never for deciding a game.
func (a Nat) Log() float64 {
	dropped := max(a.BitLen()-64, 0)
	return math.Log(float64(a.Rsh(dropped).word)) + float64(dropped)*math.Ln2
}
