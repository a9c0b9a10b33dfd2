package pattern

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/testkit"
)

func mustAt(t *testing.T, rule Rule, state nat.Tuple) nat.Nat {
	entry, err := rule.At(testkit.Work(t), state)
	if err != nil {
		t.Helper()
		t.Fatalf("%T%+[1]v at %v: %v", rule, state, err)
	}
	return entry
}

// ruleTypes returns the name of each type in the package's source that has a method Kind.
func ruleTypes(t *testing.T) (names []string) {
	t.Helper()
	paths, _ := filepath.Glob("*.go") // the pattern is valid
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			method, isFunction := declaration.(*ast.FuncDecl)
			if isFunction && method.Recv != nil && method.Name.Name == "Kind" {
				names = append(names, strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*"))
			}
		}
	}
	if !slices.Contains(names, "Periodic") {
		t.Fatalf("the source was not read: its rules are %v", names)
	}
	return names
}

func TestEveryKindOfRuleIsTested(t *testing.T) {
	tables := map[string][]Rule{}
	for _, c := range ruleCases() {
		tables["ruleCases"] = append(tables["ruleCases"], c.rule)
	}
	for _, c := range wordings {
		tables["wordings"] = append(tables["wordings"], c.rule)
	}
	for _, c := range encodings {
		tables["encodings"] = append(tables["encodings"], c.rule)
	}
	for _, name := range ruleTypes(t) {
		isOfType := func(rule Rule) bool { return reflect.Indirect(reflect.ValueOf(rule)).Type().Name() == name }
		for table, rules := range tables {
			if !slices.ContainsFunc(rules, isOfType) {
				t.Errorf("add a case of %s to %s", name, table)
			}
		}
	}
}

func TestAtAgreesWithAPlainTwin(t *testing.T) {
	t.Parallel()
	for _, c := range ruleCases() {
		for _, state := range c.smallStates() {
			got, want := mustAt(t, c.rule, tuple(state...)), c.twin(state)
			if got.Clamp() != want {
				t.Errorf("%v at %v is %s, want %d", c, state, got, want)
				break
			}
		}
	}
}

// Its code covers only openings, so its case does not reach these states.
func TestSmallestTermInMidGame(t *testing.T) {
	for _, misere := range []bool{false, true} {
		rule, plain := SmallestTerm{fixed(5), fixed(2), misere}, winners(takingTimes(5, 2), misere)
		for _, state := range allLists(2, 40) {
			got, want := mustAt(t, rule, tuple(state...)), plain(state)
			if got.Clamp() != want {
				t.Fatalf("%+v at %v is %s, want %d", rule, state, got, want)
			}
		}
	}
}

func TestWhatARuleDoesNotCover(t *testing.T) {
	shortTable, tooLong := Table{[]uint32{0, 1, 2}}, nat.Tuple{nat.One.Lsh(longestWalk)}
	falling := Halving{[]Branch{{Offset: -1}, {}}, []uint32{0, 0, 0, 0}}
	for why, c := range map[string]struct {
		rule  Rule
		state nat.Tuple
	}{
		"past the table":          {shortTable, tuple(3)},
		"past the list":           {LosingList{Last: nat.New(9)}, tuple(10)},
		"past the quantity":       {LosesAt{Rule: shortTable}, tuple(3)},
		"not an opening":          {Openings{Size()}, tuple(5, 3)},
		"no takes":                {Subtraction{}, tuple(3)},
		"past the last term":      {Recurrence{[]int64{1}, []int64{4}}, tuple(5)},
		"too many terms to walk":  {Recurrence{[]int64{2, -1}, []int64{0, 1}}, tuple(2 * longestWalk)},
		"too long for a root":     {Polynomial{Differences: []int64{0, 1, 2}}, tooLong},
		"too long to halve":       {falling, tooLong},
		"the value would be less": {falling, tuple(4)},
	} {
		_, err := c.rule.At(testkit.Work(t), c.state)
		if !errors.Is(err, ErrNotCovered) {
			t.Errorf("%s: got %v", why, err)
		}
	}
}

func TestStatesOfAnotherShapeAreNotCovered(t *testing.T) {
	for _, c := range ruleCases() {
		if c.shape == aList || c.shape == aRing {
			continue
		}
		for _, state := range []nat.Tuple{{}, tuple(1, 1, 1)} {
			_, err := c.rule.At(testkit.Work(t), state)
			if !errors.Is(err, ErrNotCovered) {
				t.Errorf("%v at %v: got %v", c, state, err)
			}
		}
	}
}

func TestARuleThatWaitsForInputCoversNothing(t *testing.T) {
	for _, c := range ruleCases() {
		if c.open == nil {
			continue
		}
		_, err := c.open.At(testkit.Work(t), tuple(5))
		if !errors.Is(err, ErrNotCovered) {
			t.Errorf("%+v: got %v", c.open, err)
		}
	}
}

func TestSums(t *testing.T) {
	nim := Pattern{Of: claim.Values, Rule: Size()}
	misereNim := Pattern{Of: claim.MisereOutcomes, Rule: Columns{fixed(1), true}, Gathers: true}
	for why, c := range map[string]struct {
		pattern Pattern
		heaps   []int
		want    uint64
		err     error
	}{
		"values XOR":              {nim, []int{3, 4, 5}, 2, nil},
		"an empty sum":            {nim, nil, 0, nil},
		"the winner of one heap":  {nim.Outcomes(), []int{6}, 1, nil},
		"winners do not add":      {nim.Outcomes(), []int{1, 1}, 0, ErrNotCovered},
		"gathered heaps":          {misereNim, []int{1, 1}, 1, nil},
		"one part is not covered": {Pattern{Rule: Table{[]uint32{0, 1}}}, []int{1, 2}, 0, ErrNotCovered},
	} {
		states := slices.Collect(slices.Chunk(tuple(c.heaps...), 1))
		got, err := c.pattern.At(testkit.Work(t), states...)
		if !got.Is(c.want) || !errors.Is(err, c.err) {
			t.Errorf("%s: got %s, %v", why, got, err)
		}
	}
}
