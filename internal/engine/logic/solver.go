package logic

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/numeral"
)

// Solver turns formulas into automata in one numeration. It must be used within its Meter's Run.
type Solver struct {
	System *numeral.System
	Meter  *automaton.Meter

	greedy []*automaton.Automaton // by the number of tracks
	// Formulas that ask no set are asked about again and again, and their atoms differ mostly in their variables.
	known map[*Formula]Set
	atoms map[string]*automaton.Automaton
	cells int
}

// Set is the solutions of a formula. Its automaton is minimal, accepts only greedy
// digits, pays no heed to leading zeros, and has a track for each variable.
type Set struct {
	*automaton.Automaton
	Vars []Var // in rising order
}

// NewSolver returns one that knows nothing yet.
func NewSolver(system *numeral.System, meter *automaton.Meter) *Solver {
	return &Solver{System: system, Meter: meter, known: map[*Formula]Set{}, atoms: map[string]*automaton.Automaton{}}
}

// Solve returns the solutions of a formula, over its free variables.
func (s *Solver) Solve(f *Formula) Set {
	set, isKnown := s.known[f]
	if isKnown {
		return set
	}
	set = s.build(f)
	if s.cells > s.Meter.MostCells() {
		clear(s.known)
		clear(s.atoms)
		s.cells = 0
	}
	if !f.usesSet {
		s.known[f] = set
		s.cells += len(set.Next)
	}
	return set
}

func (s *Solver) build(f *Formula) Set {
	switch f.kind {
	case member:
		words := automaton.View{Automaton: f.set, Own: s.Spelling(f.free, f.vars)}
		return Set{automaton.Combine(s.Meter, automaton.Both, words, s.Greedy(len(f.free)).Plain()), f.free}
	case not:
		return s.Combine(automaton.Without, s.All(f.free), s.Solve(f.parts[0]))
	case and, or:
		return s.join(f)
	case exists:
		return s.Project(s.Solve(f.parts[0]), f.free)
	}
	key := fmt.Sprint(f.kind, f.modulus, f.term.Constant, f.term.TooLarge)
	for _, v := range f.free {
		key += fmt.Sprint(" ", f.term.Factors[v])
	}
	if s.atoms[key] == nil {
		s.atoms[key] = automaton.Combine(s.Meter, automaton.Both, s.compare(f).Plain(), s.Greedy(len(f.free)).Plain())
	}
	return Set{s.atoms[key], f.free}
}

// join takes the parts with the fewest variables first, which keeps the alphabet small for longest.
func (s *Solver) join(f *Formula) Set {
	if len(f.parts) == 0 {
		return Set{Automaton: automaton.Constant(1, map[kind]int32{and: 1, or: 0}[f.kind])}
	}
	op := map[kind]automaton.Operation{and: automaton.Both, or: automaton.Either}[f.kind]
	parts := slices.Clone(f.parts)
	slices.SortStableFunc(parts, func(a, b *Formula) int { return len(a.free) - len(b.free) })
	set := s.Solve(parts[0])
	for _, part := range parts[1:] {
		if f.kind == and && set.IsEmpty() {
			return Set{automaton.Constant(s.letters(len(f.free)), 0), f.free}
		}
		set = s.Combine(op, set, s.Solve(part))
	}
	return set
}

// IsEmpty reports whether there is no solution.
func (set Set) IsEmpty() bool { return !slices.Contains(set.Output, 1) }

// Formula says that the variables are a solution.
func (set Set) Formula() *Formula { return In(set.Automaton, set.Vars...) }

// All returns the set of all the values of some variables, which are in rising order.
func (s *Solver) All(vars []Var) Set { return Set{s.Greedy(len(vars)), vars} }

// Over returns the solutions of a formula, with tracks for some more variables.
func (s *Solver) Over(vars []Var, f *Formula) Set {
	return s.Combine(automaton.Both, s.All(vars), s.Solve(f))
}

// Combine applies an operation to two sets, over the variables of both.
func (s *Solver) Combine(op automaton.Operation, a, b Set) Set {
	vars := union(a.Vars, b.Vars)
	words := automaton.Combine(s.Meter, op, s.view(a, vars), s.view(b, vars))
	isGreedy := op == automaton.Both ||
		len(a.Vars) == len(vars) && (op == automaton.Without || len(b.Vars) == len(vars))
	if !isGreedy && !s.System.IsPositional() {
		words = automaton.Combine(s.Meter, automaton.Both, words.Plain(), s.Greedy(len(vars)).Plain())
	}
	return Set{words, vars}
}

// Project returns the values that some of its variables have in a set.
func (s *Solver) Project(set Set, kept []Var) Set {
	return Set{automaton.Project(s.Meter, set.Automaton, s.Spelling(set.Vars, kept), s.letters(len(kept))), kept}
}

func (s *Solver) view(set Set, vars []Var) automaton.View {
	return automaton.View{Automaton: set.Automaton, Own: s.Spelling(vars, set.Vars)}
}

// Spelling returns, for each letter over all the variables, the letter over some of them, which may come twice.
func (s *Solver) Spelling(all, some []Var) []int32 {
	spelling := make([]int32, 1, s.letters(len(all)))
	for _, v := range all {
		var worth int32
		for track, other := range some {
			if other == v {
				worth += int32(s.System.Letters(track))
			}
		}
		shorter := len(spelling)
		for digit := int32(1); digit < int32(s.System.Base); digit++ {
			for _, letter := range spelling[:shorter] {
				spelling = append(spelling, letter+digit*worth)
			}
		}
	}
	return spelling
}

// MostLetters bounds an alphabet.
const MostLetters = 1 << 16

func (s *Solver) letters(tracks int) int {
	letters := 1
	for range tracks {
		letters *= s.System.Base
		if letters > MostLetters {
			s.Meter.Check(fault.Undecided.Errorf("%d numbers are too many to read together in %s",
				tracks, s.System.Name))
		}
	}
	s.Meter.Spend(letters + 300)
	return letters
}

// Greedy returns the set of the words whose tracks are all greedy.
func (s *Solver) Greedy(tracks int) *automaton.Automaton {
	for len(s.greedy) <= tracks {
		known := len(s.greedy)
		switch {
		case known == 0 || s.System.IsPositional():
			s.greedy = append(s.greedy, automaton.Constant(s.letters(known), 1))
		case known == 1:
			s.greedy = append(s.greedy, greedyDigits(s.System, s.Meter))
		default:
			vars := FirstVars(known)
			earlier, last := Set{s.greedy[known-1], vars[:known-1]}, Set{s.greedy[1], vars[known-1:]}
			s.greedy = append(s.greedy, s.Combine(automaton.Both, earlier, last).Automaton)
		}
	}
	return s.greedy[tracks]
}

// FirstVars returns the variables from 0 on.
func FirstVars(count int) []Var {
	vars := make([]Var, count)
	for i := range vars {
		vars[i] = Var(i)
	}
	return vars
}

// Example returns the values of some variables in a shortest solution, if there is one. Those that the set lacks are 0.
func (s *Solver) Example(set Set, vars []Var) (values nat.Tuple, found bool) {
	word, found := set.Shortest()
	if !found {
		return nil, false
	}
	return s.Read(set, word, vars), true
}

// Read returns the values of some variables in a word of a set. Those that the set lacks are 0.
func (s *Solver) Read(set Set, word []int32, vars []Var) nat.Tuple {
	values := make(nat.Tuple, len(vars))
	for i, v := range vars {
		if track := slices.Index(set.Vars, v); track >= 0 {
			var err error
			values[i], err = s.System.Number(s.Meter.Work, word, track)
			s.Meter.Check(err)
		}
	}
	return values
}
