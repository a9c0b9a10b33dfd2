// Package linear writes the moves of a game as formulas of Büchi arithmetic.
//
// It runs the typed form once, on numbers that stand for those of every position. A value is then a
// linear term, or one of several by cases. A branch is run both ways, and the two are joined again.
// A loop whose turns are all alike is run once, for "some turn"; any other is unrolled.
//
// The invariant: if it succeeds, the rules fail nowhere in the domain, and there the formulas hold of just their moves.
package linear

import (
	"errors"
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game/typed"
)

// The most numbers in a position, and the most positions that a move may leave.
const (
	MostTracks = 5
	MostParts  = 2
)

// The numbers of a position are the variables from 0 on, and those that a move leaves come next.
const firstFresh logic.Var = MostTracks * (1 + MostParts)

// Rules is the moves of a game whose positions have so many numbers.
type Rules struct {
	Tracks int
	Moves  []Move
	// Openings is the moves from a heap that stands alone, in a game whose other positions have more numbers.
	Openings    []Move
	HasOpenings bool
	// Domain holds of the positions that the formulas speak of. It is True, unless the game has openings.
	Domain *logic.Formula
	// Divisors has the constants that the rules divide by, in rising order.
	Divisors []int64
	// Constants has the sizes of those that they compare with, in rising order.
	Constants []int64
}

// Move is all the moves that one line makes in one way.
type Move struct {
	Line int
	// Parts has the numbers of each position that is left. One that has not changed is the variable that it was.
	Parts [][]logic.Var
	// Holds says that this is a move. It speaks of the position, and of the New variables of the parts.
	Holds *logic.Formula
	New   []logic.Var
}

// Splits reports whether a move may leave anything but one position.
func (r *Rules) Splits() bool {
	return slices.ContainsFunc(slices.Concat(r.Moves, r.Openings), func(m Move) bool { return len(m.Parts) != 1 })
}

// ReachError is the cause of rules that have no formula.
type ReachError struct {
	Line int
	Why  string
	// Position is one at which the rules come to that line.
	Position nat.Tuple
}

func (e *ReachError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Why) }

// Translate returns the moves from positions of so many numbers. With 0, it finds how many the rules use.
func Translate(meter *automaton.Meter, program *typed.Program, tracks int) (rules *Rules, err error) {
	var t *translator
	var refusal *ReachError
	err = meter.Run(func() {
		solver := logic.NewSolver(numeral.Binary, meter)
		for _, keepsAll := range []bool{false, true} {
			t = &translator{program: program, solver: solver, fresh: firstFresh, keepsAll: keepsAll}
			t.rules = &Rules{Domain: logic.True, Constants: []int64{0}}
			if refusal = t.movesOrRefusal(tracks); refusal == nil {
				return
			}
		}
	})
	switch {
	case errors.Is(err, logic.ErrTooLarge):
		err = &ReachError{Line: t.line, Why: "a constant is too large"}
	case err == nil && refusal != nil:
		err = refusal
	}
	slices.Sort(t.rules.Divisors)
	slices.Sort(t.rules.Constants)
	t.rules.Divisors, t.rules.Constants = slices.Compact(t.rules.Divisors), slices.Compact(t.rules.Constants)
	return t.rules, err
}

func (t *translator) movesOrRefusal(tracks int) *ReachError {
	if tracks == 0 {
		return t.discover()
	}
	return t.attempt(func() { t.translate(tracks) })
}

// discover goes by what is left of a heap that stands alone.
func (t *translator) discover() *ReachError {
	var openings []Move
	if refusal := t.attempt(func() { openings = t.movesFrom(1) }); refusal != nil {
		return refusal
	}
	tracks := 1
	for _, move := range openings {
		for _, part := range move.Parts {
			tracks = max(tracks, len(part))
		}
	}
	return t.attempt(func() {
		t.checkLengths(openings, tracks)
		t.rules.Tracks, t.rules.Moves = tracks, openings
		if tracks > 1 {
			t.mayFail = true
			t.translate(tracks)
			t.rules.Openings, t.rules.HasOpenings = openings, true
			t.keepToDomain()
		}
	})
}

func (t *translator) translate(tracks int) {
	t.rules.Tracks, t.rules.Moves = tracks, t.movesFrom(tracks)
	t.checkLengths(t.rules.Moves, tracks)
}

func (t *translator) checkLengths(moves []Move, tracks int) {
	for _, move := range moves {
		if slices.ContainsFunc(move.Parts, func(part []logic.Var) bool { return len(part) != tracks }) {
			panic(&ReachError{Line: move.Line, Why: "the positions do not all have the same number of numbers"})
		}
	}
}

func (t *translator) movesFrom(tracks int) []Move {
	entry := t.program.FromTuple
	if tracks == 1 && t.program.FromNumber != nil {
		entry = t.program.FromNumber
	}
	t.position, t.yields = logic.FirstVars(tracks), nil
	var numbers []*value
	for _, v := range t.position {
		numbers = append(numbers, plain(v.Term()))
	}
	start := &path{when: logic.True, vars: map[typed.Var]*value{}, lists: map[typed.List]int{}}
	start.contents = map[int][]*value{}
	t.newList(start, t.program.Position, numbers)
	t.block(entry.Body, []*path{start})
	var moves []Move
	for _, made := range t.yields {
		moves = append(moves, t.moveOf(made))
	}
	return moves
}

// moveOf gives a variable to each number that has changed, and binds the turns of the loops.
func (t *translator) moveOf(made yield) Move {
	move, facts := Move{Line: made.line}, []*logic.Formula{made.when}
	for _, terms := range made.parts {
		var part []logic.Var
		for _, term := range terms {
			v, isVar := term.AsVar()
			if !isVar || v >= MostTracks {
				v = MostTracks + logic.Var(len(move.New))
				move.New = append(move.New, v)
				facts = append(facts, t.define(logic.Equal(v.Term(), term)))
			}
			part = append(part, v)
		}
		move.Parts = append(move.Parts, part)
	}
	move.Holds = logic.Exists(made.turns, logic.And(facts...))
	return move
}
