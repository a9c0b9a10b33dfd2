// Package automaton has finite automata that read several numbers together, a digit of each at a time.
package automaton

import "slices"

// Automaton is deterministic and complete, and starts in state 0. It never changes.
// One whose outputs are 0 and 1 stands for the set of words that lead to 1.
type Automaton struct {
	Letters int
	Next    []int32 // at state·Letters + letter
	Output  []int32
}

// Constant returns the automaton that gives one output for every word.
func Constant(letters int, output int32) *Automaton {
	return &Automaton{letters, make([]int32, letters), []int32{output}}
}

// States returns how many there are.
func (a *Automaton) States() int { return len(a.Output) }

// Row returns the state after each letter.
func (a *Automaton) Row(state int32) []int32 {
	return a.Next[int(state)*a.Letters:][:a.Letters]
}

// After returns the state to which a word leads from another.
func (a *Automaton) After(state int32, word []int32) int32 {
	for _, letter := range word {
		state = a.Next[int(state)*a.Letters+int(letter)]
	}
	return state
}

// Run returns the output for a word.
func (a *Automaton) Run(word []int32) int32 { return a.Output[a.After(0, word)] }

// Equal reports whether two minimal automata give the same outputs.
func (a *Automaton) Equal(b *Automaton) bool {
	return slices.Equal(a.Output, b.Output) && slices.Equal(a.Next, b.Next)
}

// Where returns the set of the words that have an output. It may not be minimal.
func (a *Automaton) Where(output int32) *Automaton {
	outputs := make([]int32, a.States())
	for state, own := range a.Output {
		if own == output {
			outputs[state] = 1
		}
	}
	return &Automaton{a.Letters, a.Next, outputs}
}

// Sink returns a state with that output which no letter leaves, or −1. A minimal automaton has at most one.
func (a *Automaton) Sink(output int32) int32 {
	for i, own := range a.Output {
		state := int32(i)
		if own == output && !slices.ContainsFunc(a.Row(state), func(next int32) bool { return next != state }) {
			return state
		}
	}
	return -1
}

// Shortest returns a shortest word of a set, if it has any.
func (a *Automaton) Shortest() (word []int32, found bool) {
	type arrival struct{ from, letter int32 }
	arrivals := map[int32]arrival{0: {}}
	for waiting := []int32{0}; len(waiting) > 0; waiting = waiting[1:] {
		state := waiting[0]
		if a.Output[state] == 1 {
			for ; state != 0; state = arrivals[state].from {
				word = append(word, arrivals[state].letter)
			}
			slices.Reverse(word)
			return word, true
		}
		for letter, next := range a.Row(state) {
			if _, seen := arrivals[next]; !seen {
				arrivals[next] = arrival{state, int32(letter)}
				waiting = append(waiting, next)
			}
		}
	}
	return nil, false
}

// Explore returns the automaton whose states are all that can be reached from a start. It may not be minimal.
func Explore[S comparable](
	m *Meter, letters int, start S, next func(state S, letter int) S, output func(S) int32,
) *Automaton {
	const stepsPerCell = 60
	a := &Automaton{Letters: letters}
	states, numbers := []S{start}, map[S]int32{start: 0}
	for i := 0; i < len(states); i++ {
		m.Grow(len(states), len(a.Next)+stepsPerCell*len(states), stepsPerCell*letters)
		a.Output = append(a.Output, output(states[i]))
		for letter := range letters {
			target := next(states[i], letter)
			number, seen := numbers[target]
			if !seen {
				number = int32(len(states))
				numbers[target], states = number, append(states, target)
			}
			a.Next = append(a.Next, number)
		}
	}
	return a
}

// View is an automaton that is read through another alphabet.
type View struct {
	*Automaton
	// Own has the automaton's own letter for each.
	Own []int32
}

// Plain returns a view through the automaton's own alphabet.
func (a *Automaton) Plain() View {
	own := make([]int32, a.Letters)
	for letter := range own {
		own[letter] = int32(letter)
	}
	return View{a, own}
}

// Expand returns the view as an automaton. It may not be minimal.
func (v View) Expand(m *Meter) *Automaton {
	cells := v.States() * len(v.Own)
	m.Grow(v.States(), cells, cells)
	next := make([]int32, 0, cells)
	for state := range int32(v.States()) {
		row := v.Row(state)
		for _, letter := range v.Own {
			next = append(next, row[letter])
		}
	}
	return &Automaton{len(v.Own), next, v.Output}
}
