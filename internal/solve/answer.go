package solve

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Options says what is asked beyond the winner and one winning move.
type Options struct {
	Misere     bool
	Conjecture bool // if no exact answer is in reach, an unproven pattern may answer
	All        bool // list every winning move
	NoMoves    bool // list none
	Explain    bool
	Value      bool // find the nim value even if that takes extra work
	Length     bool // say how long the game lasts, and give a quickest win first
	MaxMoves   int  // the longest list of moves; 0 means DefaultMaxMoves
}

// DefaultMaxMoves is where a list of winning moves is cut unless the user says otherwise.
const DefaultMaxMoves = 10_000

func (o Options) maxMoves() int {
	if o.MaxMoves <= 0 {
		return DefaultMaxMoves
	}
	return o.MaxMoves
}

// MostHeapsShown is the largest position that is written out after each move.
const MostHeapsShown = 1000

// Answer is everything that is known about a position.
type Answer struct {
	Position    game.Position
	Misere      bool
	Basis       claim.Basis
	Explanation game.Explanation

	FirstWins bool
	Draw      bool       // nobody wins, which only a loopy game allows
	Drawing   *game.Play // a move that keeps the draw
	Length    *int       // in moves of both players; nil unless it was asked for and the game ends
	Reason    string
	Value     *nat.Nat // nil unless it was asked for or came at no cost
	Plays     []game.Play
	PlaysCut  bool

	// Starts is not nil if the position has an answer for each start. The fields from
	// FirstWins on then say nothing.
	Starts []game.Start
}

// ErrMisereValues is the error for a question that asks for both.
var ErrMisereValues = fault.Invalid.Errorf(
	"nim values belong to normal play: ask for the value or for misère play, not both")

// Solve says who wins a position and how.
func (s *Solver) Solve(work *budget.Work, p game.Position, o Options) (a *Answer, err error) {
	s.beginQuestion()
	s.winnerOnly, s.needsValue = o.NoMoves && !o.Value, o.Value
	switch {
	case o.Misere && o.Value:
		return nil, ErrMisereValues
	case len(p) == 1 && HasStarts(p[0].Game):
		a, err = solveStarts(p, o)
	case isLoopy(p):
		a, err = s.solveLoopy(work, p, o)
	case o.Length:
		a, err = s.solveExactly(work, p, o)
	case slices.ContainsFunc(p, func(part game.Part) bool { return isProvable(part.Game) }):
		a, err = s.solveWithProver(work, p, o)
	default:
		a, err = s.solveWithoutProver(work, p, o)
	}
	if err == nil {
		err = a.Basis.Check()
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

func (s *Solver) solveWithoutProver(work *budget.Work, p game.Position, o Options) (*Answer, error) {
	if o.Conjecture {
		return s.solveOrConjecture(work, p, o)
	}
	return s.solveExactly(work, p, o)
}

// solveExactly decides the winner first, by the cheapest exact method, and then does only
// the further work that the options ask for. The basis is the weakest of all that it used.
func (s *Solver) solveExactly(work *budget.Work, p game.Position, o Options) (*Answer, error) {
	units, err := s.liveUnits(work, p)
	if err != nil {
		return nil, err
	}
	d, err := s.decide(work, units, o.Misere)
	if err != nil {
		return nil, err
	}
	a := &Answer{
		Position:  p,
		Misere:    o.Misere,
		FirstWins: d.FirstWins,
		Basis:     d.Basis,
		Reason:    d.Reason,
		Value:     d.Value,
	}
	if a.Value == nil && !o.Misere && !a.FirstWins {
		a.Value = new(nat.Zero)
	}
	if a.Value == nil && o.Value {
		sum, err := s.decideByValues(work, units)
		if err != nil {
			return nil, err
		}
		a.Value, a.Basis = sum.Value, a.Basis.And(sum.Basis)
	}
	if o.Length {
		if d.plays, err = s.addLength(work, a, d.plays); err != nil {
			return nil, err
		}
	}
	if d.FirstWins && d.plays != nil && !o.NoMoves {
		if err := a.collect(d.plays, o); err != nil {
			return nil, err
		}
	}
	if o.Explain {
		err = s.explain(work, a, d)
	}
	return a, err
}

// collect lists winning moves until their number or their length is too great to print.
func (a *Answer) collect(plays game.PlaySeq, o Options) error {
	const charactersPerMove = 1600
	room := float64(max(o.maxMoves(), DefaultMaxMoves)) * charactersPerMove
	heaps, characters := a.Position.Size()
	if heaps > MostHeapsShown {
		characters = 0
	}
	for play, err := range plays {
		if err != nil {
			return err
		}
		if len(a.Plays) == o.maxMoves() || room < 0 {
			a.PlaysCut = true
			break
		}
		a.Plays = append(a.Plays, play)
		if !o.All {
			break
		}
		_, left := game.Position{{Game: a.Position[play.Part].Game, States: play.Left}}.Size()
		room -= float64(max(characters, 2*left) + play.Take.BitLen())
	}
	return nil
}
