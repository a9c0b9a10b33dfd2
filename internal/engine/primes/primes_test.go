package primes

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSmallNumbersAgreeWithTrialDivision(t *testing.T) {
	for n := uint64(1); n < 3000; n++ {
		var want []uint64
		for d := uint64(1); d <= n; d++ {
			if n%d == 0 {
				want = append(want, d)
			}
		}
		if got := Divisors(n); !slices.Equal(got, want) || IsPrime(n) != (len(want) == 2) {
			t.Fatalf("%d has the divisors %v, and IsPrime is %t", n, got, IsPrime(n))
		}
	}
}

// ProbablyPrime is exact below 2^64.
func TestLargeNumbersAreTheProductsOfTheirPrimes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	numbers := []uint64{
		3_215_031_751, 3_825_123_056_546_413_051, // which fool the first four witnesses, and the first nine
		1009 * 1009, 1009 * 1009 * 1009, 4_294_967_291 * 4_294_967_291, 1<<64 - 59, 1<<64 - 1,
	}
	for range 300 {
		numbers = append(numbers, 1+random.Uint64()>>(1+random.IntN(50)))
	}
	isPrime := func(n uint64) bool { return new(big.Int).SetUint64(n).ProbablyPrime(0) }
	for _, n := range numbers {
		factors, product := Factors(n), uint64(1)
		for _, p := range factors {
			product *= p
			if !isPrime(p) {
				t.Errorf("%d has the factor %d", n, p)
			}
		}
		if product != n || !slices.IsSorted(factors) || IsPrime(n) != isPrime(n) {
			t.Errorf("%d has the factors %v, and IsPrime is %t", n, factors, IsPrime(n))
		}
	}
}
