// Package game holds the words that the rest of Takeaway shares: game,
// position, move, verdict, limit and error.
package game

import (
	"cmp"
	"iter"
	"slices"

	"example.com/takeaway/internal/base/nat"
)

// Shape says how a game's numbers are grouped into independent states.
type Shape int

const (
	// Heaps means that each number is a state of its own.
	Heaps Shape = iota
	// Limited means that a state is an opening N, or N and the most that may be taken.
	Limited
	// Row means that all the numbers together are one state.
	Row
)

// State is one independent component of a position. It is never changed.
type State = nat.Tuple

// Move is a move within one state.
type Move struct {
	Heap  int       // which of the state's heaps is played, from 0
	Take  nat.Nat   // how much leaves that heap
	Takes []nat.Nat // if several heaps are played, how much leaves each; Heap is the first
	Left  []State   // what replaces the state
}

// Taking returns the move that takes an amount from heap i of s.
func Taking(s State, i int, take nat.Nat) Move {
	return Move{Heap: i, Take: take, Left: []State{s.With(i, s[i].Sub(take))}}
}

// TakingEach returns the move that takes an amount from each heap of s, not all 0.
func TakingEach(s State, takes []nat.Nat) Move {
	left, played := make(State, len(s)), 0
	m := Move{Left: []State{left}}
	for i, take := range slices.Backward(takes) {
		if left[i] = s[i].Sub(take); !take.IsZero() {
			m.Heap, m.Take, played = i, take, played+1
		}
	}
	if played > 1 {
		m.Takes = slices.Clone(takes)
	}
	return m
}

// Splitting returns the move that takes an amount from a heap and leaves two.
func Splitting(take, a, b nat.Nat) Move { return Move{Take: take, Left: []State{{a}, {b}}} }

// CompareMoves orders moves by heap and then by smallest take.
func CompareMoves(a, b Move) int {
	return cmp.Or(cmp.Compare(a.Heap, b.Heap), a.Take.Cmp(b.Take), slices.CompareFunc(a.Takes, b.Takes, nat.Nat.Cmp))
}

// Sized is a Row game with a fixed number of heaps.
type Sized interface{ Size() int }

// SizeOf returns how many heaps a state of g must have, or 0 if that is free.
func SizeOf(g Game) int {
	if sized, ok := g.(Sized); ok {
		return sized.Size()
	}
	return 0
}

// Game is a set of rules. What else a game knows, it offers through the
// optional interfaces in theory.go.
type Game interface {
	// Name returns the game as the command line reads it.
	Name() string
	Shape() Shape
	// Moves yields every legal move, by heap and then by smallest take. Code that
	// may meet a Custom game calls MovesOf instead.
	Moves(s State) iter.Seq[Move]
	// Legal reports whether Moves would yield m, without listing the moves.
	Legal(s State, m Move) bool
}

// SameResult reports whether two moves leave the same states.
func SameResult(a, b Move) bool { return slices.EqualFunc(a.Left, b.Left, State.Equal) }
