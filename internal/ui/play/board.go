// Package play is a game against the solver: its choice of move, and the player's moves as text.
package play

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Heap is one heap of a position. A player names heaps by their place among all of them, from 1.
type Heap struct {
	Part, State, Index int // its part, its state within that, and its place within the state
	Size               nat.Nat
	Limit              *nat.Nat // in times:K, the most that may be taken
}

// Heaps lists the heaps of a position.
func Heaps(p game.Position) (heaps []Heap) {
	for i, part := range p {
		for j, state := range part.States {
			if part.Game.Shape() == game.Limited {
				// The state's second number is a limit, and no heap.
				heaps = append(heaps, Heap{Part: i, State: j, Size: state[0], Limit: limitOf(part.Game, state)})
				continue
			}
			for k, size := range state {
				heaps = append(heaps, Heap{Part: i, State: j, Index: k, Size: size})
			}
		}
	}
	return heaps
}

// limitOf returns the most that may be taken from a Limited state, or nil if the game does not say.
func limitOf(g game.Game, state game.State) *nat.Nat {
	simplifier, ok := g.(game.Simplifier)
	if !ok {
		return nil
	}
	return &simplifier.Simplest(state)[1]
}

// Legal returns the first legal plays, and whether there are more.
func Legal(work *budget.Work, p game.Position, most int) (plays []game.Play, more bool, err error) {
	for play, err := range p.Plays(work) {
		if err != nil || len(plays) == most {
			return plays, true, err
		}
		plays = append(plays, play)
	}
	return plays, false, nil
}
