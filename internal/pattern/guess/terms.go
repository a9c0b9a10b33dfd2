package guess

import (
	"fmt"
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/nat"
)

// polynomial proposes that the losing heaps, after the first few, have constant differences of some order.
func polynomial(losing []int64) (found []Rule) {
	for degree := 2; degree <= 4; degree++ {
		for skip := 0; skip <= 2 && len(losing) >= skip+degree+3; skip++ {
			var leading []int64 // the first of each order of differences
			row := slices.Clone(losing[skip:])
			for range degree + 1 {
				leading = append(leading, row[0])
				for i := range len(row) - 1 {
					row[i] = row[i+1] - row[i]
				}
				row = row[:len(row)-1]
			}
			if slices.Min(leading) >= 0 && leading[degree] > 0 && slices.Max(row) == 0 && slices.Min(row) == 0 {
				text := "the losing heaps are " + polynomialText(leading) + " for k = 0, 1, 2, …: " + opening(losing[skip:])
				if skip > 0 {
					text += " and also " + list(losing[:skip])
				}
				found = append(found, heapRule("polynomial", text, func(n nat.Nat) (nat.Nat, bool) {
					return verdict(slices.Contains(losing[:skip], int64(n.Clamp())) || takesValue(leading, n)), n.BitLen() <= longestWalk
				}))
			}
		}
	}
	return found
}

func opening(terms []int64) string { return list(terms[:min(len(terms), 10)]) + ", …" }

// takesValue searches by halves for a k with Σ leading[i]·C(k, i) = n.
func takesValue(leading []int64, n nat.Nat) bool {
	if n.BitLen() > longestWalk {
		return false
	}
	at := func(k nat.Nat) (sum nat.Nat) {
		binomial := nat.One
		for i, factor := range leading {
			sum = sum.Add(binomial.Mul(nat.New(uint64(factor))))
			binomial = binomial.Mul(k.Monus(nat.FromInt(i))).Div(nat.FromInt(i + 1))
		}
		return sum
	}
	var k nat.Nat
	for bit := n.BitLen()/(len(leading)-1) + 4; bit >= 0; bit-- {
		if higher := k.Add(nat.One.Lsh(bit)); at(higher).AtMost(n) {
			k = higher
		}
	}
	return at(k).Equal(n)
}

// polynomialText expands Σ leading[i]·C(k, i) in powers of k.
func polynomialText(leading []int64) string {
	const denominator = 24 // 4!
	powers, falling, factorial := make([]int64, 5), []int64{1, 0, 0, 0, 0, 0}, int64(1)
	for i, factor := range leading {
		for j := range powers {
			powers[4-j] += factor * falling[j] * denominator / factorial
		}
		for j := i + 1; j >= 0; j-- {
			if falling[j] *= -int64(i); j > 0 {
				falling[j] += falling[j-1]
			}
		}
		factorial *= int64(i + 1)
	}
	common := big.NewInt(denominator)
	for _, factor := range powers {
		common.GCD(nil, nil, common, big.NewInt(factor))
	}
	for i := range powers {
		powers[i] /= common.Int64()
	}
	text := sumText(powers, "k⁴", "k³", "k²", "k", "")
	if common.Int64() == denominator {
		return text
	}
	return fmt.Sprintf("(%s)/%d", text, denominator/common.Int64())
}

// recurrent proposes linear recurrences for the losing heaps: first those that
// add two earlier terms, then the shortest of any kind.
func recurrent(losing []int64) (found []Rule) {
	const confirmations = 3
	var candidates [][]int64
	for lag := 1; lag <= len(losing)/2; lag++ {
		factors := make([]int64, min(lag, 40))
		factors[0]++
		factors[len(factors)-1]++
		candidates = append(candidates, factors)
	}
	if shortest := shortestRecurrence(losing); len(shortest) > 0 && 2*len(shortest)+confirmations <= len(losing) {
		candidates = append(candidates, shortest)
	}
	for _, factors := range candidates {
		given := len(losing)
		for given > len(factors) && nextTerm(factors, bigs(losing[given-1-len(factors):given-1])).Cmp(big.NewInt(losing[given-1])) == 0 {
			given--
		}
		if given+confirmations <= len(losing) {
			found = append(found, heapRule("recurrence", recurrenceText(factors, losing, given), func(n nat.Nat) (nat.Nat, bool) {
				return followRecurrence(factors, losing[:given], n)
			}))
		}
	}
	return found
}

func bigs(numbers []int64) (result []*big.Int) {
	for _, n := range numbers {
		result = append(result, big.NewInt(n))
	}
	return result
}

func nextTerm(factors []int64, terms []*big.Int) *big.Int {
	sum := new(big.Int)
	for i, factor := range factors {
		sum.Add(sum, new(big.Int).Mul(big.NewInt(factor), terms[len(terms)-1-i]))
	}
	return sum
}

func followRecurrence(factors, given []int64, n nat.Nat) (nat.Nat, bool) {
	terms, heap := bigs(given), n.Big()
	if heap.Cmp(terms[len(terms)-1]) <= 0 {
		return verdict(slices.Contains(given, heap.Int64())), true
	}
	for range longestWalk {
		next := nextTerm(factors, terms)
		if order := next.Cmp(heap); order >= 0 {
			return verdict(order == 0), true
		}
		if next.Cmp(terms[len(terms)-1]) <= 0 {
			break
		}
		terms = append(terms[1:], next)
	}
	return nat.Zero, false
}

func recurrenceText(factors, losing []int64, given int) string {
	var names []string
	for i := range factors {
		names = append(names, fmt.Sprintf("a(n−%d)", i+1))
	}
	text := fmt.Sprintf("the losing heaps follow a(n) = %s after %s", sumText(factors, names...), list(losing[:given]))
	positive := slices.DeleteFunc(slices.Clone(losing[:given]), func(n int64) bool { return n == 0 })
	switch {
	case slices.Equal(factors, []int64{1, 1}) && slices.Equal(positive, []int64{1, 2}):
		text = "the losing heaps are the Fibonacci numbers"
	case slices.Equal(factors, []int64{2}) && slices.Equal(positive, []int64{1}) && losing[0] == 0:
		text = "the losing heaps are 0 and the powers of two"
	case slices.Equal(factors, []int64{2}) && slices.Equal(positive, []int64{1}):
		text = "the losing heaps are the powers of two"
	}
	return text + ": " + opening(losing)
}

// shortestRecurrence is the method of Berlekamp and Massey, modulo a prime. Its
// factors are read as small integers, and the caller checks them exactly.
func shortestRecurrence(terms []int64) []int64 {
	const prime = 1<<31 - 1 // so that a product of two residues fits
	current, previous := []int64{1}, []int64{1}
	length, gap, lastError := 0, 1, int64(1)
	for n := range terms {
		var miss int64
		for i := 0; i < len(current) && i <= n; i++ {
			miss = (miss + current[i]*(terms[n-i]%prime)) % prime
		}
		if miss != 0 {
			ratio := miss * new(big.Int).ModInverse(big.NewInt(lastError), big.NewInt(prime)).Int64() % prime
			next := append(slices.Clone(current), make([]int64, max(gap+len(previous)-len(current), 0))...)
			for i, factor := range previous {
				next[gap+i] = (next[gap+i] + (prime-ratio)*factor) % prime
			}
			if 2*length <= n {
				length, previous, lastError, gap = n+1-length, current, miss, 0
			}
			current = next
		}
		gap++
	}
	var factors []int64
	for _, factor := range current[1:] {
		factors = append(factors, (prime-factor+prime/2)%prime-prime/2)
	}
	for len(factors) > 0 && factors[len(factors)-1] == 0 {
		factors = factors[:len(factors)-1]
	}
	return factors
}
