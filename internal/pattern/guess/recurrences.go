package guess

import (
	"math/big"
	"slices"

	"example.com/takeaway/internal/pattern"
)

// recurrences proposes linear recurrences for the losing heaps: first those that add
// two earlier terms, then the shortest of any kind.
func recurrences(losing []int64) (found []pattern.Rule) {
	const confirmations, longestLag = 3, 40
	var candidates [][]int64
	for lag := 1; lag <= min(len(losing)/2, longestLag); lag++ {
		factors := make([]int64, lag)
		factors[0]++
		factors[lag-1]++
		candidates = append(candidates, factors)
	}
	shortest := shortestRecurrence(losing)
	if len(shortest) > 0 && 2*len(shortest)+confirmations <= len(losing) {
		candidates = append(candidates, shortest)
	}
	for _, factors := range candidates {
		given := len(losing)
		for given > len(factors) && lastFollows(factors, losing[:given]) {
			given--
		}
		if given+confirmations <= len(losing) {
			found = append(found, pattern.Recurrence{Factors: factors, Given: slices.Clone(losing[:given])})
		}
	}
	return found
}

// lastFollows reports whether the last term is what the factors make of those before it.
func lastFollows(factors, terms []int64) bool {
	last, sum := len(terms)-1, new(big.Int)
	for i, factor := range factors {
		sum.Add(sum, new(big.Int).Mul(big.NewInt(factor), big.NewInt(terms[last-1-i])))
	}
	return sum.Cmp(big.NewInt(terms[last])) == 0
}

// prime is small enough that a product of two residues, plus another, fits an int64.
const prime = 1<<31 - 1

// shortestRecurrence is the method of Berlekamp and Massey, modulo the prime. Its
// factors are read as small integers, and the caller checks them exactly.
//
// The polynomial current gives 0 on every window of the terms so far. When it misses
// on a new term, a multiple of the last polynomial that was outgrown cancels the miss.
func shortestRecurrence(terms []int64) []int64 {
	current, length := []int64{1}, 0
	outgrown, outgrownMiss := []int64{1}, int64(1)
	gap := 1 // the terms since it was outgrown
	for n := range terms {
		var miss int64
		for i := 0; i < len(current) && i <= n; i++ {
			miss = (miss + current[i]*(terms[n-i]%prime)) % prime
		}
		if miss != 0 {
			inverse := new(big.Int).ModInverse(big.NewInt(outgrownMiss), big.NewInt(prime)).Int64()
			mended := subtractShifted(current, outgrown, miss*inverse%prime, gap)
			if 2*length <= n {
				length, gap = n+1-length, 0
				outgrown, outgrownMiss = current, miss
			}
			current = mended
		}
		gap++
	}
	var factors []int64
	for _, coefficient := range current[1:] {
		factors = append(factors, (prime-coefficient+prime/2)%prime-prime/2) // −coefficient, nearest to 0
	}
	for len(factors) > 0 && factors[len(factors)-1] == 0 {
		factors = factors[:len(factors)-1]
	}
	return factors
}

// subtractShifted returns the polynomial a − ratio·x^shift·b, modulo the prime.
func subtractShifted(a, b []int64, ratio int64, shift int) []int64 {
	result := make([]int64, max(len(a), shift+len(b)))
	copy(result, a)
	for i, coefficient := range b {
		result[shift+i] = (result[shift+i] + (prime-ratio)*coefficient) % prime
	}
	return result
}
