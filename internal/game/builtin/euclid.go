package builtin

import (
	"fmt"
	"iter"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Euclid is the game in which a move takes a multiple of the smaller of two
// numbers from the larger, until one is 0.
//
// It is Ordered in disguise: the quotients of Euclid's algorithm are the piles.
var Euclid game.Game = euclid{}

type euclid struct{}

var _ interface {
	game.Sized
	game.Valuer
	game.Decider
} = euclid{}

func (euclid) Name() string      { return "euclid" }
func (euclid) Shape() game.Shape { return game.Row }
func (euclid) Size() int         { return 2 }

func (euclid) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for i := range s {
			for take := s[1-i]; !take.IsZero() && take.AtMost(s[i]); take = take.Add(s[1-i]) {
				if !yield(game.Taking(s, i, take)) {
					return
				}
			}
		}
	}
}

func (euclid) Legal(s game.State, m game.Move) bool {
	return isTaking(s, m) && !s[1-m.Heap].IsZero() && m.Take.Mod(s[1-m.Heap]).IsZero()
}

// quotients returns the piles that matter. Once a pile differs from the one
// before it, those behind cannot change the value of the piles in front.
func quotients(work *budget.Work, s game.State) (piles game.State, err error) {
	for a, b := nat.Min(s[0], s[1]), nat.Max(s[0], s[1]); !a.IsZero(); {
		if work.Cancelled() {
			return nil, work.Stopped("after %d steps of Euclid's algorithm", len(piles))
		}
		quotient, remainder := b.DivMod(a)
		if piles, a, b = append(piles, quotient), remainder, a; len(piles) > 2 && !quotient.Equal(piles[1]) {
			break
		}
	}
	return piles, nil
}

// fromPiles turns moves in the first quotient into moves in the numbers.
func fromPiles(s game.State, moves game.MoveSeq) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for move, err := range moves {
			for i := range s {
				if s[1-i].AtMost(s[i]) && !yield(game.Taking(s, i, move.Take.Mul(s[1-i])), err) {
					return
				}
			}
		}
	}
}

func (euclid) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	piles, err := quotients(work, s)
	return rowValue(piles), claim.Proven, err
}

func (euclid) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	piles, err := quotients(work, s)
	if err != nil {
		return failing(err)
	}
	return fromPiles(s, ordered{}.MovesTo(work, piles, value))
}

// EuclidWins reports whether the player to move wins in normal play: when a
// divides b or b/a exceeds the golden ratio, for 1 ≤ a ≤ b (Cole and Davie 1969).
func EuclidWins(x, y nat.Nat) bool {
	a, b := nat.Min(x, y), nat.Max(x, y)
	return !a.IsZero() && (a.Equal(b) || a.Mul(a).Less(b.Mul(b.Sub(a))))
}

func (euclid) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s := states[0]
	piles, err := quotients(work, s)
	if err != nil {
		return nil, err
	}
	v, _ := ordered{}.Decide(work, []game.State{piles}, misere) // it cannot fail
	v.Moves = fromPiles(s, v.Moves)
	a, b := nat.Min(s[0], s[1]), nat.Max(s[0], s[1])
	switch {
	case misere:
		v.Reason = "taking the quotients of Euclid's algorithm as ordered piles, " + v.Reason
	case b.Mod(a).IsZero():
		v.Reason = a.Brief() + " divides " + b.Brief()
	default:
		v.Reason = fmt.Sprintf("%s/%s is %s the golden ratio", b.Brief(), a.Brief(), choose(EuclidWins(a, b), "above", "below"))
	}
	v.Explain = saying(append([]string{
		"The quotients of Euclid's algorithm begin " + nat.Join(piles[:min(len(piles), mostListed)], ", ") + ". A move lowers the first of them, so they act as piles that are taken in order.",
	}, rowTheorem...)...)
	return v, nil
}
