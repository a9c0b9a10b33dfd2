package builtin

import (
	"iter"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// between yields lo to hi, both included.
func between(lo, hi nat.Nat) iter.Seq[nat.Nat] {
	return func(yield func(nat.Nat) bool) {
		for n := lo; n.AtMost(hi) && yield(n); {
			n = n.Inc()
		}
	}
}

// takings yields the moves that take lo to hi from heap i, as far as it allows.
func takings(s game.State, i int, lo, hi nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for take := range between(lo, nat.Min(hi, s[i])) {
			if !yield(game.Taking(s, i, take), nil) {
				return
			}
		}
	}
}

// theseMoves yields the given moves.
func theseMoves(moves ...game.Move) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for _, move := range moves {
			if !yield(move, nil) {
				return
			}
		}
	}
}

// failedMoves yields only an error.
func failedMoves(err error) game.MoveSeq {
	return func(yield func(game.Move, error) bool) { yield(game.Move{}, err) }
}

// loweringTo yields the move that lowers heap i to the given size, if that is lower.
func loweringTo(s game.State, i int, size nat.Nat) game.MoveSeq {
	if s[i].AtMost(size) {
		return theseMoves()
	}
	return theseMoves(game.Taking(s, i, s[i].Sub(size)))
}

// movesLeaving yields those of some moves that leave a state which passes a test. None may split.
func movesLeaving(moves game.MoveSeq, test func(left game.State) bool) game.MoveSeq {
	return game.Where(moves, func(m game.Move) (bool, error) { return test(m.Left[0]), nil })
}

// fitsHeap reports whether m names a heap of s, and takes from 1 chip to all of it.
func fitsHeap(s game.State, m game.Move) bool {
	return m.Heap >= 0 && m.Heap < len(s) && !m.Take.IsZero() && m.Take.AtMost(s[m.Heap])
}

// isTaking reports whether m takes at least one chip from one heap and does no more.
func isTaking(s game.State, m game.Move) bool {
	return fitsHeap(s, m) && game.SameResult(m, game.Taking(s, m.Heap, m.Take))
}

// isSplit reports whether m takes its amount from a heap and leaves two that are not empty.
func isSplit(s game.State, m game.Move) bool {
	if len(m.Left) != 2 || len(m.Left[0]) != 1 || len(m.Left[1]) != 1 {
		return false
	}
	a, b := m.Left[0][0], m.Left[1][0]
	return !a.IsZero() && !b.IsZero() && a.Add(b).Add(m.Take).Equal(s[0])
}

// takesOf returns what a move takes from each heap, and from how many it takes
// anything. That is none if it does more than lower some heaps of s.
func takesOf(s game.State, m game.Move) (takes []nat.Nat, played int) {
	if len(m.Left) != 1 || len(m.Left[0]) != len(s) {
		return nil, 0
	}
	for i, left := range m.Left[0] {
		if s[i].Less(left) {
			return nil, 0
		}
		takes = append(takes, s[i].Sub(left))
		if left.Less(s[i]) {
			played++
		}
	}
	return takes, played
}

func largestHeap(states []game.State) (largest nat.Nat) {
	for _, s := range states {
		largest = nat.Max(largest, s.Largest())
	}
	return largest
}

// yieldHeaps yields the heaps of a range that pass a test.
func yieldHeaps(from, to nat.Nat, test func(nat.Nat) bool, yield func(game.State) bool) {
	for heap := range between(from, to) {
		if test(heap) && !yield(game.State{heap}) {
			return
		}
	}
}
