package words

import (
	"strings"
	"testing"

	"example.com/takeaway/internal/base/nat"
)

func numbers(small ...int) (tuple nat.Tuple) {
	for _, n := range small {
		tuple = append(tuple, nat.FromInt(n))
	}
	return tuple
}

func TestPhrases(t *testing.T) {
	n := nat.FromInt
	for _, c := range []struct{ got, want string }{
		{Ordinal(0), "1st"}, {Ordinal(1), "2nd"}, {Ordinal(2), "3rd"}, {Ordinal(3), "4th"}, {Ordinal(9), "10th"},
		{Ordinal(10), "11th"}, {Ordinal(12), "13th"}, {Ordinal(20), "21st"}, {Ordinal(111), "112th"},
		{Winner(true), "first"}, {Winner(false), "second"},
		{ByteSize(1023), "1023B"}, {ByteSize(1 << 10), "1KiB"}, {ByteSize(3 << 29), "1.5GiB"},
		{ByteSize(1 << 50), "1024TiB"},
		{List([]int{}), ""}, {List([]int{1, 2, 3}), "1, 2, 3"},
		{List(make([]int, 40)), strings.Repeat("0, ", 39) + "0"},
		{List(make([]int, 41)), strings.Repeat("0, ", 40) + "…"},
		{Range(n(3), n(3)), "3"}, {Range(n(3), n(4)), "3 or 4"}, {Range(n(3), n(9)), "3 to 9"},
		{Alternatives(numbers(7)), "7"},
		{Alternatives(numbers(0, 2, 4, 6, 8)), "0, 2, 4, 6 or 8"},
		{Alternatives(numbers(0, 2, 4, 6, 8, 10)), "0, 2, …, 10"},
		{Alternatives(numbers(0, 3, 5, 7, 9, 11, 13, 14)), "0, 3, 5, …, 13 or 14"},
		{Residues(numbers(0), n(2)), "an even number"}, {Residues(numbers(1), n(2)), "an odd number"},
		{Residues(numbers(0), n(4)), "a multiple of 4"}, {Residues(numbers(1), n(4)), "1 modulo 4"},
		{Residues(numbers(0, 2), n(5)), "0 or 2 modulo 5"}, {ResidueRange(n(0), n(2), n(8)), "0 to 2 modulo 8"},
		{Sum(), "0"}, {Sum(Term{0, "n"}, Term{1, ""}), "1"}, {Sum(Term{2, "n"}, Term{-1, ""}), "2n − 1"},
		{Sum(Term{-1, "n"}, Term{1, "k"}), "− n + k"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestALongChoiceCountsWhatItLeavesOut(t *testing.T) {
	var squares []int
	for root := range MostListed + 6 {
		squares = append(squares, root*root)
	}
	got := Alternatives(numbers(squares...))
	if !strings.HasSuffix(got, "484, 529 or one of 6 more") {
		t.Errorf("got %q", got)
	}
}

func TestNearest(t *testing.T) {
	const none = ""
	known := []string{"nim", "take", "times", "fibonacci", "staircase"}
	for typed, want := range map[string]string{
		"nmi":                     "nim",
		"tak":                     "take",
		"tines":                   "times",
		"fibbonaci":               "fibonacci",
		"fib":                     "fibonacci",
		"staircase-nim":           "staircase",
		"fi":                      none,
		"chess":                   none,
		"":                        none,
		strings.Repeat("nim", 99): none,
	} {
		got, found := Nearest(typed, known)
		if got != want || found != (want != none) {
			t.Errorf("%q: got %q, %t; want %q", typed, got, found, want)
		}
	}
}
