// Package primes tests and factors numbers of up to 64 bits, exactly.
package primes

import (
	"math/bits"
	"slices"
)

// witnesses decide the test of Miller and Rabin for every number below 2^64 (Sorenson and
// Webster 2017). The first four are enough below 3,215,031,751 (Jaeschke 1993).
var witnesses = []uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}

const fourWitnessesBelow = 3_215_031_751

func mulMod(a, b, modulus uint64) uint64 {
	high, low := bits.Mul64(a, b)
	_, remainder := bits.Div64(high, low, modulus) // a, b < modulus, so high is too
	return remainder
}

func powMod(base, exponent, modulus uint64) uint64 {
	result := uint64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = mulMod(result, base, modulus)
		}
		base = mulMod(base, base, modulus)
	}
	return result
}

// IsPrime reports whether n is prime. It costs up to twelve modular powers.
func IsPrime(n uint64) bool {
	for _, p := range witnesses {
		if n%p == 0 {
			return n == p
		}
		if p*p > n {
			return n > 1
		}
	}
	needed := witnesses
	if n < fourWitnessesBelow {
		needed = witnesses[:4]
	}
	return !slices.ContainsFunc(needed, func(witness uint64) bool { return showsComposite(witness, n) })
}

// showsComposite uses that modulo a prime only ±1 square to 1.
func showsComposite(witness, n uint64) bool {
	twos := bits.TrailingZeros64(n - 1)
	x := powMod(witness, (n-1)>>twos, n)
	if x == 1 {
		return false
	}
	for range twos {
		if x == n-1 {
			return false
		}
		x = mulMod(x, x, n)
	}
	return true
}

// Factors returns the primes of n ≥ 1 in rising order, with repeats. It costs about n^¼ steps.
func Factors(n uint64) (factors []uint64) {
	const lastTried = 1000
	for p := uint64(2); p <= lastTried && p*p <= n; p += 1 + p&1 {
		for ; n%p == 0; n /= p {
			factors = append(factors, p)
		}
	}
	for rest := []uint64{n}; len(rest) > 0; rest = rest[1:] {
		switch m := rest[0]; {
		case m == 1:
		case m < lastTried*lastTried || IsPrime(m):
			factors = append(factors, m)
		default:
			divisor := properDivisor(m)
			rest = append(rest, divisor, m/divisor)
		}
	}
	slices.Sort(factors)
	return factors
}

// properDivisor is Pollard's rho: the map x² + c comes round modulo a prime of the
// composite n sooner than modulo n, and then the gap between two walkers shares that prime.
func properDivisor(n uint64) uint64 {
	for c := uint64(1); ; c++ {
		next := func(x uint64) uint64 {
			square := mulMod(x, x, n)
			if square >= n-c {
				return square - (n - c)
			}
			return square + c
		}
		slow, fast, divisor := uint64(2), uint64(2), uint64(1)
		for divisor == 1 {
			slow, fast = next(slow), next(next(fast))
			divisor = GCD(max(slow, fast)-min(slow, fast), n)
		}
		if divisor != n {
			return divisor
		}
	}
}

// Divisors returns the divisors of n ≥ 1 in rising order.
func Divisors(n uint64) []uint64 {
	divisors := []uint64{1}
	var previous uint64
	newest := 0 // how many the last prime added; a repeated prime multiplies only those
	for _, p := range Factors(n) {
		if p != previous {
			previous, newest = p, len(divisors)
		}
		for _, d := range divisors[len(divisors)-newest:] {
			divisors = append(divisors, d*p)
		}
	}
	slices.Sort(divisors)
	return divisors
}

// GCD returns the greatest common divisor, which is 0 for two zeros.
func GCD(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
