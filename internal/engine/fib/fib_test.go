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
			n = n.Sub(numbers[k])
			indices = append(indices, k)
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
		middle := Number(k / 2)
		nearMiddle := Number(k/2 + random.Intn(9)%(k-k/2))
		numbers = append(numbers, f.Dec(), f, f.Inc(), f.Add(middle), f.Sub(nearMiddle), f.Rsh(1))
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
		isFibonacci := len(got) <= 1
		if IsFibonacciNat(n) != isFibonacci || isFibonacci && !MayBeFibonacci(n.Append(nil)) {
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
			tail = tail.Add(Number(k))
			if i+1 == len(indices) || tail.Lsh(1).Less(Number(indices[i+1])) {
				want = append(want, tail)
			}
		}
		ladder := Ladder{K: two}
		got := slices.Collect(ladder.WinningTakes(testkit.Work(t), n))
		if !slices.EqualFunc(got, want, nat.Nat.Equal) {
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
			seen := map[int]bool{}
			mex := 0
			for take := 1; take <= n; take++ {
				left := n - take
				limit := min(take*k[0]/k[1], left)
				seen[want[left][limit]] = true
				for seen[mex] {
					mex++
				}
				want[n][take] = mex
				if table.Value(n, take) != mex {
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
