package automaton

import "slices"

// Completions goes through the words of a set whose letters, by what is kept of them, spell a given word.
//
// One pass forward finds the states that each prefix can reach, and one pass back drops those
// that cannot accept. So the walk that follows never meets a dead end.
type Completions struct {
	set     *Automaton
	given   []int32
	sources [][]int32 // the letters of which each is kept, the last first
	alive   [][]int32

	word, states []int32
	tried        []int // how many letters, at each place
	at           int
}

// Complete returns the completions of a word.
func Complete(m *Meter, set *Automaton, kept, given []int32) *Completions {
	c := &Completions{set: set, given: given, sources: make([][]int32, slices.Max(kept)+1)}
	for letter, short := range slices.Backward(kept) {
		c.sources[short] = append(c.sources[short], int32(letter))
	}
	if c.alive = set.alive(m, c.sources, given); len(c.alive[0]) == 0 {
		return &Completions{at: -1}
	}
	c.word, c.states, c.tried = make([]int32, len(given)), make([]int32, len(given)+1), make([]int, len(given))
	return c
}

// Next returns the next word, which is valid until the one after it. Later letters come first.
func (c *Completions) Next() (word []int32, found bool) {
	for c.at >= 0 {
		if c.at == len(c.given) {
			c.at--
			return c.word, true
		}
		letters := c.sources[c.given[c.at]]
		if c.tried[c.at] == len(letters) {
			c.tried[c.at] = 0
			c.at--
			continue
		}
		c.word[c.at] = letters[c.tried[c.at]]
		c.tried[c.at]++
		if next := c.set.Row(c.states[c.at])[c.word[c.at]]; slices.Contains(c.alive[c.at+1], next) {
			c.at++
			c.states[c.at] = next
		}
	}
	return nil, false
}

// alive returns, for each place, the states that lie on a path that accepts.
func (a *Automaton) alive(m *Meter, sources [][]int32, given []int32) [][]int32 {
	const cellsPerPlace = 6
	alive, dead := make([][]int32, len(given)+1), a.Sink(0)
	alive[0] = []int32{0}
	marks, cells := make([]int, a.States()), 0
	for at, short := range given {
		cells += len(alive[at]) + cellsPerPlace
		m.Grow(0, cells/4, 50+8*len(alive[at])*len(sources[short])) // no other table is growing
		for _, state := range alive[at] {
			row := a.Row(state)
			for _, letter := range sources[short] {
				if next := row[letter]; next != dead && marks[next] != at+1 {
					marks[next] = at + 1
					alive[at+1] = append(alive[at+1], next)
				}
			}
		}
	}
	alive[len(given)] = slices.DeleteFunc(alive[len(given)], func(state int32) bool { return a.Output[state] == 0 })
	for at, short := range slices.Backward(given) {
		for _, state := range alive[at+1] {
			marks[state] = -at - 1
		}
		alive[at] = slices.DeleteFunc(alive[at], func(state int32) bool {
			row := a.Row(state)
			return !slices.ContainsFunc(sources[short], func(letter int32) bool { return marks[row[letter]] == -at-1 })
		})
	}
	return alive
}
