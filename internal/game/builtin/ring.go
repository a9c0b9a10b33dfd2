package builtin

import (
	"iter"
	"slices"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Ring is Ordered played once from each starting pile. It has one answer for
// each start, so it goes to SolveRing and is never a part of a sum.
var Ring game.Game = ring{}

// ring has the moves of the game that starts at its first pile.
type ring struct{}

func (ring) Name() string                           { return "ring" }
func (ring) Shape() game.Shape                      { return game.Row }
func (ring) Moves(s game.State) iter.Seq[game.Move] { return Ordered.Moves(s) }
func (ring) Legal(s game.State, m game.Move) bool   { return Ordered.Legal(s, m) }

// RingStart is the game from one starting pile.
type RingStart struct {
	FirstWins     bool
	Take          nat.Nat // the one winning move, or 0 if there is none
	ones          int
	largerFollows bool
}

// Reason says why the start has its winner.
func (s RingStart) Reason() string { return rowReason(s.ones, s.largerFollows) }

// RingTheorem returns the reasoning behind every start.
func RingTheorem() []string { return slices.Clone(rowTheorem) }

// SolveRing decides every start, in linear time. It walks backwards from the
// end, where the game goes on with the ring's leading piles.
func SolveRing(piles game.State, misere bool) []RingStart {
	starts := make([]RingStart, len(piles))
	ones, larger := leadingOnes(piles)
	largePiles, unitPiles := 0, 0
	for _, pile := range piles {
		largePiles += choose(nat.One.Less(pile), 1, 0)
		unitPiles += choose(pile.Is(1), 1, 0)
	}
	var take nat.Nat
	// An empty pile starts the same game as the next. The first lap finds that
	// game for the last piles.
	for lap := range 2 {
		for i, pile := range slices.Backward(piles) {
			switch {
			case nat.One.Less(pile):
				restWins := RowWins(choose(largePiles > 1, ones, unitPiles), largePiles > 1, misere)
				ones, take = 0, choose(restWins, pile.Dec(), pile)
			case pile.Is(1):
				ones, take = ones+choose(larger, 1, 0), nat.One
			}
			if lap == 1 {
				wins := RowWins(ones, larger, misere)
				starts[i] = RingStart{wins, choose(wins, take, nat.Zero), ones, larger}
			}
		}
	}
	return starts
}
