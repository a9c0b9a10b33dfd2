package nat

import (
	"math"
	"math/big"
	"math/bits"
)

// Add returns a + b.
func (a Nat) Add(b Nat) Nat {
	sum, carry := bits.Add64(a.word, b.word, 0)
	if carry == 0 && a.big == nil && b.big == nil {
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
	high, low := bits.Mul64(a.word, b.word)
	if high == 0 && a.big == nil && b.big == nil {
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

// Div returns a ÷ b, rounded down. It panics if b is 0.
func (a Nat) Div(b Nat) Nat {
	quotient, _ := a.DivMod(b)
	return quotient
}

// Mod returns a modulo b. It panics if b is 0.
func (a Nat) Mod(b Nat) Nat {
	_, remainder := a.DivMod(b)
	return remainder
}

// Pow returns a to a power that is not negative; 0^0 is 1. It always allocates,
// and the caller must see that exponent × BitLen bits are not too many.
func (a Nat) Pow(exponent int) Nat {
	return FromBig(new(big.Int).Exp(a.view(), big.NewInt(int64(exponent)), nil))
}

// Sqrt returns the square root of a, rounded down.
func (a Nat) Sqrt() Nat {
	if a.big != nil {
		return FromBig(new(big.Int).Sqrt(a.big))
	}
	// The float's root is off by far less than 1, so this starts at or above the answer.
	guess := uint64(math.Sqrt(float64(a.word)))
	root := min(guess+1, math.MaxUint32)
	for root*root > a.word { // root < 2^32, so its square fits
		root--
	}
	return Nat{word: root}
}

// Log returns the natural logarithm of a, roughly, and −∞ for 0. It is for
// estimating the size of a job, never for deciding a game.
func (a Nat) Log() float64 {
	dropped := max(a.BitLen()-64, 0)
	leading := a.Rsh(dropped).word
	return math.Log(float64(leading)) + float64(dropped)*math.Ln2
}
