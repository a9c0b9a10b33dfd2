// Package row solves piles that are taken in order: a move takes any amount from
// the first pile that is not empty.
//
// A pile of one stone leaves no choice. Whoever meets a larger pile wins, because
// taking all of it or all but one settles who begins the rest. So only the piles
// of one before the first larger pile decide the winner.
package row

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Lead is how a row begins.
type Lead struct {
	Ones          int // the piles of one before the first larger pile
	LargerFollows bool
}

// LeadOf returns how a row begins. Empty piles do not count.
func LeadOf(piles nat.Tuple) (lead Lead) {
	for _, pile := range piles {
		if nat.One.Less(pile) {
			lead.LargerFollows = true
			break
		}
		lead.Ones += pile.Clamp()
	}
	return lead
}

// Wins reports whether the player to move wins. After an even number of forced
// moves it is that player's turn again: to meet the larger pile, or to be stuck.
func (l Lead) Wins(misere bool) bool {
	return (l.Ones&1 == 0) == (l.LargerFollows || misere)
}

// Value returns the nim value of a row, in one pass from the last pile.
//
// A pile of n in front of a row worth r has the options r and those of smaller
// piles. So the piles 1, 2, … take the values 0, 1, … with r left out.
func Value(piles nat.Tuple) (value nat.Nat) {
	for _, pile := range slices.Backward(piles) {
		if value.Less(pile) {
			value = pile
		} else if !pile.IsZero() {
			value = pile.Dec()
		}
	}
	return value
}

// Quotients returns the quotients of Euclid's algorithm on two numbers, as far as
// they matter as a row. Once a pile differs from the one before it, those behind
// cannot change the value of the piles in front.
func Quotients(work *budget.Work, x, y nat.Nat) (piles nat.Tuple, err error) {
	smaller, larger := nat.Min(x, y), nat.Max(x, y)
	for !smaller.IsZero() {
		if work.Cancelled() {
			return nil, work.Stopped("after %d steps of Euclid's algorithm", len(piles))
		}
		quotient, remainder := larger.DivMod(smaller)
		piles = append(piles, quotient)
		if len(piles) > 2 && !quotient.Equal(piles[1]) {
			break
		}
		smaller, larger = remainder, smaller
	}
	return piles, nil
}
