package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/row"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Ordered is the game in which a move takes any amount from the first pile that is
// not empty. Package row has its theorem.
var Ordered game.Game = ordered{}

type ordered struct {
	inOrder
	likeNimHeap
}

var _ interface {
	game.Valuer
	game.Decider
	game.Theorist
	game.Lister
	game.Periodic
} = ordered{}

func (ordered) Name() string  { return "ordered" }
func (ordered) Rules() string { return "Take any amount from the first pile that is not empty." }

// inOrder is the moves of a row of piles.
type inOrder struct{}

func (inOrder) Form() game.Form { return game.Form{Shape: game.Row} }

// frontPile returns the index of the first pile that is not empty, or -1.
func frontPile(s game.State) int {
	return slices.IndexFunc(s, func(pile nat.Nat) bool { return !pile.IsZero() })
}

func (inOrder) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	front := frontPile(s)
	if front < 0 {
		return theseMoves()
	}
	return takings(s, front, nat.One, s[front])
}

func (inOrder) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	return m.Heap == frontPile(s) && isTaking(s, m), nil
}

func (ordered) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return row.Value(s), claim.Proven, nil
}

// MovesTo inverts row.Value: the front piles 1, 2, … have the values 0, 1, … but for
// that of the rest, which the empty pile has.
func (ordered) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	front := frontPile(s)
	if front < 0 {
		return theseMoves()
	}
	rest := row.Value(s[front+1:])
	switch {
	case value.Less(rest):
		return loweringTo(s, front, value.Inc())
	case value.Equal(rest):
		return loweringTo(s, front, nat.Zero)
	}
	return loweringTo(s, front, value)
}

func (ordered) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	if of.Misere() {
		return proven(of, pattern.Row{Misere: true}), true
	}
	return normalTheorem(of, pattern.Row{})
}

func (ordered) Decide(_ *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	return decideRow(states[0], misere), nil
}

func decideRow(piles game.State, misere bool) *game.Verdict {
	lead := row.LeadOf(piles)
	v := &game.Verdict{
		FirstWins: lead.Wins(misere),
		Basis:     claim.Proven,
		Reason:    rowReason(lead),
		Moves:     theseMoves(),
		Explain:   alreadyWritten(rowTheorem()...),
	}
	if !misere {
		v.Value = new(row.Value(piles))
	}
	if front := frontPile(piles); front >= 0 && v.FirstWins {
		left := nat.Zero
		if row.LeadOf(piles[front+1:]).Wins(misere) {
			left = nat.One // which the opponent must take
		}
		v.Moves = loweringTo(piles, front, left)
	}
	return v
}

func rowReason(lead row.Lead) string {
	count := fmt.Sprintf("(%d) is %s", lead.Ones, words.Parity(lead.Ones))
	switch {
	case !lead.LargerFollows:
		return "no pile is above 1, and the number of piles of 1 " + count
	case lead.Ones == 0:
		return "the front pile has more than one stone"
	}
	return "the number of piles of 1 before the first larger pile " + count
}

func rowTheorem() []string {
	return []string{
		"A pile of one stone leaves no choice, so the players take those in turn.",
		"Whoever meets a larger pile wins: take all of it if the rest is lost for the player who begins it, " +
			"and otherwise leave one stone, which the opponent must take.",
		"With no larger pile every move is forced, and the number of piles decides.",
	}
}
