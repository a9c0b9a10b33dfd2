package proof

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game"
)

// Reading returns the automaton for positions of so many numbers, which the proof must cover.
func (p *Proof) Reading(tracks int) *automaton.Automaton {
	if tracks == p.Rules.Tracks {
		return p.Automaton
	}
	return p.Openings
}

// Losing yields in rising order the losing positions of so many numbers, each from one bound to another. With
// onePerPair, of two numbers whose order never matters it gives the smaller first. Its time goes by how many it finds.
func (p *Proof) Losing(
	work *budget.Work, tracks int, from, to nat.Nat, onePerPair bool, yield func(game.State) bool,
) error {
	meter := &automaton.Meter{Work: work, Steps: automaton.Unbounded}
	return meter.Run(func() {
		solver, vars := logic.NewSolver(p.System, meter), logic.FirstVars(tracks)
		where := p.Reading(tracks).Where(0)
		losing := solver.Solve(logic.In(where, vars...))
		if onePerPair && tracks == 2 && losing.Equal(solver.Solve(logic.In(where, 1, 0)).Automaton) {
			losing = solver.Solve(logic.And(losing.Formula(), logic.AtMost(vars[0].Term(), vars[1].Term())))
		}
		bounds, err := p.System.Word(work, game.State{from, to})
		meter.Check(err)
		l := &lister{solver: solver, bounds: bounds, word: make([]int32, len(bounds)), yield: yield}
		for ; len(vars) > 0; vars = vars[:len(vars)-1] {
			losing = solver.Project(losing, vars)
			cells := losing.States() * (len(bounds) + 1)
			meter.Grow(0, cells/2, cells)
			earlier := &level{set: losing.Automaton, barren: make([]int, cells), dead: losing.Sink(0)}
			l.levels = slices.Insert(l.levels, 0, earlier)
		}
		l.list(nil)
	})
}

// lister chooses the numbers one after another, each digit by digit.
// Greedy words of one length sort as their numbers do.
type lister struct {
	solver *logic.Solver
	levels []*level // for the first number of a losing position, for the first two, and so on
	bounds []int32  // the word of the two
	word   []int32  // of the numbers so far
	yield  func(game.State) bool
}

type level struct {
	set *automaton.Automaton
	// barren is the turn at which a place and a state were found to lead to no number.
	barren []int
	turn   int
	dead   int32
}

// list reports false once no more are wanted.
func (l *lister) list(chosen game.State) bool {
	track := len(chosen)
	if track == len(l.levels) {
		return l.yield(slices.Clone(chosen))
	}
	own := l.levels[track]
	own.turn++
	set, base, place := own.set, int32(l.solver.System.Base), int32(l.solver.System.Letters(track))
	found := 0
	var walk func(at, state int32, isLowest, isHighest bool) bool
	walk = func(at, state int32, isLowest, isHighest bool) bool {
		l.solver.Meter.Spend(20)
		barren := &own.barren[int(at)*set.States()+int(state)]
		if *barren == own.turn || state == own.dead {
			return true
		}
		if int(at) == len(l.word) {
			if set.Output[state] == 0 {
				return true
			}
			found++
			n, err := l.solver.System.Number(l.solver.Meter.Work, l.word, track)
			l.solver.Meter.Check(err)
			return l.list(append(chosen, n))
		}
		lowest, highest, foundBefore := l.bounds[at]%base, l.bounds[at]/base, found
		for digit := range base {
			next := set.Row(state)[l.word[at]+digit*place]
			if isLowest && digit < lowest || isHighest && digit > highest {
				continue
			}
			l.word[at] += digit * place
			goesOn := walk(at+1, next, isLowest && digit == lowest, isHighest && digit == highest)
			l.word[at] -= digit * place
			if !goesOn {
				return false
			}
		}
		if found == foundBefore && !isLowest && !isHighest {
			*barren = own.turn
		}
		return true
	}
	return walk(0, 0, true, true)
}
