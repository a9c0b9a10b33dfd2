package builtin

import (
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/row"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Ring is Ordered played once from each starting pile.
var Ring game.Game = ring{}

type ring struct{ inOrder }

var _ interface {
	game.Circular
	game.Theorist
} = ring{}

func (ring) Name() string { return "ring" }

func (ring) Rules() string {
	return "Piles stand in a ring. From a starting pile, going clockwise, " +
		"take any amount from the first pile that is not empty. Each start has its own answer."
}

func (ring) FromOneStart() game.Game { return Ordered }

// Starts takes linear time in all.
func (ring) Starts(piles game.State, misere, explain bool) (starts []game.Start, theorem []string) {
	starts = make([]game.Start, len(piles))
	row.Ring(piles, misere, func(i int, start row.Start) {
		starts[i] = game.Start{FirstWins: start.FirstWins, Take: start.Take}
		if explain {
			starts[i].Reason = rowReason(start.Lead)
		}
	})
	if explain {
		theorem = rowTheorem()
	}
	return starts, theorem
}

func (ring) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return proven(of, pattern.EachStart{Misere: of.Misere()}), of != claim.Values
}
