// Package play is a game against the solver: its choice of move, and the player's moves as text.
package play

import (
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
			if part.Game.Form().Shape == game.Limited {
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
	limiter, ok := g.(game.Limiter)
	if !ok {
		return nil
	}
	return new(limiter.Limit(state))
}
