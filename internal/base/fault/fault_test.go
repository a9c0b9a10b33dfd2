package fault

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"slices"
	"strconv"
	"testing"

	"example.com/takeaway/internal/base/nat"
)

func TestWrappingKeepsTheData(t *testing.T) {
	inner := At(Place{File: "rules.star", Line: 2}, Undecided.Advisef(RaiseMemory, "no room: %w", io.EOF))
	for name, c := range map[string]struct {
		err    error
		kind   Kind
		remedy Remedy
	}{
		"as it is":       {inner, Undecided, RaiseMemory},
		"in words":       {fmt.Errorf("in the 1st part: %w", inner), Undecided, RaiseMemory},
		"in a place":     {AtLine(9, inner), Undecided, RaiseMemory},
		"another kind":   {Invalid.Errorf("%w", inner), Invalid, RaiseMemory},
		"another remedy": {TooLarge.Advisef(NarrowRange, "%w", inner), TooLarge, NarrowRange},
	} {
		if KindOf(c.err) != c.kind || RemedyOf(c.err) != c.remedy {
			t.Errorf("%s: got %q and %q", name, KindOf(c.err), RemedyOf(c.err))
		}
		if PlaceOf(c.err) != (Place{File: "rules.star", Line: 2}) {
			t.Errorf("%s: the place is %v", name, PlaceOf(c.err))
		}
		if !errors.Is(c.err, c.kind) || !errors.Is(c.err, io.EOF) || errors.Is(c.err, Rejected) {
			t.Errorf("%s: errors.Is is wrong about %v", name, c.err)
		}
	}
}

func TestAnUnclassifiedErrorIsTheSystems(t *testing.T) {
	if KindOf(io.EOF) != System || RemedyOf(io.EOF) != "" || PlaceOf(io.EOF) != (Place{}) {
		t.Errorf("got %q, %q and %v", KindOf(io.EOF), RemedyOf(io.EOF), PlaceOf(io.EOF))
	}
}

func TestPlacesAreWritten(t *testing.T) {
	for want, place := range map[string]Place{
		"a.star: bad":           {File: "a.star"},
		"a.star: line 2: bad":   {File: "a.star", Line: 2},
		"a.star:2:5: bad":       {File: "a.star", Line: 2, Column: 5},
		"line 2: bad":           {Line: 2},
		"line 2, column 5: bad": {Line: 2, Column: 5},
		"line 2, case 7: bad":   {Line: 2, Case: 7},
	} {
		got := At(place, Invalid.Errorf("bad")).Error()
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyAWordingGivesTheRemedy(t *testing.T) {
	wording, err := Wording{RaiseReach: "look further"}, NoPeriod(99)
	const cause = "no period is proven by heaps 0 to 99"
	if err.Error() != cause || wording.Message(err) != cause+": look further" || (Wording{}).Message(err) != cause {
		t.Errorf("got %q and %q", err, wording.Message(err))
	}
}

func TestCausesAreData(t *testing.T) {
	noPeriod, _ := errors.AsType[NoPeriodError](NoPeriod(99))
	misspelt, _ := errors.AsType[MisspeltError](Misspelt("game", "nmi", "nim"))
	if noPeriod.LastHeap != 99 || misspelt != (MisspeltError{What: "game", Given: "nmi", Nearest: "nim"}) {
		t.Errorf("got %+v and %+v", noPeriod, misspelt)
	}
	for spelling, want := range map[string]Kind{"x": Invalid, "-1": Invalid, "10^99999999": TooLarge} {
		_, err := nat.Parse(spelling)
		got := KindOf(BadNumberIn("the heap", err))
		if got != want {
			t.Errorf("%s is of the kind %q, want %q", spelling, got, want)
		}
	}
}

// A remedy that Remedies left out would escape the test of every Wording.
func TestRemediesListsEachThatIsDeclared(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "remedy.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var declared []Remedy
	for node := range ast.Preorder(file) {
		constant, ok := node.(*ast.ValueSpec)
		if ok {
			text, _ := strconv.Unquote(constant.Values[0].(*ast.BasicLit).Value)
			declared = append(declared, Remedy(text))
		}
	}
	if !slices.Equal(Remedies(), declared) {
		t.Errorf("%q are listed, and %q declared", Remedies(), declared)
	}
}
