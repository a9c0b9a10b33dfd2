// Package fib is the arithmetic of games in which each take is bounded by a
// multiple of the one before: Fibonacci numbers, Zeckendorf sums, Schwenk's
// sequences and the table of nim values.
//
// Indices follow F(1) = F(2) = 1, and a Zeckendorf sum uses indices from 2.
package fib

import "example.com/takeaway/internal/base/nat"

// lastSmall is the index of the last Fibonacci number below 2^64.
const lastSmall = 93

// slot is a hash that gives each Fibonacci number below 2^64 a place of its own.
func slot(n uint64) uint64 { return n * 0xcfeb88270026ae8b >> 55 }

// small holds F(0) to F(lastSmall), and bySlot holds them by their hash.
var small, bySlot = func() (numbers [lastSmall + 1]uint64, bySlot [512]uint64) {
	numbers[1] = 1
	for i := 2; i <= lastSmall; i++ {
		numbers[i] = numbers[i-1] + numbers[i-2]
		bySlot[slot(numbers[i])] = numbers[i]
	}
	return numbers, bySlot
}()

// IsFibonacci reports whether n is a Fibonacci number, as 0 and 1 are.
func IsFibonacci(n uint64) bool { return bySlot[slot(n)] == n }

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
// every Fibonacci number and for any other text. It allocates nothing. Modulo
// F(k), each Fibonacci number is a smaller one or the negative of one.
func MayBeFibonacci(digits []byte) bool {
	const f87 = 679891637638612258 // ten times it is below 2^63
	var residue uint64
	for _, c := range digits {
		if c-'0' > 9 {
			return true
		}
		residue = (residue*10 + uint64(c-'0')) % f87
	}
	return IsFibonacci(residue) || IsFibonacci(f87-residue)
}

// Number returns F(k), in the time of a few multiplications of its size.
func Number(k int) nat.Nat {
	if k <= lastSmall {
		return nat.New(small[k])
	}
	f, _ := pair(k)
	return f
}

// pair returns F(k) and F(k+1) by doubling.
func pair(k int) (nat.Nat, nat.Nat) {
	if k < lastSmall {
		return nat.New(small[k]), nat.New(small[k+1])
	}
	a, b := pair(k / 2)
	even, odd := a.Mul(b.Add(b).Sub(a)), a.Mul(a).Add(b.Mul(b))
	if k%2 == 0 {
		return even, odd
	}
	return odd, even.Add(odd)
}

// Sum returns the sum of F(k) over rising indices k, by halves.
func Sum(indices []int) nat.Nat {
	if len(indices) == 0 {
		return nat.Zero
	}
	sum, _ := shiftedSums(indices, 0)
	return sum
}

// shiftedSums returns the sums of F(k−base) and of F(k−base+1). It rests on
// F(j+d) = F(d−1)·F(j) + F(d)·F(j+1).
func shiftedSums(indices []int, base int) (nat.Nat, nat.Nat) {
	if len(indices) == 1 {
		return pair(indices[0] - base)
	}
	half := len(indices) / 2
	low, lowNext := shiftedSums(indices[:half], base)
	high, highNext := shiftedSums(indices[half:], indices[half])
	before, at := pair(indices[half] - base - 1)
	return low.Add(before.Mul(high)).Add(at.Mul(highNext)),
		lowNext.Add(at.Mul(high)).Add(before.Add(at).Mul(highNext))
}
