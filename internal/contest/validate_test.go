package contest

import (
	"strings"
	"testing"

	"example.com/takeaway/internal/base/fault"
)

func TestValidInputsAreAccepted(t *testing.T) {
	for _, c := range []struct {
		problem, input string
		cases          int
	}{
		{"atcoder-dp-k", "2 4\n2 3\n", 1},
		{"cses-1730", "2\n1\n5\n3\n1 2 3\n", 2},
		{"hdu-2516", "2\n13\n2147483647\n0\n", 3},
		{"poj-1067", "0 0\n3 5\n", 2},
		{"hdu-1536", "2 2 5\n2\n1 7\n2 3 4\n0\n", 1},
		{"sgu-153", "1\n5 0\n\n", 1}, // an empty list still has its line
		{"uva-10561", "2\n...\nX.XX.\n", 2},
	} {
		cases, err := mustFind(t, c.problem).Validate([]byte(c.input))
		if err != nil || len(cases) != c.cases {
			t.Errorf("%s on %q: got %d cases, %v", c.problem, c.input, len(cases), err)
		}
	}
}

func TestInvalidInputsAreRejected(t *testing.T) {
	halfOfTotal := "50001\n" + strings.Repeat("1 ", 50_000) + "1\n"
	for _, c := range []struct{ problem, input, want string }{
		// The exact text.
		{"poj-1067", "1  2\n", `line 1, column 3: expected "2", found a space`},
		{"poj-1067", "1\t2\n", "line 1, column 2: expected a space, found a tab"},
		{"poj-1067", "1 2\r\n", "line 1, column 4: expected a line feed, found a carriage return"},
		{"poj-1067", "1 2\n3 04\n", `line 2, column 3: expected "4", found "0"`},
		{"poj-1067", "1 2", "line 1, column 4: expected a line feed, found the end of the input"},
		{"hdu-2516", "2\n", `line 2, column 1: expected "0", found the end of the input`},
		{"hdu-2516", "2\n0\n3\n", `line 3, column 1: expected the end of the input, found "3"`},

		// The shape.
		{"cses-1730", "", "line 1: the input is empty"},
		{"cses-1730", "1\n2\n5\n", "line 3: the input ends too soon: case 1 needs more for x"},
		{"cses-1730", "1\n1\n5\n6\n", "line 4: more follows the last of the 1 cases"},
		{"uva-10561", "1\n.o.\n", `line 2: ".o." is not a row of . and X`},

		// The limits.
		{"hdu-2516", "5\n1\n0\n", "line 2, case 2: n is 1, outside 2..2147483647"},
		{"atcoder-dp-k", "1 4\n5\n", "line 2, case 1: a is 5, outside 1..4"},
		{"atcoder-dp-k", "2 4\n3 2\n", "line 2, case 1: a is not in rising order"},
		{"atcoder-dp-k", "2 4\n2 2\n", "line 2, case 1: a holds a number twice"},
		{"uva-10404", "9 1 2\n", "line 1, case 1: s must hold a 1"},
		{"hdu-1536", "1 2\n1\n1 10001\n0\n", "line 3, case 1: h is 10001, outside 0..10000"},
		{"uva-10561", "1\n..\n", "line 2, case 1: the length of row is 2, outside 3..200"},
		{"cses-1730", "0\n", "the number of cases is 0, outside 1..200000"},
		{"cf-1382b", "2\n" + halfOfTotal + halfOfTotal, "n sums to 100002 over all cases"},

		// The twists.
		{"uva-10561", "1\n.XXX\n", "line 2, case 1: the row has three marks together already"},
		{"cf-277c", "2 2 1\n0 0 0 2\n", "line 2, case 1: the 1st cut must have a length"},
	} {
		_, err := mustFind(t, c.problem).Validate([]byte(c.input))
		if fault.KindOf(err) != fault.Rejected || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s on %.40q: got %v, want %s", c.problem, c.input, err, c.want)
		}
	}
}

func TestARejectionKeepsItsLine(t *testing.T) {
	_, err := mustFind(t, "cses-1730").Validate([]byte("1\n10^18\n"))
	if fault.KindOf(err) != fault.Rejected || fault.PlaceOf(err).Line != 2 {
		t.Errorf("got %v, placed at %v", err, fault.PlaceOf(err))
	}
}
