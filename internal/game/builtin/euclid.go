package builtin

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/row"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Euclid is the game in which a move takes a multiple of the smaller of two
// numbers from the larger, until one is 0.
//
// It is Ordered in disguise: the quotients of Euclid's algorithm are the piles.
var Euclid game.Game = euclid{}

type euclid struct{}

var _ interface {
	game.Valuer
	game.Decider
	game.Theorist
} = euclid{}

func (euclid) Name() string    { return "euclid" }
func (euclid) Form() game.Form { return game.Form{Shape: game.Row, Heaps: 2} }

func (euclid) Rules() string {
	return "Two numbers. Take a multiple of the smaller from the larger; the game ends at a zero."
}

func (euclid) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for i, heap := range s {
			other := s[1-i]
			for take := other; !take.IsZero() && take.AtMost(heap); take = take.Add(other) {
				if !yield(game.Taking(s, i, take), nil) {
					return
				}
			}
		}
	}
}

func (euclid) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	return isTaking(s, m) && !s[1-m.Heap].IsZero() && m.Take.Mod(s[1-m.Heap]).IsZero(), nil
}

// fromQuotients turns moves in the first quotient into moves in the larger number,
// or in either if they are equal.
func fromQuotients(s game.State, moves game.MoveSeq) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for move, err := range moves {
			for i, heap := range s {
				other := s[1-i]
				if other.AtMost(heap) && !yield(game.Taking(s, i, move.Take.Mul(other)), err) {
					return
				}
			}
		}
	}
}

func (euclid) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	piles, err := row.Quotients(work, s[0], s[1])
	return row.Value(piles), claim.Proven, err
}

func (euclid) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	piles, err := row.Quotients(work, s[0], s[1])
	if err != nil {
		return failedMoves(err)
	}
	return fromQuotients(s, ordered{}.MovesTo(work, piles, value))
}

func (euclid) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	if of.Misere() {
		return proven(of, pattern.Quotients{Row: pattern.Row{Misere: true}}), true
	}
	return normalTheorem(of, pattern.Quotients{})
}

// Decide words normal play as Cole and Davie (1969) do: for 1 ≤ a ≤ b, the player to
// move wins when a divides b or b/a exceeds the golden ratio.
func (euclid) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s := states[0]
	piles, err := row.Quotients(work, s[0], s[1])
	if err != nil {
		return nil, err
	}
	v := decideRow(piles, misere)
	v.Moves = fromQuotients(s, v.Moves)
	a, b := nat.Min(s[0], s[1]), s.Largest()
	switch {
	case misere:
		v.Reason = "taking the quotients of Euclid's algorithm as ordered piles, " + v.Reason
	case len(piles) == 1:
		v.Reason = a.Brief() + " divides " + b.Brief()
	case v.FirstWins:
		v.Reason = b.Brief() + "/" + a.Brief() + " is above the golden ratio"
	default:
		v.Reason = b.Brief() + "/" + a.Brief() + " is below the golden ratio"
	}
	v.Explain = func() game.Explanation {
		first := nat.Join(piles[:min(len(piles), words.MostListed)], ", ")
		disguise := "The quotients of Euclid's algorithm begin " + first +
			". A move lowers the first of them, so they act as piles that are taken in order."
		return game.Explanation{Steps: append([]string{disguise}, rowTheorem()...)}
	}
	return v, nil
}
