package game

import (
	"iter"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Part is a game with its heaps, as written between two plus signs.
type Part struct {
	Game   Game
	States []State
}

// NewPart groups numbers into states. Heaps of a Limited game are openings.
func NewPart(g Game, heaps ...nat.Nat) Part {
	if g.Form().Shape == Row {
		return Part{g, []State{heaps}}
	}
	states := make([]State, len(heaps))
	for i := range heaps {
		states[i] = heaps[i : i+1 : i+1]
	}
	return Part{g, states}
}

// Heaps returns the part's heaps, without the limits that follow them.
func (p Part) Heaps() (heaps []nat.Nat) {
	form := p.Game.Form()
	for _, s := range p.States {
		heaps = append(heaps, s[:form.heapsIn(s)]...)
	}
	return heaps
}

func (f Form) heapsIn(s State) int {
	if f.Shape == Limited {
		return 1
	}
	return len(s)
}

// Position is a sum of parts: a move is made in one state of one part.
type Position []Part

// Alone returns the position of one state.
func Alone(g Game, s State) Position { return Position{{g, []State{s}}} }

// Play is a move, with the place in a position where it is made.
type Play struct {
	Part, State int
	Move
}

// HeapInPart returns the index, within its part, of the heap that is played.
func (p Play) HeapInPart() int { return p.State + p.Heap }

// PlaySeq yields plays. An error ends it.
type PlaySeq = iter.Seq2[Play, error]

// Plays yields every legal play, by part, then heap, then smallest take.
func (p Position) Plays(work *budget.Work) PlaySeq {
	return func(yield func(Play, error) bool) {
		for i, part := range p {
			for j, s := range part.States {
				for move, err := range part.Game.Moves(work, s) {
					if !yield(Play{i, j, move}, err) || err != nil {
						return
					}
				}
			}
		}
	}
}

// FirstPlays returns the first so many legal plays, and whether there are more.
func (p Position) FirstPlays(work *budget.Work, most int) (plays []Play, more bool, err error) {
	for play, err := range p.Plays(work) {
		if err != nil || len(plays) == most {
			return plays, true, err
		}
		plays = append(plays, play)
	}
	return plays, false, nil
}

// After returns the position that a play leaves.
func (p Position) After(play Play) Position {
	next := slices.Clone(p)
	states := p[play.Part].States
	next[play.Part].States = slices.Concat(states[:play.State], play.Left, states[play.State+1:])
	return next
}

// Size returns how many heaps p has, and roughly how many characters it takes to write.
func (p Position) Size() (heaps, characters int) {
	for _, part := range p {
		form := part.Game.Form()
		characters += len(part.Game.Name())
		for _, s := range part.States {
			heaps += form.heapsIn(s)
			for _, n := range s {
				characters += 2 + n.BitLen()*3/10
			}
		}
	}
	return heaps, characters
}
