package nat

import (
	"math/big"
	"math/bits"
)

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

// Lsh returns a × 2^n, for n ≥ 0.
func (a Nat) Lsh(n int) Nat {
	if a.BitLen()+n <= 64 {
		return Nat{word: a.word << n}
	}
	return FromBig(new(big.Int).Lsh(a.view(), uint(n)))
}

// Rsh returns a ÷ 2^n, rounded down, for n ≥ 0.
func (a Nat) Rsh(n int) Nat {
	if a.big == nil {
		return Nat{word: a.word >> n}
	}
	return FromBig(new(big.Int).Rsh(a.big, uint(n)))
}

// Bit reports whether the binary digit worth 2^i is set, for i ≥ 0.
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
