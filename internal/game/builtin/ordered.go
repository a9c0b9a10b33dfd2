package builtin

import (
	"fmt"
	"iter"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Ordered is the game in which a move takes any amount from the first pile that is not empty.
var Ordered game.Game = ordered{}

type ordered struct{}

var _ interface {
	game.Valuer
	game.Decider
	game.Lister
	game.Periodic
} = ordered{}

func (ordered) Name() string      { return "ordered" }
func (ordered) Shape() game.Shape { return game.Row }

// frontPile returns the index of the first pile that is not empty, or -1.
func frontPile(s game.State) int {
	return slices.IndexFunc(s, func(pile nat.Nat) bool { return !pile.IsZero() })
}

func (ordered) Moves(s game.State) iter.Seq[game.Move] {
	front := max(frontPile(s), 0)
	return takings(s, front, nat.One, s[front])
}

func (ordered) Legal(s game.State, m game.Move) bool {
	return m.Heap == frontPile(s) && isTaking(s, m)
}

// rowValue works back from the last pile. A pile of n in front of a row worth r
// has the options r and those of smaller piles, so piles 1, 2, … take the values
// 0, 1, … with r left out.
func rowValue(piles game.State) (value nat.Nat) {
	for _, pile := range slices.Backward(piles) {
		if value.Less(pile) {
			value = pile
		} else if !pile.IsZero() {
			value = pile.Dec()
		}
	}
	return value
}

func (ordered) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return rowValue(s), claim.Proven, nil
}

func (ordered) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	front := frontPile(s)
	if front < 0 {
		return listed()
	}
	switch value.Cmp(rowValue(s[front+1:])) {
	case -1:
		return leaving(s, front, value.Inc())
	case 0:
		return leaving(s, front, nat.Zero)
	}
	return leaving(s, front, value)
}

// RowWins says whether the player to move wins a row that begins with so many
// piles of one stone. Those moves are forced, and whoever meets a larger pile
// wins: taking all of it or all but one settles who begins the rest.
func RowWins(ones int, largerFollows, misere bool) bool {
	return (ones&1 == 0) == (largerFollows || misere)
}

// leadingOnes counts the piles of one before the first larger pile.
func leadingOnes(piles game.State) (ones int, largerFollows bool) {
	for _, pile := range piles {
		if nat.One.Less(pile) {
			return ones, true
		}
		ones += pile.Clamp()
	}
	return ones, false
}

func rowReason(ones int, largerFollows bool) string {
	parity := choose(ones%2 == 0, "even", "odd")
	switch {
	case !largerFollows:
		return fmt.Sprintf("no pile is above 1, and the number of piles of 1 (%d) is %s", ones, parity)
	case ones == 0:
		return "the front pile has more than one stone"
	}
	return fmt.Sprintf("the number of piles of 1 before the first larger pile (%d) is %s", ones, parity)
}

var rowTheorem = []string{
	"A pile of one stone leaves no choice, so the players take those in turn.",
	"Whoever meets a larger pile wins: take all of it if the rest is lost for the player who begins it, and otherwise leave one stone, which the opponent must take.",
	"With no larger pile every move is forced, and the number of piles decides.",
}

func (ordered) Decide(_ *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s := states[0]
	ones, larger := leadingOnes(s)
	v := &game.Verdict{Basis: claim.Proven, FirstWins: RowWins(ones, larger, misere), Reason: rowReason(ones, larger), Moves: listed(), Explain: saying(rowTheorem...)}
	if !misere {
		v.Value = new(rowValue(s))
	}
	if front := frontPile(s); front >= 0 && v.FirstWins {
		ones, larger = leadingOnes(s[front+1:])
		v.Moves = leaving(s, front, choose(RowWins(ones, larger, misere), nat.One, nat.Zero))
	}
	return v, nil
}

// Losing and Period speak of single piles, which are nim heaps.

func (ordered) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	return nim{}.Losing(work, from, to, misere, yield)
}

func (ordered) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	return nim{}.Period(work, of)
}
