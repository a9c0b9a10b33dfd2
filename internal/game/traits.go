package game

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game/linear"
)

// What a game may say about its rules, beyond Game.

// OptionLister is a game that gives all its options at once, faster than Moves does.
type OptionLister interface {
	// Options returns what each move leaves, in any order and perhaps with repeats.
	// With a search.AbridgedError it returns them too.
	Options(work *budget.Work, s State) ([][]State, error)
}

// Packer is a game that can give its moves as machine words, far faster than as states.
type Packer interface {
	// Packed returns those rules. Each goroutine needs its own.
	Packed() packed.Rules
	// Ordered yields some options as moves, in the order of Moves.
	Ordered(s State, options [][]State) MoveSeq
	// CanMove reports whether there is any move, without listing them as states.
	CanMove(work *budget.Work, s State) (bool, error)
}

// Debugger is a game that can point to the cause of a search that failed.
type Debugger interface {
	// Endless returns an error if a long path between two states looks as if it will rise for ever.
	Endless(work *budget.Work, from, to State) error
	// CycleAdvice says how the game could be declared loopy.
	CycleAdvice() string
}

// Simplifier is a game in which different states play alike.
type Simplifier interface {
	// Simplest returns one state for all that have the same game tree.
	Simplest(s State) State
}

// Describer is a game whose moves are not well described as takes.
type Describer interface {
	Describe(m Move, number func(nat.Nat) string) string
}

// Taker is a game in which a take does more than lower one heap.
type Taker interface {
	// Taking returns the move that takes an amount from heap i, legal or not.
	Taking(s State, i int, take nat.Nat) Move
}

// Matcher is a game whose moves cannot be made from a take, and are looked up instead.
type Matcher interface {
	// Match returns the one legal move that a typed move can mean.
	Match(work *budget.Work, s State, typed Move) (match Move, found bool, err error)
}

// Subtractor is a game in which a move takes an amount in a fixed set from one heap.
type Subtractor interface {
	// Takes yields the set in rising order. It may have no end.
	Takes(yield func(nat.Nat) bool)
}

// TakesUpTo returns the takes of a game that do not exceed last, in rising order.
func TakesUpTo(g Subtractor, last int) (takes []int) {
	for take := range g.Takes {
		if take.Clamp() > last {
			break
		}
		takes = append(takes, take.Clamp())
	}
	return takes
}

// Limiter is a game in which each take bounds the next.
type Limiter interface {
	// Limit returns the most that may be taken from a state.
	Limit(s State) nat.Nat
}

// Coded is a game that the octal engine computes, whose values a checkpoint can hold.
type Coded interface {
	Code() octal.Code
}

// Circular is a game that may start at any of its piles, and has an answer for each
// start. Its own moves are those from the first pile.
type Circular interface {
	// FromOneStart returns the game that is played once the start is chosen.
	FromOneStart() Game
	// Starts decides every start. If asked to, it gives each a Reason, and returns the theorem.
	Starts(s State, misere, explain bool) (starts []Start, theorem []string)
}

// Start is the answer from one starting pile.
type Start struct {
	FirstWins bool
	Take      nat.Nat // the one winning move, or 0 if there is none
	Reason    string
}

// Provable is a game whose rules are a text, from which formulas for its moves can be made.
type Provable interface {
	Game
	Packer
	// Text returns the rules, and the parameters that have been set: each a *big.Int, or a list of them.
	Text() (source string, parameters map[string]any)
	// Formulas returns the moves from positions of so many numbers. With 0, the rules must say how many.
	Formulas(meter *automaton.Meter, tracks int) (*linear.Rules, error)
	// Interpreted is Options by the definition of the rules, which shares nothing with the formulas.
	Interpreted(work *budget.Work, s State) ([][]State, error)
}

// Scripted is a built-in game that can write its rules as a file, for the prover to read.
type Scripted interface {
	// Script returns them. A game of single heaps that never splits gives those of so many heaps together.
	Script(heaps int) string
}
