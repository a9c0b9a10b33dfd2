package report

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

type question func(*Listing, *budget.Work) error

var (
	values question = (*Listing).Values
	losing question = func(l *Listing, work *budget.Work) error { return l.Losing(work, false) }
)

func newListing(out io.Writer, g game.Game, from, to int, format string) *Listing {
	heaps := solve.Range{From: nat.FromInt(from), To: nat.FromInt(to)}
	return &Listing{Out: bufio.NewWriter(out), Solver: new(solve.Solver), Game: g, Range: heaps, Format: format}
}

func list(t *testing.T, ask question, g game.Game, from, to int, format string) (string, error) {
	var out strings.Builder
	l := newListing(&out, g, from, to, format)
	err := ask(l, testkit.Work(t))
	testkit.Check(t, l.Out.Flush())
	return out.String(), err
}

func TestListingsInEachFormat(t *testing.T) {
	for _, c := range []struct {
		ask          question
		game, format string
		from, to     int
		want         string
	}{
		{values, "take:1-3", "text", 9999, 10000, lines("heap   value", "9999   3", "10000  0", "(proven)")},
		{values, "take:1-3", "csv", 3, 4, lines("heap,value", "3,3", "4,0")},
		{values, "take:1-3", "bfile", 3, 4, lines("3 3", "4 0")},
		{values, "grundy", "json", 3, 4, lines(
			`{"game":"grundy","from":"3","to":"4","values":["1","0"],"basis":"computed"}`)},
		{values, "wythoff", "text", 4, 5, lines("   |  4  5", " 4 |  7  6", " 5 |  6  8", "(computed)")},
		{values, "wythoff", "csv", 4, 5, lines("heap,4,5", "4,7,6", "5,6,8")},
		{values, "wythoff", "json", 4, 5, lines(
			`{"game":"wythoff","from":"4","to":"5","values":[["7","6"],["6","8"]],"basis":"computed"}`)},
		{losing, "take:1-3", "text", 1, 8, lines("4", "8")},
		{losing, "wythoff", "text", 1, 5, lines("1 2", "3 5")},
		{losing, "take:1-3", "json", 1, 8, lines(
			`{"game":"take:1-3","from":"1","to":"8","misere":false,"losing":["4","8"],"basis":"proven"}`)},
		{losing, "wythoff", "json", 1, 2, lines(
			`{"game":"wythoff","from":"1","to":"2","misere":false,"losing":[["1","2"]],"basis":"proven"}`)},
		{losing, "nim", "json", 1, 8, lines(
			`{"game":"nim","from":"1","to":"8","misere":false,"losing":[],"basis":"proven"}`)},
	} {
		got, err := list(t, c.ask, gameOf(t, c.game), c.from, c.to, c.format)
		testkit.Check(t, err)
		checkText(t, got, c.want)
	}
}

// failingAtTwo has no moves until its rules fail, and a name that JSON must escape.
var failingAtTwo = game.FromOptions(`"own"`, game.Limited, 0, failAtTwo)

func failAtTwo(_ *budget.Work, s game.State) ([][]game.State, error) {
	if s[0].Is(2) {
		return nil, fault.Invalid.Errorf("bad")
	}
	return nil, nil
}

func TestAListThatFailsMidwayClaimsNoBasis(t *testing.T) {
	for format, want := range map[string]string{
		"text": lines("heap  value", "1     0"),
		"json": lines(`{"game":"\"own\"","from":"1","to":"5","values":["0"],"error":{"kind":"input","message":"bad"}}`),
	} {
		got, err := list(t, values, failingAtTwo, 1, 5, format)
		checkText(t, got, want)
		_, isReported := errors.AsType[Reported](err)
		if !errors.Is(err, fault.Invalid) || isReported != (format == "json") {
			t.Errorf("%s: got %#v", format, err)
		}
	}
}

func TestAListThatFailsAtOnceWritesNothing(t *testing.T) {
	for _, format := range Formats {
		got, err := list(t, values, failingAtTwo, 2, 5, format)
		_, isReported := errors.AsType[Reported](err)
		if got != "" || err == nil || isReported {
			t.Errorf("%s: got %q, %#v", format, got, err)
		}
	}
	got, err := list(t, values, gameOf(t, "wythoff"), 0, 5, "bfile")
	if got != "" || !errors.Is(err, fault.Invalid) {
		t.Errorf("a table as a b-file: got %q, %v", got, err)
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestAListStopsWhenItCannotBeWritten(t *testing.T) {
	for _, ask := range []question{values, losing} {
		l := newListing(closedPipe{}, gameOf(t, "take:1"), 0, 1e6, "csv")
		testkit.Check(t, ask(l, testkit.Work(t)))
		if !errors.Is(l.Out.Flush(), io.ErrClosedPipe) || l.rows > l.Out.Size() {
			t.Errorf("it made %d rows", l.rows)
		}
	}
}
