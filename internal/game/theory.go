package game

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern"
)

// What a game may know of who wins. Package solve chooses among these.

// Valuer is a game that knows its nim values.
type Valuer interface {
	Value(work *budget.Work, s State) (nat.Nat, claim.Basis, error)
	// MovesTo yields the moves from s that leave the given nim value, in the order of Moves.
	MovesTo(work *budget.Work, s State, value nat.Nat) MoveSeq
}

// PartValuer is a Valuer whose formula covers only some states. The others are searched.
type PartValuer interface {
	Valuer
	Covers(s State) bool
}

// Preparer is a Valuer that works faster when it first sees all the states
// that it will be asked about.
type Preparer interface {
	Prepare(work *budget.Work, states []State) error
}

// Tabulator is a Preparer of single heaps that gives runs of values faster than one by one.
type Tabulator interface {
	// Tabulate fills values with those of the heaps from first on, the last of which has been prepared.
	Tabulate(first nat.Nat, values []uint32) claim.Basis
}

// Cacher is a game that remembers what it has computed. Only a copy made by
// Fresh is asked anything beyond the rules, and by one goroutine at a time.
type Cacher interface {
	Fresh() Game
}

// Decider is a game with a theorem on who wins when no other game is in play.
type Decider interface {
	// Decide returns nil if the theorem does not cover the sum of the states, each of which has a move.
	Decide(work *budget.Work, states []State, misere bool) (*Verdict, error)
}

// Verdict is what a theorem says about a position.
type Verdict struct {
	FirstWins bool
	Basis     claim.Basis
	Reason    string
	Value     *nat.Nat // nil unless it came at no cost
	// Moves yields the winning moves. If several states were decided together,
	// a move's Heap is the index of its state.
	Moves MoveSeq
	// Explain gives the reasoning. It may be nil.
	Explain func() Explanation
}

// Explanation is reasoning, a sentence or a table row for each step.
type Explanation struct {
	Steps      []string
	Cut        bool // some steps are left out
	HasReplies bool // the steps already answer each try from a lost position
}

// Theorist is a game, or a family of games, that can state its theorem as data.
type Theorist interface {
	// Theorem reports false if no theorem covers every state.
	Theorem(of claim.Subject) (pattern.Pattern, bool)
}

// Lister is a game that finds its losing heaps without trying each heap.
type Lister interface {
	// Losing yields the losing states whose heaps lie in a range, in rising order. Two heaps
	// must be interchangeable, and come with the smaller first. It returns errors.ErrUnsupported
	// for a convention that it does not cover.
	Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(State) bool) (claim.Basis, error)
}

// Periodic is a game that can look for the period of its single heaps. For a
// subject of which it can prove nothing, it returns errors.ErrUnsupported.
type Periodic interface {
	Period(work *budget.Work, of claim.Subject) (Period, error)
}

// Period is the least period of the entries of single heaps, and the first heap from which it holds.
type Period struct {
	Preperiod, Period nat.Nat
	Saltus            nat.Nat // what each period adds
	Basis             claim.Basis
	Proof             string
	Rule              string // how to win, as a person would say it; may be empty
}
