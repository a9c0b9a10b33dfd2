package takeaway

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
)

// Position is a game with its heaps. It never changes. The zero Position is not valid.
type Position struct{ parts game.Position }

// ParsePosition reads a position, such as "fibonacci 11/4" or "nim 3 4 10^30".
// A number may have up to ten million digits.
func ParsePosition(text string) (Position, error) {
	parts, err := notation.Parse(text)
	return Position{parts}, public(err)
}

// String returns the text that ParsePosition reads, if the games are built in.
func (p Position) String() string { return p.parts.String() }

func (p Position) check() error {
	if len(p.parts) == 0 {
		return fault.Invalid.Errorf("the zero Position has no game")
	}
	return nil
}

// Plus returns the sum of two positions, in which each move is made in one of them.
func (p Position) Plus(other Position) Position {
	return Position{slices.Concat(p.parts, other.parts)}
}

// Parts returns the positions that are joined by plus signs, which Move.Part counts.
func (p Position) Parts() (parts []Position) {
	for _, part := range p.parts {
		parts = append(parts, Position{game.Position{part}})
	}
	return parts
}

// Game returns the position's game, or the zero Game for a sum of different games.
func (p Position) Game() Game {
	if len(p.parts) == 0 || !p.isAllOf(p.parts[0].Game) {
		return Game{}
	}
	return Game{p.parts[0].Game}
}

func (p Position) isAllOf(rules game.Game) bool {
	differs := func(part game.Part) bool { return !game.Same(part.Game, rules) }
	return !slices.ContainsFunc(p.parts, differs)
}

// Heaps returns the heaps of every part, in order. A limit is not a heap: see States.
func (p Position) Heaps() (heaps []*big.Int) {
	for _, part := range p.parts {
		heaps = append(heaps, toBigs(part.Heaps())...)
	}
	return heaps
}

// States returns all the numbers, grouped as they are played: [[3] [4]] for "nim 3 4",
// [[3 4]] for "wythoff 3 4", and [[18 4]] for "fibonacci 18/4".
func (p Position) States() (states [][]*big.Int) {
	for _, state := range p.states() {
		states = append(states, toBigs(state))
	}
	return states
}

func (p Position) states() (states []game.State) {
	for _, part := range p.parts {
		states = append(states, part.States...)
	}
	return states
}

// Moves yields every legal move, by part, then heap, then smallest take. A built-in
// game makes each as it is asked for, so a heap may have any size. The moves of a ring
// are those from its first pile. An error ends the sequence.
func (p Position) Moves(ctx context.Context) iter.Seq2[Move, error] {
	return func(yield func(Move, error) bool) {
		if err := p.check(); err != nil {
			yield(Move{}, public(err))
			return
		}
		work := new(Solver).work(ctx)
		for play, err := range p.parts.Plays(work) {
			if err == nil && work.Cancelled() {
				err = work.Stopped("while listing the moves")
			}
			if err != nil {
				yield(Move{}, public(err))
				return
			}
			if !yield(p.move(play), nil) {
				return
			}
		}
	}
}

// Move is a move in a position.
type Move struct {
	Part, Heap int // where it is made, from 0
	Take       *big.Int
	Takes      []*big.Int // if a built-in game plays several heaps, what leaves each
	Left       []*big.Int // if the heap is split, its pieces

	from game.Position
	play game.Play
}

func (p Position) move(play game.Play) Move {
	m := Move{
		Part:  play.Part,
		Heap:  play.HeapInPart(),
		Take:  play.Take.Big(),
		Takes: toBigs(play.Takes),
		from:  p.parts,
		play:  play,
	}
	if len(play.Left) > 1 {
		m.Left = toBigs(slices.Concat(play.Left...))
	}
	return m
}

// To returns the position that the move leaves.
func (m Move) To() Position {
	if m.from == nil {
		return Position{}
	}
	return Position{m.from.After(m.play)}
}

// String says the move in words.
func (m Move) String() string {
	if m.from == nil {
		return ""
	}
	return m.from.Describe(m.play, nat.Nat.String)
}
