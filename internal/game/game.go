// Package game says what a game is: its states, its moves, and sums of them.
//
// Every game, built in or the user's, is a Game. What else one knows, it offers
// through the interfaces of theory.go. Callers ask what a game offers, never what it is.
package game

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Game is a set of rules. It never changes, so it can be shared.
type Game interface {
	// Name returns the game as the command line reads it.
	Name() string
	// Rules says the rules to a player.
	Rules() string
	Form() Form
	// Moves yields every legal move, by heap and then by smallest take.
	Moves(work *budget.Work, s State) MoveSeq
	// Legal reports whether Moves would yield m. Where it can, it does not list the moves.
	Legal(work *budget.Work, s State, m Move) (bool, error)
}

// State is one independent component of a position.
type State = nat.Tuple

// Form is what the states of a game look like.
type Form struct {
	Shape Shape
	// Heaps is how many heaps a Row must have, or 0 if that is free.
	Heaps int
	// Extras is how many numbers may follow the heap of a Limited state.
	Extras int
	// MayVanish says that a move may leave no state at all, which is written NoHeaps.
	MayVanish bool
	// MaySplit says that a move in a game of Heaps may leave two.
	MaySplit bool
	// Loopy says that a state may come again, and that play which never ends is a draw.
	Loopy bool
}

// Shape says how a game's numbers are grouped into independent states.
type Shape int

const (
	// Heaps means that each number is a state of its own.
	Heaps Shape = iota
	// Limited means that a state is a heap, and perhaps more, such as the most that may
	// be taken from it. It is written 18/4.
	Limited
	// Row means that all the numbers together are one state.
	Row
)

// Identified is a game that its name does not tell from every other.
type Identified interface{ Identity() any }

// Identity returns a comparable value that is equal just for copies of one game.
func Identity(g Game) any {
	if identified, ok := g.(Identified); ok {
		return identified.Identity()
	}
	return g.Name()
}

// Aliased is a game that may have several names, as kayles is also .77.
type Aliased interface {
	// Definition returns a comparable value that is equal for all the names of one game.
	Definition() any
}

// Same reports whether two games are one, under whatever names.
func Same(a, b Game) bool { return definition(a) == definition(b) }

func definition(g Game) any {
	if aliased, ok := g.(Aliased); ok {
		return aliased.Definition()
	}
	return Identity(g)
}

// HeapCountError is the cause of a question that does not suit a game of several heaps together.
type HeapCountError struct {
	Game  string
	Heaps int
}

func (e HeapCountError) Error() string {
	return fmt.Sprintf("%s needs exactly %d heaps", e.Game, e.Heaps)
}
