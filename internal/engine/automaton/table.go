package automaton

import (
	"fmt"
	"slices"
)

// Table is an automaton as it is written in JSON.
type Table struct {
	Next   [][]int32 `json:"next"` // by state, and then by letter
	Output []int32   `json:"output"`
}

// Table returns the automaton as one. It is nil for nil.
func (a *Automaton) Table() *Table {
	if a == nil {
		return nil
	}
	return &Table{slices.Collect(slices.Chunk(a.Next, a.Letters)), a.Output}
}

// Run returns the output for a word.
func (t *Table) Run(word []int32) int32 {
	var state int32
	for _, letter := range word {
		state = t.Next[state][letter]
	}
	return t.Output[state]
}

// Automaton returns the automaton of a table from outside, or says what is wrong with that.
func (t *Table) Automaton(letters int, largestOutput int32) (*Automaton, error) {
	if len(t.Next) == 0 || len(t.Next) != len(t.Output) {
		return nil, fmt.Errorf("next has %d states and output has %d", len(t.Next), len(t.Output))
	}
	for state, row := range t.Next {
		switch {
		case len(row) != letters:
			return nil, fmt.Errorf("next[%d] has %d letters, and must have %d", state, len(row), letters)
		case slices.Min(row) < 0 || int(slices.Max(row)) >= len(t.Next):
			return nil, fmt.Errorf("next[%d] leads to a state that does not exist", state)
		case t.Output[state] < 0 || t.Output[state] > largestOutput:
			return nil, fmt.Errorf("output[%d] must be from 0 to %d", state, largestOutput)
		}
	}
	return &Automaton{letters, slices.Concat(t.Next...), t.Output}, nil
}
