package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern/code"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/programs"
)

// exam is one program that holds every rule, with its input and what it must print.
// A question is a rule's number and a state. The answer is 1 if the state wins and 0 if
// not, and then its entry and the winners of its starts, if the code gives those.
type exam struct {
	program   code.Program
	rules     int
	input     []byte
	questions []string // in words, for a failure
	answers   []string
}

// add puts the code of a rule into the program, and asks it about each state.
func (e *exam) add(t *testing.T, c ruleCase, written Rule, inputs string) {
	t.Helper()
	compiled, err := written.Code(&e.program, c.domain)
	if err != nil {
		t.Fatalf("%v: %v", c, err)
	}
	e.program.Define(fmt.Sprintf("func ask%d(heaps []int) {\n%s\n%s}", e.rules, inputs, answering(compiled)))
	states := c.largeStates()
	for _, state := range c.smallStates() {
		states = append(states, tuple(state...))
	}
	name := fmt.Sprintf("%T%+[1]v", written)
	for _, state := range states {
		heaps := strings.Trim(fmt.Sprint([]nat.Nat(state)), "[]")
		e.input = fmt.Appendln(e.input, e.rules, len(state), heaps)
		e.questions = append(e.questions, name+" at "+heaps)
		e.answers = append(e.answers, answerOf(t, c.rule, compiled, state))
	}
	e.rules++
}

// answering returns the statements that answer for the list heaps.
func answering(c Code) (statements string) {
	argument := "heaps"
	if !c.ReadsList {
		argument, statements = "heap", "heap := heaps[0]\n"
	}
	statements += c.Setup + "if " + c.Wins(argument) + " {\nsayNumber(1)\n} else {\nsayNumber(0)\n}\n"
	if c.Entry != nil {
		statements += "say(\" \")\nsayNumber(" + c.Entry(argument) + ")\n"
	}
	if c.Starts != nil {
		statements += "say(\" \")\nsayList(" + c.Starts(argument) + ")\n"
	}
	return statements
}

// answerOf returns what those statements must print, by At.
func answerOf(t *testing.T, rule Rule, c Code, state nat.Tuple) string {
	t.Helper()
	entry := mustAt(t, rule, state)
	answer := entryOf(entry.IsZero()).String()
	if c.Entry != nil {
		answer += " " + entry.String()
	}
	if c.Starts != nil {
		for start := range state {
			answer += " " + mustAt(t, rule, slices.Concat(state[start:], state[:start])).String()
		}
	}
	return answer
}

func newExam(t *testing.T) *exam {
	t.Helper()
	e := &exam{}
	e.program.Define("func identity(n int) int {\nreturn n\n}")
	for _, c := range ruleCases() {
		e.add(t, c, c.rule, "")
		if c.open != nil {
			e.add(t, c, c.open, c.inputs)
		}
	}
	var choices strings.Builder
	for rule := range e.rules {
		fmt.Fprintf(&choices, "if rule == %d {\nask%[1]d(heaps)\n}\n", rule)
	}
	e.program.Define(`
func run() {
	for more() {
		rule := readNumber()
		heaps := readList(readNumber())
		` + choices.String() + `
		say("\n")
	}
}`)
	return e
}

func TestCodeAgreesWithAt(t *testing.T) {
	t.Parallel()
	e := newExam(t)
	for _, language := range programs.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			source, err := e.program.Source(language)
			if err != nil {
				t.Fatal(err)
			}
			output := programs.Build(t, language, source)[0].Output(t, e.input)
			answers := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(output), "\r", "")), "\n")
			if len(answers) != len(e.answers) {
				t.Fatalf("%d answers to %d questions", len(answers), len(e.answers))
			}
			for i, want := range e.answers {
				if answers[i] != want {
					t.Fatalf("%s: the code gives %q, and At %q", e.questions[i], answers[i], want)
				}
			}
		})
	}
}

func TestCodeIsRefusedWhereItCouldBeWrong(t *testing.T) {
	const most = code.Largest
	tooLarge := fixed(most + 1)
	shortTable := Table{[]uint32{0, 1, 2}}
	for why, c := range map[string]struct {
		rule    Rule
		largest uint64
	}{
		"the saltus overflows":     {Periodic{Cycle: []uint32{0}, Saltus: 2}, most},
		"the table is too short":   {shortTable, 3},
		"the list is too short":    {LosingList{Last: nat.New(9)}, 10},
		"the quantity has no code": {LosesAt{Rule: shortTable}, 3},
		"the heap has no code":     {Openings{shortTable}, 3},
		"a range is too wide":      {Blocks{fixed(1), tooLarge}, 9},
		"an input is too wide":     {Blocks{fixed(1), input("k", most+1)}, 9},
		"the second take is large": {TwoTakes{nat.One, tooLarge.Value}, 9},
		"the third take is large":  {OneTwoK{tooLarge}, 9},
		"a listed take is large":   {Subtraction{[]Number{tooLarge}, claim.Outcomes}, 9},
		"too many values":          {Subtraction{[]Number{fixed(2)}, claim.Values}, 10_000_001},
		"too wide for a period":    {Subtraction{[]Number{fixed(21)}, claim.Outcomes}, 10_000_001},
		"too many losing openings": {SmallestTerm{Num: fixed(1_000_000_000), Den: fixed(1)}, most},
		"the multiplier overflows": {SmallestTerm{Num: input("k", most), Den: fixed(2)}, 9},
		"too many terms":           {Recurrence{[]int64{2, -1}, []int64{0, 1}}, 5000},
		"the terms stop rising":    {Recurrence{[]int64{1}, []int64{4}}, 9},
		"the values overflow":      {Halving{[]Branch{{Scale: 3}, {Scale: 3}}, []uint32{1, 1, 1, 1}}, most},
	} {
		_, err := Pattern{Rule: c.rule}.Code(new(code.Program), upTo(c.largest))
		if !errors.Is(err, ErrNoCode) {
			t.Errorf("%s: got %v", why, err)
		}
	}
}

// A program that reads a heap too long for a word keeps only Modulus plus its remainder.
func TestAHeapPlaysAsItsRemainder(t *testing.T) {
	work, withModulus := testkit.Work(t), 0
	for _, c := range ruleCases() {
		compiled, _ := c.rule.Code(new(code.Program), c.domain)
		modulus := compiled.Modulus
		if modulus.IsZero() {
			continue
		}
		withModulus++
		for bits := 64; bits < 100; bits++ {
			heap := nat.One.Lsh(bits).Add(nat.FromInt(bits))
			want, _ := c.rule.At(work, nat.Tuple{heap})
			got := mustAt(t, c.rule, nat.Tuple{heap.Mod(modulus).Add(modulus)})
			if !got.Equal(want) {
				t.Errorf("%v: heap %s has entry %s, and its remainder %s", c, heap, want, got)
			}
		}
	}
	if withModulus == 0 {
		t.Error("no rule has a modulus")
	}
}
