package pattern

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/pattern/code"
)

// Automatic is a finite automaton that reads the greedy digits of a state's numbers together, the most
// significant first, and gives its entry. A letter is Σ digit[i]·Base^i.
type Automatic struct {
	Numeration *numeral.System `json:"numeration"`
	Base       int             `json:"base"`
	Tracks     int             `json:"tracks"`
	*automaton.Table
	// Openings, if it is not nil, reads a heap that stands alone.
	Openings *automaton.Table `json:"openings,omitempty"`
	// Domain, if it is not nil, gives 1 for the states of Tracks numbers that are covered.
	Domain *automaton.Table `json:"domain,omitempty"`
	// InRow says that the numbers are heaps of one row, even if there is only one.
	InRow bool `json:"-"`
	// Text is the rule in words.
	Text string `json:"words"`
}

// Kind returns "automaton".
func (Automatic) Kind() string { return "automaton" }

// At costs a step for each digit, once the numbers are written in them.
func (r Automatic) At(work *budget.Work, state nat.Tuple) (nat.Nat, error) {
	table := r.reading(len(state))
	if table == nil {
		return nat.Zero, ErrNotCovered
	}
	word, err := r.Numeration.Word(work, state)
	if err == nil && r.Domain != nil && len(state) == r.Tracks && r.Domain.Run(word) == 0 {
		err = ErrNotCovered
	}
	return nat.FromInt(int(table.Run(word))), err
}

func (r Automatic) reading(numbers int) *automaton.Table {
	switch numbers {
	case r.Tracks:
		return r.Table
	case 1:
		return r.Openings
	}
	return nil
}

// Words are those that were found for it.
func (r Automatic) Words(claim.Subject) string { return r.Text }

// Code walks the table. Outside a row it covers the heaps that stand alone.
func (r Automatic) Code(program *code.Program, domain Domain) (Code, error) {
	const mostCells = 20_000 // within the judges' usual limit on source
	table := r.Table
	if !r.InRow {
		table = r.reading(1)
	}
	if table == nil || len(table.Next)*len(table.Next[0]) > mostCells {
		return Code{}, ErrNoCode
	}
	weights := r.Numeration.WeightsUpTo(nat.Max(domain.Largest, nat.One))
	slices.Reverse(weights)
	weightsName := code.Table(program, "weights", "The weights of the digits, the largest first.", weights)
	next := code.Table(program, "transitions",
		fmt.Sprintf("The state after each letter, at state * %d + letter.", len(table.Next[0])),
		slices.Concat(table.Next...))
	output := code.Table(program, "outputs",
		"For each state, 0 if the player to move loses, and else the nim value or 1.", table.Output)
	function := program.Unique("runAutomaton")
	if !r.InRow {
		program.Define(fmt.Sprintf(heapAutomaton, function, weightsName, next, output, r.Base))
		return byEntry(calling(function)), nil
	}
	program.Define(fmt.Sprintf(rowAutomaton, function, weightsName, next, output, r.Base, len(table.Next[0])))
	return byEntry(calling(function)).onLists(), nil
}

const heapAutomaton = `
// The automaton reads the heap's greedy digits.
func %[1]s(heap int) int {
	state := 0
	for _, weight := range %[2]s {
		state = %[3]s[state*%[5]d+heap/weight]
		heap = heap %% weight
	}
	return %[4]s[state]
}`

const rowAutomaton = `
// The automaton reads the greedy digits of all the heaps together.
func %[1]s(heaps []int) int {
	var rest []int
	for _, heap := range heaps {
		push(rest, heap)
	}
	state := 0
	for _, weight := range %[2]s {
		letter := 0
		place := 1
		for i := 0; i < len(rest); i++ {
			letter += rest[i] / weight * place
			rest[i] = rest[i] %% weight
			place *= %[5]d
		}
		state = %[3]s[state*%[6]d+letter]
	}
	return %[4]s[state]
}`
