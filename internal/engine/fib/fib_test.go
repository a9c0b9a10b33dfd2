package fib

import (
	"math/big"
	"math/rand"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/testkit"
)

var two = Ratio{nat.New(2), nat.One}

func greedyIndices(n nat.Nat) []int {
	numbers := []nat.Nat{nat.Zero, nat.One}
	for numbers[len(numbers)-1].AtMost(n) {
		numbers = append(numbers, numbers[len(numbers)-1].Add(numbers[len(numbers)-2]))
	}
	var indices []int
	for k := len(numbers) - 1; !n.IsZero(); k-- {
		if numbers[k].AtMost(n) {
			n, indices = n.Sub(numbers[k]), append(indices, k)
		}
	}
	slices.Reverse(indices)
	return indices
}

func hardNumbers() []nat.Nat {
	random := rand.New(rand.NewSource(1))
	var numbers []nat.Nat
	for k := 3; k < 400; k++ {
		f := Number(k)
		numbers = append(numbers, f.Dec(), f, f.Inc(), f.Add(Number(k/2)), f.Sub(Number(k/2+random.Intn(9)%(k-k/2))), f.Rsh(1))
	}
	for bits := 60; bits < 6000; bits += 1 + bits/20 {
		power := nat.One.Lsh(bits)
		numbers = append(numbers, power, power.Dec(), nat.FromBig(new(big.Int).Rand(random, power.Big())))
	}
	return numbers
}

func TestZeckendorfAgreesWithGreedy(t *testing.T) {
	for _, n := range hardNumbers() {
		got := slices.Collect(Zeckendorf(n))
		if !slices.Equal(got, greedyIndices(n)) || !Sum(got).Equal(n) {
			t.Fatalf("%v: got indices %v", n, got)
		}
		if IsFibonacciNat(n) != (len(got) <= 1) || len(got) <= 1 && !MayBeFibonacci(n.Append(nil)) {
			t.Errorf("IsFibonacciNat(%v) is wrong", n)
		}
	}
}

func TestTailsByIndexAgreeWithArithmetic(t *testing.T) {
	for _, n := range hardNumbers() {
		if n.BitLen() > 150 {
			continue
		}
		var want []nat.Nat
		var tail nat.Nat
		indices := greedyIndices(n)
		for i, k := range indices {
			if tail = tail.Add(Number(k)); i+1 == len(indices) || tail.Lsh(1).Less(Number(indices[i+1])) {
				want = append(want, tail)
			}
		}
		if got := slices.Collect((&Ladder{K: two}).WinningTakes(testkit.Work(t), n)); !slices.EqualFunc(got, want, nat.Nat.Equal) {
			t.Fatalf("%v: got %v, want %v", n, got, want)
		}
	}
}

func TestTableAgreesWithTheDefinition(t *testing.T) {
	const last = 300
	for _, k := range [][2]int{{1, 1}, {3, 2}, {2, 1}, {5, 2}, {3, 1}, {22, 3}, {1000, 1}} {
		table, err := NewTable(testkit.Work(t), Ratio{nat.FromInt(k[0]), nat.FromInt(k[1])}, last)
		if err != nil {
			t.Fatal(err)
		}
		var want [last + 1][last + 1]int
		for n := range want {
			seen, mex := map[int]bool{}, 0
			for take := 1; take <= n; take++ {
				seen[want[n-take][min(take*k[0]/k[1], n-take)]] = true
				for seen[mex] {
					mex++
				}
				if want[n][take] = mex; table.Value(n, take) != mex {
					t.Fatalf("K = %v: %d/%d has value %d, want %d", k, n, take, table.Value(n, take), mex)
				}
			}
		}
	}
}

func BenchmarkTableToAMillion(b *testing.B) {
	for b.Loop() {
		if _, err := NewTable(testkit.Work(b), two, 1_000_000); err != nil {
			b.Fatal(err)
		}
	}
}
