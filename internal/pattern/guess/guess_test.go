package guess

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/testkit"
)

// heaps is the length of each sequence. A rule is proposed from the first 400.
const heaps = 400 * Shares

func sequence(entry func(heap int) int) []uint32 {
	entries := make([]uint32, heaps)
	for heap := range entries {
		entries[heap] = uint32(entry(heap))
	}
	return entries
}

func entryOf(loses bool) int {
	if loses {
		return 0
	}
	return 1
}

// losingAt returns the winners when some first heaps lose, and then each that next makes of those so far.
func losingAt(losing []int, next func(losing []int, k int) int) []uint32 {
	for losing[len(losing)-1] < heaps {
		losing = append(losing, next(losing, len(losing)))
	}
	return sequence(func(heap int) int { return entryOf(slices.Contains(losing, heap)) })
}

// takingUpToHalf is the nim value when a move takes at most half of the heap.
func takingUpToHalf(heap int) int {
	for heap%2 == 1 {
		heap /= 2
	}
	return heap / 2
}

func ternaryDigitSum(n int) (sum int) {
	for ; n > 0; n /= 3 {
		sum += n % 3
	}
	return sum
}

var families = []struct {
	name    string
	of      claim.Subject
	entries []uint32
	want    pattern.Rule
}{
	{
		"a period that starts late", claim.Values,
		sequence(func(n int) int { return max(n%3, 9-5*n) }),
		pattern.Periodic{Start: []uint32{9, 4}, Cycle: []uint32{2, 0, 1}},
	},
	{
		"a period of winners", claim.MisereOutcomes,
		sequence(func(n int) int { return entryOf(n%4 == 1) }),
		pattern.Periodic{Start: []uint32{}, Cycle: []uint32{1, 0, 1, 1}},
	},
	{
		"a saltus", claim.Values,
		sequence(func(n int) int { return n ^ 1 }),
		pattern.Periodic{Start: []uint32{}, Cycle: []uint32{1, 0}, Saltus: 2},
	},
	{
		"halves", claim.Values,
		sequence(takingUpToHalf),
		pattern.Halving{Branches: []pattern.Branch{{Slope: 1}, {Scale: 1}}, Start: []uint32{0, 0, 1, 0}},
	},
	{
		"thirds", claim.Values,
		sequence(ternaryDigitSum),
		pattern.Halving{
			Branches: []pattern.Branch{{Scale: 1}, {Scale: 1, Offset: 1}, {Scale: 1, Offset: 2}},
			Start:    []uint32{0, 1, 2, 1, 2, 3},
		},
	},
	{
		"triangular numbers", claim.Outcomes,
		losingAt([]int{0}, func(_ []int, k int) int { return k * (k + 1) / 2 }),
		pattern.Polynomial{Differences: []int64{0, 1, 1}, Also: []int64{}},
	},
	{
		"cubes after an exception", claim.Outcomes,
		losingAt([]int{0}, func(_ []int, k int) int { return (k-1)*(k-1)*(k-1) + 5 }),
		pattern.Polynomial{Differences: []int64{5, 1, 6, 6}, Also: []int64{0}},
	},
	{
		"Fibonacci numbers", claim.Outcomes,
		losingAt([]int{0, 1, 2}, func(a []int, k int) int { return a[k-1] + a[k-2] }),
		pattern.Recurrence{Factors: []int64{1, 1}, Given: []int64{0, 1, 2}},
	},
	{
		"a long lag", claim.Outcomes,
		losingAt([]int{1, 2, 3, 4, 6}, func(a []int, k int) int { return a[k-1] + a[k-4] }),
		pattern.Recurrence{Factors: []int64{1, 0, 0, 1}, Given: []int64{1, 2, 3, 4, 6}},
	},
	{
		"a negative factor", claim.Outcomes,
		losingAt([]int{0}, func(_ []int, k int) int { return 1<<k - 1 }),
		pattern.Recurrence{Factors: []int64{3, -2}, Given: []int64{0, 1}},
	},
	{
		"binary ones", claim.Outcomes,
		sequence(func(n int) int { return bits.OnesCount(uint(n)) % 2 }),
		pattern.Digits{Count: pattern.BinaryOnes, Test: pattern.Test{Modulus: 2}, Start: []uint32{0, 1, 1}},
	},
	{
		"binary zeros", claim.Outcomes,
		sequence(func(n int) int { return entryOf(n > 0 && bits.TrailingZeros(uint(n))%3 == 1) }),
		pattern.Digits{Count: pattern.BinaryZeros, Test: pattern.Test{Lo: 1, Modulus: 3}, Start: []uint32{1, 1, 0}},
	},
}

func TestEachFamilyIsFound(t *testing.T) {
	for _, c := range families {
		got := ForHeaps(testkit.Work(t), c.entries, c.of)
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %#v", c.name, got)
		}
	}
}

func TestASequenceThatBreaksLateHasNoRule(t *testing.T) {
	for _, c := range families {
		for _, heap := range []int{heaps / Shares, heaps - 1} { // the first and the last that are not seen
			broken := slices.Clone(c.entries)
			broken[heap] ^= 1
			got := ForHeaps(testkit.Work(t), broken, c.of)
			if got != nil {
				t.Errorf("%s, broken at heap %d: got %#v", c.name, heap, got)
			}
		}
	}
}

func TestNoiseHasNoRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for rarity := 2; rarity < 40; rarity++ {
		noise := sequence(func(int) int { return entryOf(random.IntN(rarity) == 0) })
		for _, of := range []claim.Subject{claim.Values, claim.Outcomes} {
			got := ForHeaps(testkit.Work(t), noise, of)
			if got != nil {
				t.Errorf("one loss in %d: got %#v", rarity, got)
			}
		}
	}
}

func TestTooFewHeapsHaveNoRule(t *testing.T) {
	const fewest = FewestSeen * Shares
	for count := range fewest + 1 {
		got := ForHeaps(testkit.Work(t), make([]uint32, count), claim.Values)
		if (got != nil) != (count == fewest) {
			t.Errorf("%d heaps: got %#v", count, got)
		}
	}
}

// examples gives an entry to every state of some lengths whose heaps are at most largest.
func examples(lengths []int, largest uint64, entry func(heaps []int) int) (all []Example) {
	for _, length := range lengths {
		state := make(nat.Tuple, length)
		for more := true; more; more = state.Advance(nat.Zero, nat.New(largest)) {
			var heaps []int
			for _, heap := range state {
				heaps = append(heaps, heap.Clamp())
			}
			all = append(all, Example{slices.Clone(state), uint32(entry(heaps))})
		}
	}
	return all
}

// losingPairs builds the pairs that hold every number once, and whose differences rise by a gap.
func losingPairs(gap int) func(pair []int) int {
	partner := map[int]int{}
	for lower, k := 0, 0; lower < 100; lower++ {
		if _, paired := partner[lower]; !paired {
			partner[lower], partner[lower+gap*k] = lower+gap*k, lower
			k++
		}
	}
	return func(pair []int) int { return entryOf(partner[pair[0]] == pair[1]) }
}

func xorOfEverySecondFromLast(heaps []int) (xor int) {
	for i := len(heaps) - 1; i >= 0; i -= 2 {
		xor ^= heaps[i]
	}
	return xor
}

func TestRulesOfSeveralHeaps(t *testing.T) {
	pairs, triples, anyLength := []int{2}, []int{3}, []int{1, 2, 3, 4}
	firstAndLast := pattern.Selection{Places: []int{0, 2}}
	for _, c := range []struct {
		heaps    int
		of       claim.Subject
		examples []Example
		want     pattern.Rule
	}{
		{3, claim.Values, examples(triples, 9, func(h []int) int { return h[0] ^ h[1] ^ h[2] }), pattern.Fold{}},
		{2, claim.Values, examples(pairs, 20, func(h []int) int { return (h[0] % 5) ^ (h[1] % 5) }),
			pattern.Fold{Modulus: 5}},
		{3, claim.Values, examples(triples, 9, func(h []int) int { return (h[0] + h[2]) % 3 }),
			pattern.Fold{Heaps: firstAndLast, Sum: true, Modulus: 3}},
		{0, claim.Values, examples(anyLength, 4, xorOfEverySecondFromLast),
			pattern.Fold{Heaps: pattern.Selection{Alternate: true, FromLast: true}}},
		{3, claim.Outcomes, examples(triples, 9, func(h []int) int { return entryOf(h[0] == h[2]) }),
			pattern.LosesAt{Rule: pattern.Fold{Heaps: firstAndLast}}},
		{2, claim.MisereOutcomes, examples(pairs, 20, func(h []int) int { return entryOf((h[0]+h[1])%2 == 1) }),
			pattern.LosesAt{Entry: 1, Rule: pattern.Fold{Sum: true, Modulus: 2}}},
		{2, claim.Outcomes, examples(pairs, 40, losingPairs(1)), pattern.Beatty{Gap: 1}},
		{2, claim.Outcomes, examples(pairs, 40, losingPairs(5)), pattern.Beatty{Gap: 5}},
	} {
		got := ForRows(testkit.Work(t), c.examples, c.heaps, c.of)
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %#v, want %#v", got, c.want)
		}
		c.examples[len(c.examples)-1].Entry ^= 1
		got = ForRows(testkit.Work(t), c.examples, c.heaps, c.of)
		if got != nil {
			t.Errorf("%#v, broken at its last example: got %#v", c.want, got)
		}
	}
}
