package builtin

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

var (
	allSubjects = []claim.Subject{claim.Values, claim.Outcomes, claim.MisereOutcomes}
	normalPlay  = []claim.Subject{claim.Values, claim.Outcomes}
	winnersOnly = []claim.Subject{claim.Outcomes, claim.MisereOutcomes}
)

// gamesByTheorems groups games by the subjects of which they have a theorem.
var gamesByTheorems = []struct {
	subjects []claim.Subject
	names    string
}{
	{allSubjects, "nim ordered euclid take:powers-of-2"},
	{allSubjects, "take:1 take:4 take:1-3 take:3-7 take:2-10^30"},
	{allSubjects, "take:1,4 take:2,6 take:3,10 take:3,10^30 take:1,2,6 take:1,2,7 take:1,2,3*10^30"},
	{normalPlay, "lasker staircase"},
	{winnersOnly, "ring wythoff moore:1 moore:2 moore:3 moore:10^30"},
	{winnersOnly, "fibonacci times:1 times:3/2 times:5/2 times:3 times:22/7 times:10^30"},
	{nil, "take:2,4,7 take:1,3,5,10^30 take:squares grundy kayles dawson-chess dawson-kayles officers"},
}

func theoremsByGame() map[string][]claim.Subject {
	theorems := map[string][]claim.Subject{}
	for _, group := range gamesByTheorems {
		for name := range strings.FieldsSeq(group.names) {
			theorems[name] = group.subjects
		}
	}
	return theorems
}

func gameOf(t *testing.T, name string) game.Game {
	t.Helper()
	g, err := Parse(name)
	testkit.Check(t, err)
	return g
}

// smallStates yields the states of a game that the oracle can search in a moment.
func smallStates(g game.Game) iter.Seq[game.State] {
	// By the number of numbers in a state, the largest of them.
	largest := map[int]int{1: 40}
	form := g.Form()
	switch {
	case g == Lasker:
		largest = map[int]int{1: 10}
	case form.Shape == game.Limited:
		largest = map[int]int{1: 24, 2: 14}
	case form.Heaps == 2:
		largest = map[int]int{2: 16}
	case form.Shape == game.Row:
		largest = map[int]int{1: 6, 2: 5, 3: 3, 4: 2}
	}
	return func(yield func(game.State) bool) {
		for length, most := range largest {
			for state := range testkit.Tuples(length, most) {
				if !yield(state) {
					return
				}
			}
		}
	}
}

// checkPattern requires a pattern to cover every small state, and to be right about any sum that it covers.
func checkPattern(t *testing.T, g game.Game, theorem pattern.Pattern, plain *oracle.Oracle) {
	t.Helper()
	check := func(states ...game.State) {
		p := game.Position{{Game: g, States: states}}
		got, err := theorem.At(testkit.Work(t), states...)
		if len(states) > 1 && theorem.Of != claim.Values && errors.Is(err, pattern.ErrNotCovered) {
			return
		}
		want := plain.Entry(p, theorem.Of)
		if err != nil || got.Clamp() != want {
			t.Fatalf("%v: got %v, %v; want %d. The theorem: %s", p, got, err, want, theorem.Words())
		}
	}
	for state := range smallStates(g) {
		check(state)
	}
	for heaps := range testkit.Tuples(3, 3) {
		if g.Form().Shape == game.Row {
			check(heaps[:2], heaps[1:])
		} else {
			check(game.NewPart(g, heaps...).States...)
		}
	}
}

func theoremOf(g game.Game, of claim.Subject) (pattern.Pattern, bool) {
	theorist, hasTheory := g.(game.Theorist)
	if !hasTheory {
		return pattern.Pattern{}, false
	}
	return theorist.Theorem(of)
}

func TestTheoremsAgreeWithTheOracle(t *testing.T) {
	for name, subjects := range theoremsByGame() {
		t.Run(name, func(t *testing.T) {
			g, plain := gameOf(t, name), oracle.New()
			var stated []claim.Subject
			for _, of := range allSubjects {
				theorem, found := theoremOf(g, of)
				if !found {
					continue
				}
				stated = append(stated, of)
				if theorem.Of != of || theorem.Basis != claim.Proven {
					t.Errorf("asked for subject %d, and got %+v", int(of), theorem)
				}
				checkPattern(t, g, theorem, plain)
			}
			if !slices.Equal(stated, subjects) {
				t.Errorf("it has theorems of %v, want %v", stated, subjects)
			}
		})
	}
}

func TestEveryListedGameIsTried(t *testing.T) {
	for _, entry := range List() {
		name := strings.Fields(entry.Example)[0]
		_, tried := theoremsByGame()[name]
		if entry.parse != nil && !tried {
			t.Errorf("%s is missing from gamesByTheorems", name)
		}
	}
}

// With constants for its inputs, a family's theorem must be that of the game so named.
func TestFamiliesAgreeWithTheOracle(t *testing.T) {
	choices := []map[string]int{{"a": 1, "b": 2}, {"a": 2, "b": 4}, {"a": 3, "b": 3}, {"a": 4, "b": 9}}
	for _, template := range []string{
		"take:{a}", "take:1-{a}", "take:{a}-{b}", "take:1,2,{a}", "take:1,2,{b}", "take:{a},{b}", "take:2,{b},{a},7",
		"TAKE:1..{b}", "times:{a}", "times:{b}/{a}", "times:{b}/2", "moore:{a}",
	} {
		for _, inputs := range choices {
			name := template
			family := ParseFamily(template, func(input string) pattern.Number {
				value := nat.FromInt(inputs[input])
				name = strings.ReplaceAll(name, "{"+input+"}", value.String())
				return pattern.Fixed(value)
			})
			if family == nil {
				t.Fatalf("%s is no family", template)
			}
			g, plain := gameOf(t, name), oracle.New()
			for _, of := range allSubjects {
				theorem, found := family.Theorem(of)
				if found {
					testkit.Check(t, theorem.Basis.Check())
					checkPattern(t, g, theorem, plain)
				} else if of != claim.Values {
					t.Errorf("%s does not say who wins", template)
				}
			}
		}
	}
}

func input(name string) pattern.Number {
	return pattern.Number{Value: nat.New(9), Input: name, List: name == "list"}
}

func TestSomeTemplatesHaveNoTheorem(t *testing.T) {
	for _, template := range []string{
		"nim", "chess:{k}", "take:1,3-{k}", "take:{k},x", "take:1-{list}",
		"times:{list}", "times:{k}/x", "moore:{list}",
	} {
		family := ParseFamily(template, input)
		if family != nil {
			t.Errorf("%s is a family", template)
		}
	}
}

// An input's Value is only its bound, and must not be taken for the number itself.
func TestAFamilyCoversNoStateUntilItsInputIsKnown(t *testing.T) {
	for _, template := range []string{
		"take:1-{k}", "take:1,2,{k}", "take:3,{k}", "take:{list}", "take:1,2,{list}", "times:{k}", "moore:{k}",
	} {
		theorem, found := ParseFamily(template, input).Theorem(claim.Outcomes)
		if !found {
			t.Fatalf("%s has no theorem", template)
		}
		entry, err := theorem.At(testkit.Work(t), testkit.Tuple(12))
		if !errors.Is(err, pattern.ErrNotCovered) {
			t.Errorf("%s: got %v, %v", template, entry, err)
		}
	}
}
