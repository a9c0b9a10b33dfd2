// Package fib is the arithmetic of games in which each take is bounded by a
// multiple of the one before: Fibonacci numbers, Zeckendorf sums, Schwenk's
// sequences and the table of nim values.
//
// Indices follow F(1) = F(2) = 1, and a Zeckendorf sum uses indices from 2.
package fib

import (
	"math"

	"example.com/takeaway/internal/base/nat"
)

// lastSmall is the index of the last Fibonacci number below 2^64.
const lastSmall = 93

// With this factor, no two Fibonacci numbers below 2^64 share a slot.
const (
	slotFactor = 0xcfeb88270026ae8b
	slotBits   = 9
)

// slot hashes n by the top bits of a product, which is meant to wrap modulo 2^64.
func slot(n uint64) uint64 { return n * slotFactor >> (64 - slotBits) }

// small holds F(0) to F(lastSmall), and bySlot holds them by their hash.
var small, bySlot = func() (numbers [lastSmall + 1]uint64, bySlot [1 << slotBits]uint64) {
	numbers[1] = 1
	for i := 2; i <= lastSmall; i++ {
		numbers[i] = numbers[i-1] + numbers[i-2]
		bySlot[slot(numbers[i])] = numbers[i]
	}
	return numbers, bySlot
}()

// IsFibonacci reports whether n is a Fibonacci number, as 0 and 1 are. It costs
// one multiplication and one look-up.
func IsFibonacci(n uint64) bool { return bySlot[slot(n)] == n }

// IsFibonacciNat is IsFibonacci for a number of any size, in the time of a few
// multiplications of that size.
func IsFibonacciNat(n nat.Nat) bool {
	if word, ok := n.Uint64(); ok {
		return IsFibonacci(word)
	}
	// F(k) < φ^k ≤ 2^(BitLen−1) ≤ n, so this starts below n, and by only a few indices.
	k := int(float64(n.BitLen()-1) / math.Log2(math.Phi))
	f, next := pair(k)
	for f.Less(n) {
		f, next = next, f.Add(next)
	}
	return f.Equal(n)
}

// IndexFibonacci returns the index of the first Fibonacci number, or the length
// if there is none. Inlined in a larger loop, it would lose its registers.
//
//go:noinline
func IndexFibonacci(numbers []uint64) int {
	for i, n := range numbers {
		if IsFibonacci(n) {
			return i
		}
	}
	return len(numbers)
}

// MayBeFibonacci is false for most long numbers, given in decimal, and true for
// every Fibonacci number and for any other text. It takes linear time and allocates
// nothing. Modulo F(k), each Fibonacci number is a smaller one or the negative of one.
func MayBeFibonacci(digits []byte) bool {
	const f87 = 679891637638612258
	var residue uint64
	for _, c := range digits {
		digit := c - '0' // a byte below '0' wraps to above 9
		if digit > 9 {
			return true
		}
		residue = (residue*10 + uint64(digit)) % f87 // below 10·F(87) < 2^63
	}
	return IsFibonacci(residue) || IsFibonacci(f87-residue)
}

// Number returns F(k) for k ≥ 0, in the time of a few multiplications of its size.
func Number(k int) nat.Nat {
	if k <= lastSmall {
		return nat.New(small[k])
	}
	f, _ := pair(k)
	return f
}

// pair returns F(k) and F(k+1) by doubling:
//
//	F(2j)   = F(j)·(2F(j+1) − F(j))
//	F(2j+1) = F(j)² + F(j+1)²
func pair(k int) (nat.Nat, nat.Nat) {
	if k < lastSmall {
		return nat.New(small[k]), nat.New(small[k+1])
	}
	f, next := pair(k / 2)
	lucas := next.Add(next).Sub(f)
	even := f.Mul(lucas)
	odd := f.Mul(f).Add(next.Mul(next))
	if k%2 == 0 {
		return even, odd
	}
	return odd, even.Add(odd)
}

// Sum returns the sum of F(k) over strictly rising indices k ≥ 0. It works by halves,
// with a few multiplications for each, where adding term by term would be quadratic.
func Sum(indices []int) nat.Nat {
	if len(indices) == 0 {
		return nat.Zero
	}
	sum, _ := shiftedSums(indices, 0)
	return sum
}

// shiftedSums returns the sums of F(k−base) and of F(k−base+1). The upper half is
// summed from its own first index, where its numbers are short, and then raised
// by F(j+d) = F(d−1)·F(j) + F(d)·F(j+1).
func shiftedSums(indices []int, base int) (nat.Nat, nat.Nat) {
	if len(indices) == 1 {
		return pair(indices[0] - base)
	}
	half := len(indices) / 2
	low, lowNext := shiftedSums(indices[:half], base)
	high, highNext := shiftedSums(indices[half:], indices[half])

	d := indices[half] - base
	before, at := pair(d - 1)
	after := before.Add(at)
	raised := before.Mul(high).Add(at.Mul(highNext))
	raisedNext := at.Mul(high).Add(after.Mul(highNext))
	return low.Add(raised), lowNext.Add(raisedNext)
}
