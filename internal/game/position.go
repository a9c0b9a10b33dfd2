package game

import (
	"iter"
	"slices"
	"strings"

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
	if g.Shape() == Row {
		return Part{g, []State{heaps}}
	}
	states := make([]State, len(heaps))
	for i := range heaps {
		states[i] = heaps[i : i+1 : i+1]
	}
	return Part{g, states}
}

// Position is a sum of parts: a move is made in one state of one part.
type Position []Part

// Play is a move, with the place in a position where it is made.
type Play struct {
	Part, State int
	Move
}

// HeapInPart returns the index, within its part, of the heap that is played.
func (p Play) HeapInPart() int { return p.State + p.Heap }

// Plays yields every legal play, by part, then heap, then smallest take.
func (p Position) Plays(work *budget.Work) iter.Seq2[Play, error] {
	return func(yield func(Play, error) bool) {
		for i, part := range p {
			for j, s := range part.States {
				for move, err := range MovesOf(work, part.Game, s) {
					if !yield(Play{i, j, move}, err) || err != nil {
						return
					}
				}
			}
		}
	}
}

// Alone returns the position of one state.
func Alone(g Game, s State) Position { return Position{{g, []State{s}}} }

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
		characters += len(part.Game.Name())
		for _, s := range part.States {
			heaps += part.heapsIn(s)
			for _, n := range s {
				characters += 2 + n.BitLen()*3/10
			}
		}
	}
	return heaps, characters
}

func (p Part) heapsIn(s State) int {
	if p.Game.Shape() == Limited {
		return 1
	}
	return len(s)
}

// NoHeaps is written for what is left when a user's rules leave nothing.
const NoHeaps = "none"

// String returns the position as solve reads it.
func (p Position) String() string { return p.format(nat.Nat.String, -1) }

// Brief returns the position for use in a sentence, with long numbers and lists cut.
func (p Position) Brief() string { return p.format(nat.Nat.Brief, 24) }

func (p Position) format(number func(nat.Nat) string, most int) string {
	var text strings.Builder
	for i, part := range p {
		if i > 0 {
			text.WriteString(" + ")
		}
		text.WriteString(part.Game.Name())
		if len(part.States) == 0 {
			text.WriteString(" " + NoHeaps)
		}
		for j, s := range part.States {
			if j > 0 && part.Game.Shape() == Row {
				text.WriteString(" + " + part.Game.Name())
			}
			if len(s) == 0 {
				text.WriteString(" " + NoHeaps)
			}
			for k, n := range s {
				switch {
				case k > 0 && part.Game.Shape() == Limited:
					text.WriteByte('/')
				case most == 0:
					return text.String() + " …"
				default:
					text.WriteByte(' ')
					most--
				}
				text.WriteString(number(n))
			}
		}
	}
	return text.String()
}

// Heaps returns the Brief form of a position of one part, without the game's name.
func (p Position) Heaps() string { return strings.TrimPrefix(p.Brief(), p[0].Game.Name()+" ") }
