package contest

import (
	"testing"

	"example.com/takeaway/internal/testkit"
)

// comparison is an output, and where it goes wrong. The zero Mismatch means that it is right.
type comparison struct {
	output string
	want   Mismatch
}

func checkComparisons(t *testing.T, id, input string, comparisons []comparison) {
	t.Helper()
	judge := Judge{Problem: mustFind(t, id)}
	cases, err := judge.Validate([]byte(input))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range comparisons {
		mismatch, err := judge.Compare(testkit.Work(t), cases, []byte(c.output))
		var got Mismatch
		if mismatch != nil {
			got = *mismatch
		}
		if err != nil || got != c.want {
			t.Errorf("%q: got %+v, want %+v (error: %v)", c.output, got, c.want, err)
		}
	}
}

func TestOnlyTrailingBlanksAreForgiven(t *testing.T) {
	checkComparisons(t, "cses-1730", "2\n1\n5\n2\n3 3\n", []comparison{
		{output: "first\nsecond\n"},
		{output: "first\nsecond"},
		{output: "first \t\r\nsecond\r\n\n\n"},
		{" first\nsecond\n", Mismatch{Case: 0, Line: 1, Want: "first", Got: " first"}},
		{"first\nfirst\n", Mismatch{Case: 1, Line: 2, Want: "second", Got: "first"}},
		{"first\n\nsecond\n", Mismatch{Case: 1, Line: 2, Want: "second"}},
		{"first", Mismatch{Case: 1, Line: 2, Want: "second"}},
		{"first\nsecond\n\nmore\n", Mismatch{Case: 2, Line: 4, Got: "more"}},
	})
}

// From 3 5 7, to take 1 from any heap wins.
func TestOnlyTheFirstWinningMoveIsAcceptedByDefault(t *testing.T) {
	checkComparisons(t, "luogu-p1247", "3\n3 5 7\n", []comparison{
		{output: "1 1\n2 5 7\n"},
		{"1 2\n3 4 7\n", Mismatch{Line: 1, Want: "1 1", Got: "1 2"}},
		{"1 1\n2 5 6\n", Mismatch{Line: 2, Want: "2 5 7", Got: "2 5 6"}},
	})
}

func TestAnyWinningMoveIsAcceptedInEachRow(t *testing.T) {
	path := problemFile(t, keys{
		"any_move": `true`,
		"first":    `"{heap} {take}"`,
		"input":    `["m", "m * n a[n]"]`,
		"limits.m": `"1..3"`,
	})
	checkComparisons(t, path, "1\n3\n3 3 5 7\n2 4 4\n3 1 1 1\n", []comparison{
		{output: "1 1\nLOSE\n1 1\n"},
		{output: "3 1\nLOSE\n2 1\n"},
		{"1 2\nLOSE\n1 1\n", Mismatch{Line: 1, Want: "1 1", Got: "1 2"}},
		{"1 1\n1 1\n1 1\n", Mismatch{Line: 2, Want: "LOSE", Got: "1 1"}},
	})
}

// The sheet has one inner line of length 3, and two of length 2 that cancel.
func TestAnyWinningCutIsAccepted(t *testing.T) {
	wrongCut := func(cut string) comparison {
		return comparison{"FIRST\n" + cut + "\n", Mismatch{Line: 2, Want: "1 0 1 3", Got: cut}}
	}
	checkComparisons(t, "cf-277c", "2 3 0\n", []comparison{
		{output: "FIRST\n1 0 1 3\n"},
		{output: "FIRST\n1 3 1 0\n"},
		{output: "FIRST\n1 2 2 2\n"},
		wrongCut("1 0 1 2"),
		wrongCut("0 0 0 3"),
		wrongCut("1 0 1 4"),
		wrongCut("1 0 1 3 0"),
		{"SECOND\n", Mismatch{Line: 1, Want: "FIRST", Got: "SECOND"}},
	})
}
