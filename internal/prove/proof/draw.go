package proof

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
)

// digitsOf writes a letter as the digit on each track.
func (p *Proof) digitsOf(letter int, gap string) string {
	digits := make([]string, p.Rules.Tracks)
	for track := range digits {
		digits[track] = fmt.Sprint(letter / p.System.Letters(track) % p.System.Base)
	}
	return strings.Join(digits, gap)
}

// greedyPart returns the automaton with the output −1 for words that are not greedy, and the state that they lead to.
func (p *Proof) greedyPart(work *budget.Work) (a *automaton.Automaton, invalid int32, err error) {
	meter := &automaton.Meter{Work: work, Steps: automaton.Unbounded}
	err = meter.Run(func() {
		greedy := logic.NewSolver(p.System, meter).Greedy(p.Rules.Tracks)
		next := func(pair [2]int32, letter int) [2]int32 {
			return [2]int32{p.Automaton.Row(pair[0])[letter], greedy.Row(pair[1])[letter]}
		}
		output := func(pair [2]int32) int32 { return (p.Automaton.Output[pair[0]]+1)*greedy.Output[pair[1]] - 1 }
		a = automaton.Minimize(meter, automaton.Explore(meter, p.Automaton.Letters, [2]int32{}, next, output))
		invalid = a.Sink(-1)
	})
	return a, invalid, err
}

// Dot draws the automaton for Graphviz, with the states of the proof file. A losing state has two rings.
// The state from which every position wins is left out, since most arrows lead to it.
func (p *Proof) Dot() string {
	var out strings.Builder
	a, hidden := p.Automaton, int32(-1)
	label := fmt.Sprintf("Digits in %s, the most significant first. ", p.System.Name)
	if p.Of == claim.Values {
		label += "A state is labelled with its nim value."
	} else {
		label += "The player to move loses at two rings, and wins elsewhere or where there is no arrow."
		hidden = a.Sink(1)
	}
	fmt.Fprintf(&out, "digraph proof {\n  rankdir=LR;\n  label=%q;\n  start [shape=point];\n  start -> 0;\n", label)
	for state := range int32(a.States()) {
		if state == hidden && state != 0 {
			continue
		}
		shape, name := "circle", state
		if a.Output[state] == 0 {
			shape = "doublecircle"
		}
		if p.Of == claim.Values {
			name = a.Output[state]
		}
		fmt.Fprintf(&out, "  %d [shape=%s, label=\"%d\"];\n", state, shape, name)
		letters := map[int32][]string{}
		for letter, next := range a.Row(state) {
			letters[next] = append(letters[next], p.digitsOf(letter, ","))
		}
		for _, next := range slices.Compact(slices.Sorted(slices.Values(a.Row(state)))) {
			if next != hidden {
				fmt.Fprintf(&out, "  %d -> %d [label=%q];\n", state, next, strings.Join(letters[next], " | "))
			}
		}
	}
	return out.String() + "}\n"
}

// Walnut writes the automaton as a word automaton of that prover,
// which has no transitions on digits that are not greedy.
func (p *Proof) Walnut(work *budget.Work) (string, error) {
	var out strings.Builder
	name := fmt.Sprint(p.System.Base)
	switch a, b, isOstrowski := p.System.Fraction(); {
	case p.System.IsPositional():
	case isOstrowski && a == 1 && b == 1:
		name = "fib"
	case isOstrowski && a == b:
		name = map[bool]string{true: "pell", false: fmt.Sprint("ost", a)}[a == 2]
		fmt.Fprintf(&out, "# First define the numeration: ost %s [0] [%d];\n", name, a)
	case isOstrowski:
		name = fmt.Sprintf("ost%dx%d", a, b)
		fmt.Fprintf(&out, "# First define the numeration: ost %s [0] [%d %d];\n", name, a, b)
	default:
		return "", fault.Undecided.Errorf("the proof is in a numeration that Walnut cannot define")
	}
	a, invalid, err := p.greedyPart(work)
	if err != nil {
		return "", err
	}
	number := func(state int32) int32 {
		if invalid >= 0 && state > invalid {
			return state - 1
		}
		return state
	}
	fmt.Fprintln(&out, strings.Join(slices.Repeat([]string{"msd_" + name}, p.Rules.Tracks), " "))
	for state := range int32(a.States()) {
		if state == invalid {
			continue
		}
		fmt.Fprintf(&out, "\n%d %d\n", number(state), max(0, a.Output[state]))
		for letter, next := range a.Row(state) {
			if next != invalid {
				fmt.Fprintf(&out, "%s -> %d\n", p.digitsOf(letter, " "), number(next))
			}
		}
	}
	return out.String(), nil
}
