package automaton

import "slices"

// Project returns the minimal automaton of the words that a set has,
// once each letter is replaced by what is kept of it.
// Letter 0 must keep 0. Leading zeros are dropped, since what is forgotten may be longer than what is kept.
//
// It is the subset construction, which starts from all the states that such zeros lead to.
func Project(m *Meter, a *Automaton, kept []int32, letters int) *Automaton {
	targets := a.targets(kept, letters)
	sets := &subsets{marks: make([]int, a.States()), byHash: map[uint64][]int32{}}
	sets.begin()
	sets.add([]int32{0})
	for i := 0; i < len(sets.draft); i++ {
		sets.add(targets.of(int(sets.draft[i]) * letters))
	}
	sets.finish()
	projection := &Automaton{Letters: letters}
	for i := 0; i < len(sets.all); i++ {
		members := sets.all[i]
		m.Grow(len(sets.all), len(projection.Next)+sets.cells, letters*(25+8*len(members)))
		var output int32
		for _, state := range members {
			output |= a.Output[state]
		}
		projection.Output = append(projection.Output, output)
		for letter := range letters {
			sets.begin()
			for _, state := range members {
				sets.add(targets.of(int(state)*letters + letter))
			}
			projection.Next = append(projection.Next, sets.finish())
		}
	}
	return Minimize(m, projection)
}

// lists is many short lists, end to end.
type lists struct{ starts, items []int32 }

func (l *lists) of(i int) []int32 { return l.items[l.starts[i]:l.starts[i+1]] }

// targets returns, for each state and kept letter, the states that may follow and can still accept.
func (a *Automaton) targets(kept []int32, letters int) *lists {
	sources := make([][]int32, letters)
	for letter, short := range kept {
		sources[short] = append(sources[short], int32(letter))
	}
	dead, targets := a.Sink(0), &lists{starts: make([]int32, 1, a.States()*letters+1)}
	for state := range int32(a.States()) {
		row := a.Row(state)
		for _, source := range sources {
			from := len(targets.items)
			for _, letter := range source {
				if next := row[letter]; next != dead && !slices.Contains(targets.items[from:], next) {
					targets.items = append(targets.items, next)
				}
			}
			targets.starts = append(targets.starts, int32(len(targets.items)))
		}
	}
	return targets
}

// subsets numbers sets of states. A set's hash is a sum, and marks tell its members, so none is ever sorted.
type subsets struct {
	all    [][]int32
	byHash map[uint64][]int32
	cells  int

	draft []int32
	hash  uint64
	marks []int // a state is in the draft if its mark is the turn
	turn  int
}

func (s *subsets) begin() {
	s.draft, s.hash = s.draft[:0], 0
	s.turn++
}

func (s *subsets) add(states []int32) {
	for _, state := range states {
		if s.marks[state] != s.turn {
			s.marks[state] = s.turn
			s.draft = append(s.draft, state)
			s.hash += mix(uint64(state))
		}
	}
}

func (s *subsets) finish() int32 {
	const cellsPerSet = 20
	isOutside := func(state int32) bool { return s.marks[state] != s.turn }
	for _, number := range s.byHash[s.hash] {
		if members := s.all[number]; len(members) == len(s.draft) && !slices.ContainsFunc(members, isOutside) {
			return number
		}
	}
	number := int32(len(s.all))
	s.all = append(s.all, slices.Clone(s.draft))
	s.byHash[s.hash] = append(s.byHash[s.hash], number)
	s.cells += len(s.draft) + cellsPerSet
	return number
}
