package contest

import (
	"strings"

	"example.com/takeaway/internal/contest/founding"
)

// Catalogue returns the known problems. Their formats and limits are from public
// copies of the judges' statements.
//
// Each entry gives its names, its title, the game, the input, the limits and the answers.
func Catalogue() []Spec {
	const manyHeaps = "cases 1..2e5; n 1..2e5 total=2e5; "
	return []Spec{
		{
			ID: founding.FibonacciNim.ID, Aliases: founding.FibonacciNim.Aliases,
			Title: "Does the first player win an opening of Fibonacci Nim?",
			Game:  "fibonacci", Heaps: "n",
			Cases: UntilZero, Input: []string{"n"},
			Limits: limitsOf("n 2..99999"),
			First:  "YES", Second: "NO",
			tuned: founding.FibonacciNim,
		},
		{
			ID:    founding.RingOfPiles.ID,
			Title: "Who wins from each starting pile of a ring?",
			Game:  "ring", Heaps: "a",
			Cases: One, Input: []string{"n", "a[n]"},
			Limits: limitsOf("n 1..1e5; a 1..1e9"),
			First:  "First", Second: "Second",
			tuned: founding.RingOfPiles,
		},
		{
			ID:    "hdu-2516",
			Title: "Fibonacci Nim with heaps to 2^31.",
			Game:  "fibonacci", Heaps: "n",
			Cases: UntilZero, Input: []string{"n"},
			Limits: limitsOf("n 2..2^31-1"),
			First:  "First win", Second: "Second win",
		},
		{
			ID: "hdu-2486", Aliases: []string{"poj-3922"},
			Title: "The smallest winning take when each take may be k times the last.",
			Game:  "times:{k}", Heaps: "n",
			Cases: Counted, Input: []string{"n k"},
			Limits: limitsOf("cases 1..20; n 2..1e8; k 1..1e5"),
			First:  "Case {case}: {take}", Second: "Case {case}: lose",
		},
		{
			ID:    "hdu-1846",
			Title: "Take from 1 to m stones.",
			Game:  "take:1-{m}", Heaps: "n",
			Cases: Counted, Input: []string{"n m"},
			Limits: limitsOf("cases 1..100; n,m 1..1000"),
			First:  "first", Second: "second",
		},
		{
			ID:    "timus-1180",
			Title: "The smallest winning power of two, from a heap of 250 digits.",
			Game:  "take:powers-of-2", Heaps: "n",
			Cases: One, Input: []string{"n"},
			Limits: limitsOf("n 1..10^250"),
			First:  "1\n{take}", Second: "2",
		},
		{
			ID:    "hdu-1848",
			Title: "Take a Fibonacci number from one of three heaps.",
			Game:  "take:fibonacci", Heaps: "m n p",
			Cases: UntilZero, Input: []string{"m n p"},
			Limits: limitsOf("m,n,p 1..1000"),
			First:  "Fibo", Second: "Nacci",
		},
		{
			ID: "hdu-1536", Aliases: []string{"poj-2960"},
			Title: "Many positions of several heaps under one set of takes.",
			Game:  "take:{s}", Heaps: "h",
			Cases: UntilZero, Input: []string{"k s[k]", "m", "m * l h[l]"},
			Limits: limitsOf("k,m,l 1..100; s 1..1e4; h 0..1e4"), GenCases: 10,
			First: "W", Second: "L", Joined: true,
		},
		{
			ID:    "uva-10404",
			Title: "One heap, with a set of takes that holds 1.",
			Game:  "take:{s}", Heaps: "n",
			Cases: UntilEOF, Input: []string{"n m s[m]"},
			Limits: limitsOf("n 1..1e6; m 1..10; s 1..2^31-1 has-1"), GenCases: 6,
			First: "Stan wins", Second: "Ollie wins",
		},
		{
			ID:    "atcoder-dp-k",
			Title: "One heap, with any set of takes.",
			Game:  "take:{a}", Heaps: "k",
			Cases: One, Input: []string{"n k", "a[n]"},
			Limits: limitsOf("n 1..100; k 1..1e5; a 1..k distinct sorted"),
			First:  "First", Second: "Second",
		},
		{
			ID:    "cses-1729",
			Title: "Who wins each heap from 1 to n, under a set of takes.",
			Game:  "take:{p}", Heaps: "n", Each: true,
			Cases: One, Input: []string{"n k", "p[k]"},
			Limits: limitsOf("n 1..1e6; k 1..100; p 1..n distinct has-1"),
			First:  "W", Second: "L", Joined: true,
		},
		{
			ID:    "cses-1098",
			Title: "Take 1 to 3 from one of many heaps.",
			Game:  "take:1-3", Heaps: "x",
			Cases: Counted, Input: []string{"n", "x[n]"},
			Limits: limitsOf(manyHeaps + "x 1..1e9"),
			First:  "first", Second: "second",
		},
		{
			ID:    "cf-1194d",
			Title: "Move a chip 1, 2 or k cells towards the end of a strip.",
			Game:  "take:1,2,{k}", Heaps: "n",
			Cases: Counted, Input: []string{"n k"},
			Limits: limitsOf("cases 1..100; n 0..1e9; k 3..1e9"),
			First:  "Alice", Second: "Bob",
		},
		{
			ID:    "sgu-153",
			Title: "Small takes from a large heap, and the last match loses.",
			Game:  "take:1,{p}", Misere: true, Heaps: "n",
			Cases: Counted, Input: []string{"n m", "p[m]"},
			Limits: limitsOf("n 1..1e9; m 0..8; p 2..9"),
			First:  "FIRST PLAYER MUST WIN", Second: "SECOND PLAYER MUST WIN",
		},
		{
			ID:    "cses-1730",
			Title: "Plain nim.",
			Game:  "nim", Heaps: "x",
			Cases: Counted, Input: []string{"n", "x[n]"},
			Limits: limitsOf(manyHeaps + "x 1..1e9"),
			First:  "first", Second: "second",
		},
		{
			ID:    "hdu-1850",
			Title: "Count the winning moves of nim.",
			Game:  "nim", Heaps: "x",
			Cases: UntilZero, Input: []string{"m", "x[m]"},
			Limits: limitsOf("m 2..100; x 1..1e6"),
			First:  "{count}", Second: "0",
		},
		{
			ID:    "luogu-p1247",
			Title: "The first winning move of nim, and the heaps that it leaves.",
			Game:  "nim", Heaps: "x",
			Cases: One, Input: []string{"k", "x[k]"},
			Limits: limitsOf("k 1..5e5; x 1..1e9"),
			First:  "{take} {heap}\n{heaps}", Second: "lose",
		},
		{
			ID: "hdu-1907", Aliases: []string{"poj-3480"},
			Title: "Nim in which the last to take loses.",
			Game:  "nim", Misere: true, Heaps: "a",
			Cases: Counted, Input: []string{"n", "a[n]"},
			Limits: limitsOf("cases 1..474; n 1..47; a 1..4747"),
			First:  "John", Second: "Brother",
		},
		{
			ID: "poj-1067", Aliases: []string{"hdu-1527"},
			Title: "Wythoff's game with heaps to 10^9.",
			Game:  "wythoff", Heaps: "a b",
			Cases: UntilEOF, Input: []string{"a b"},
			Limits: limitsOf("a,b 0..1e9"),
			First:  "1", Second: "0",
		},
		{
			ID: "poj-2348", Aliases: []string{"zoj-1913"},
			Title: "Take multiples of the smaller number from the larger.",
			Game:  "euclid", Heaps: "a b",
			Cases: UntilZero, Input: []string{"a b"},
			Limits: limitsOf("a,b 1..2^31-1"),
			First:  "Stan wins", Second: "Ollie wins",
		},
		{
			ID:    "cses-1099",
			Title: "Move balls down a staircase; they stay on the first stair.",
			Game:  "staircase", Heaps: "p[1:]",
			Cases: Counted, Input: []string{"n", "p[n]"},
			Limits: limitsOf(manyHeaps + "p 0..1e9"),
			First:  "first", Second: "second",
		},
		{
			ID:    "poj-1704",
			Title: "Slide counters left along a strip without passing.",
			Game:  "staircase", Heaps: "p", Twist: countersTwist(),
			Cases: Counted, Input: []string{"n", "p[n]"},
			Limits: limitsOf("cases 1..20; n 1..1000; p 1..1e4 distinct"),
			First:  "Georgia will win", Second: "Bob will win",
		},
		{
			ID:    "cses-2207",
			Title: "Split a heap into two unequal heaps.",
			Game:  "grundy", Heaps: "n",
			Cases: Counted, Input: []string{"n"},
			Limits: limitsOf("cases 1..1e5; n 1..1e6"),
			First:  "first", Second: "second",
		},
		{
			ID:    "hdu-3032",
			Title: "Nim in which a heap may be split instead.",
			Game:  "lasker", Heaps: "s",
			Cases: Counted, Input: []string{"n", "s[n]"},
			Limits: limitsOf("cases 1..100; n 1..1e6; s 1..2^31-1"),
			First:  "Alice", Second: "Bob",
		},
		{
			ID:    "cf-1382b",
			Title: "Take from the first pile that is not empty.",
			Game:  "ordered", Heaps: "a",
			Cases: Counted, Input: []string{"n", "a[n]"},
			Limits: limitsOf("cases 1..1000; n 1..1e5 total=1e5; a 1..1e9"),
			First:  "First", Second: "Second",
		},
		{
			ID:    "uva-10561",
			Title: "Mark cells of a row until three marks stand together.",
			Game:  ".007", Twist: treblecrossTwist(),
			Cases: Counted, Input: []string{"row"},
			Limits: limitsOf("cases 1..99; row 3..200 cells"),
			First:  "WINNING", Second: "LOSING",
		},
		{
			ID:    "cf-277c",
			Title: "Cut a sheet along its grid lines; each line is a heap of nim.",
			Game:  "nim", Twist: sheetTwist(),
			Cases: One, Input: []string{"n m k", "k * xb yb xe ye"},
			Limits: limitsOf("n,m 1..1e9; k 0..1e5; xb,xe 0..n; yb,ye 0..m"),
			First:  "FIRST", Second: "SECOND", AnyMove: true,
		},
		{
			ID:    "51nod-1185",
			Title: "Wythoff's game with heaps to 10^18.",
			Game:  "wythoff", Heaps: "a b",
			Cases: Counted, Input: []string{"a b"},
			Limits: limitsOf("cases 1..1e4; a,b 1..1e18"),
			First:  "A", Second: "B",
		},
	}
}

// limitsOf expands the catalogue's shorthand for Spec.Limits, such as "n,m 1..9; a 1..n distinct".
func limitsOf(shorthand string) map[string]string {
	limits := map[string]string{}
	for entry := range strings.SplitSeq(shorthand, "; ") {
		names, limit, _ := strings.Cut(entry, " ")
		for name := range strings.SplitSeq(names, ",") {
			limits[name] = limit
		}
	}
	return limits
}
