package takeaway

import (
	"context"
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern/guess"
	"example.com/takeaway/internal/solve"
)

// Player is one of the two players.
type Player string

// The players. First is the one whose turn it is.
const (
	First  Player = "first"
	Second Player = "second"
)

// Options says what is asked beyond the winner and one winning move.
type Options struct {
	Misere     bool // whoever cannot move wins
	Conjecture bool // if no exact answer is in reach, apply the pattern that Guess finds
	All        bool // list every winning move
	Explain    bool // give the reasoning
	Value      bool // find the nim value even if that takes extra work
	MaxMoves   int  // where All cuts its list; 0 means 10000
}

func (o Options) internal() solve.Options {
	return solve.Options{Misere: o.Misere, All: o.All, Explain: o.Explain, Value: o.Value, MaxMoves: o.MaxMoves}
}

// Answer is who wins a position, and how.
type Answer struct {
	Winner      Player
	Basis       Basis
	Reason      string   // a sentence for people; its wording may change
	Value       *big.Int // the nim value, or nil if it was not needed
	Moves       []Move   // winning moves by part, then heap, then smallest take
	Explanation []string // lines for people; their wording may change
	Truncated   bool     // Moves or Explanation was cut short
}

// Move is a move in a position.
type Move struct {
	Part, Heap int // where it is made, from 0
	Take       *big.Int
	Takes      []*big.Int // if several heaps are played, what leaves each
	Left       []*big.Int // if the heap is split, its pieces

	from game.Position
	play game.Play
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

// Solve says who wins a position. A ring has many answers, and goes to SolveRing.
//
// Where a theorem applies, it costs a few multiplications of the heaps. Otherwise
// it costs a search for the game's period, or a table up to the largest heap.
func Solve(ctx context.Context, p Position, o Options) (Answer, error) {
	if len(p.position) == 0 {
		return Answer{}, fault.Invalid.Errorf("the zero Position has no game")
	}
	a, err := guess.Solve(workOf(ctx), new(solve.Solver), p.position, o.internal(), o.Conjecture)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{
		Winner: Player(words.Winner(a.FirstWins)), Basis: Basis(a.Basis.String()), Reason: a.Reason,
		Explanation: a.Steps, Truncated: a.PlaysCut || a.Truncated,
	}
	if a.Value != nil {
		answer.Value = a.Value.Big()
	}
	for _, play := range a.Plays {
		move := Move{Part: play.Part, Heap: play.HeapInPart(), Take: play.Take.Big(), Takes: bigs(play.Takes), from: p.position, play: play}
		if len(play.Left) > 1 {
			move.Left = bigs(slices.Concat(play.Left...))
		}
		answer.Moves = append(answer.Moves, move)
	}
	return answer, nil
}

// SolveRing returns the winner from each starting pile of a position such as
// "ring 2 1 3". The answers are proven, and take linear time in all.
func SolveRing(p Position, o Options) ([]Player, error) {
	if !solve.IsRing(p.position) {
		return nil, fault.Invalid.Errorf("the position is not a ring")
	}
	a, err := solve.SolveRing(p.position, o.internal())
	if err != nil {
		return nil, err
	}
	winners := make([]Player, len(a.Starts))
	for i, start := range a.Starts {
		winners[i] = Player(words.Winner(start.FirstWins))
	}
	return winners, nil
}
