package pattern

import (
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
)

const (
	ofValues  = claim.Values
	ofWinners = claim.Outcomes
)

var wordings = []struct {
	of   claim.Subject
	rule Rule
	want string
}{
	{claim.Outcomes, endsInOne, "a heap wins when its last term is 1"},
	{ofValues, Size(), "a heap's value is its size"},
	{ofValues, Periodic{[]uint32{0}, []uint32{1, 2}, 0}, "the values have period 2 from heap 1: 1, 2"},
	{ofValues, Periodic{[]uint32{0}, []uint32{1, 2, 4, 3}, 4},
		"the values have period 4 with saltus 4 from heap 1: 1, 2, 4, 3, and each further 4 heaps add 4"},
	{ofWinners, Periodic{Cycle: []uint32{1}}, "no heap loses"},
	{ofWinners, Periodic{Cycle: []uint32{0}}, "every heap loses"},
	{ofWinners, Periodic{Cycle: []uint32{0, 1, 1}}, "the losing heaps are the multiples of 3"},
	{ofWinners, Periodic{[]uint32{0, 1}, []uint32{0, 1, 0}, 0},
		"the losing heaps are 1, 2 modulo 3 from heap 2 on, and before that 0"},
	{ofValues, Table{[]uint32{0, 1, 2}}, "the values of heaps 0 to 2 are 0, 1, 2"},
	{ofWinners, Table{[]uint32{0, 1}}, "the winners (0 if the player to move loses) of heaps 0 to 1 are 0, 1"},
	{ofWinners, LosingList{tuple(0, 2), nat.New(6)}, "the losing heaps up to 6 are 0, 2"},
	{ofWinners, LosingList{Last: nat.New(6)}, "no heap up to 6 loses"},
	{ofWinners, LosesAt{Rule: Size()}, "no heap loses but 0"},
	{ofWinners, LosesAt{1, OneTwoK{fixed(4)}},
		"a position loses when its value is 1, where a heap's value is its remainder modulo 3"},
	{ofWinners, Openings{LosesAt{Rule: Size()}}, "among the positions (n, n−1), no heap loses but 0"},

	{ofValues, Blocks{fixed(1), input("m", 9)}, "a heap's value is its remainder modulo 1 + m"},
	{ofValues, Blocks{fixed(2), fixed(5)}, "a heap's value is its remainder modulo 7, divided by 2 and rounded down"},
	{ofWinners, LosesAt{0, Blocks{fixed(1), fixed(3)}}, "the period is 4 from heap 0; to win, leave a multiple of 4"},
	{ofWinners, LosesAt{1, Blocks{fixed(3), fixed(5)}}, "the period is 8 from heap 0; to win, leave 3 to 5 modulo 8"},
	{ofValues, TwoTakes{nat.New(3), nat.New(8)},
		"the period is 11, and a residue r has value 1 if ⌊r/3⌋ is odd, and otherwise 0 below 8 and 2 from there on"},
	{ofValues, OneTwoK{fixed(6)},
		"the period is 7, and a residue's value is its remainder modulo 3, except that the last residue has value 3"},
	{ofValues, Subtraction{Takes: []Number{fixed(1), input("s", 9)}},
		"a heap's value is the least that is not left by a take among 1, s"},
	{ofWinners, Subtraction{Takes: []Number{fixed(2)}},
		"a heap with a move wins when a losing heap is left by a take among 2"},
	{ofWinners, SmallestTerm{fixed(2), fixed(1), false},
		"a player with a move loses exactly when the smallest Zeckendorf term of the heap exceeds the limit"},
	{claim.MisereOutcomes, SmallestTerm{fixed(5), fixed(2), true},
		"a player with a move loses exactly when the smallest term of the heap less one, " +
			"as a greedy sum of Schwenk's sequence for 5/2, exceeds the limit"},

	{claim.MisereOutcomes, Columns{fixed(2), true},
		"a position loses when every binary column sums to a multiple of 3; " +
			"but with no heap above 1, when the ones number one more than such a multiple"},
	{claim.MisereOutcomes, Row{Misere: true}, "a row loses when it begins with an odd number of piles of 1"},
	{ofWinners, EachStart{},
		"each start is a row that goes once round the ring, and a row loses when an odd number of piles of 1 " +
			"stand before a larger pile, or it is an even number of piles of 1"},
	{ofValues, Quotients{},
		"the quotients of Euclid's algorithm are a row of piles, and " +
			"a pile of n in front of a row of value r has value n − 1 if n ≤ r, and otherwise n"},
	{ofWinners, LosesAt{Rule: Quotients{}},
		"two numbers lose when one is 0, or when they differ and their ratio is below the golden ratio"},
	{ofWinners, Beatty{Gap: 1},
		"the losing pairs are Wythoff's, (⌊kφ⌋, ⌊kφ⌋ + k) in either order, where φ is the golden ratio: " +
			"0 0, 1 2, 3 5, 4 7, …"},
	{ofWinners, Beatty{Gap: 3}, "the losing pairs are (⌊kα⌋, ⌊kα⌋ + 3k) in either order, where α = (√13 − 1)/2"},

	{ofValues, Fold{}, "the value is the XOR of all the heaps"},
	{ofValues, Fold{Heaps: Selection{Alternate: true, Skip: 1}, Modulus: 4},
		"the value is the XOR of the 2nd, 4th, 6th… heaps, each taken modulo 4"},
	{ofValues, Fold{Selection{Places: []int{0, 2}}, true, 3},
		"the value is the sum of the 1st, 3rd of the heaps modulo 3"},
	{ofWinners, LosesAt{1, Fold{Selection{Alternate: true, FromLast: true}, true, 2}},
		"a position loses when the parity of the sum of the last heap and every second one before it " +
			"(0 for even, 1 for odd) is 1"},

	{ofWinners, Polynomial{Differences: []int64{0, 1, 1}},
		"the losing heaps are (k² + k)/2 for k = 0, 1, 2, …: 0, 1, 3, 6, 10, 15, 21, 28, 36, 45, …"},
	{ofWinners, Polynomial{[]int64{2, 1, 14, 36, 24}, []int64{0}},
		"the losing heaps are k⁴ + 2 for k = 0, 1, 2, …: 2, 3, 18, 83, 258, 627, 1298, 2403, 4098, 6563, … and also 0"},
	{ofWinners, Recurrence{[]int64{1, 1}, []int64{1, 2}},
		"the losing heaps are the Fibonacci numbers: 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, …"},
	{ofWinners, Recurrence{[]int64{2}, []int64{0, 1}},
		"the losing heaps are 0 and the powers of two: 0, 1, 2, 4, 8, 16, 32, 64, 128, 256, …"},
	{ofWinners, Recurrence{[]int64{3, -2}, []int64{0, 1}},
		"the losing heaps follow a(n) = 3a(n−1) − 2a(n−2) after 0, 1: 0, 1, 3, 7, 15, 31, 63, 127, 255, 511, …"},
	{ofWinners, Digits{BinaryOnes, Test{Lo: 1, Modulus: 2}, []uint32{0, 1, 0}},
		"a heap loses when its number of ones in binary is odd; heap 0 loses; heap 1 wins"},
	{ofWinners, Digits{ZeckendorfOnes, Test{Lo: 3, Hi: NoEnd}, []uint32{1}},
		"a heap loses when its number of terms in the Zeckendorf sum is more than 2"},
	{ofValues, Halving{[]Branch{{Scale: 1, Back: 1}, {Slope: 1, Offset: 1}}, []uint32{0, 1, 0, 2}},
		"the value f follows f(2n) = f(n − 1), f(2n + 1) = n + 1 for n ≥ 2, and begins 0, 1, 0, 2"},
}

func TestWords(t *testing.T) {
	for _, c := range wordings {
		got := Pattern{Of: c.of, Rule: c.rule}.Words()
		if got != c.want {
			t.Errorf("%T\n got %s\nwant %s", c.rule, got, c.want)
		}
	}
}
