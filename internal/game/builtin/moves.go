package builtin

import (
	"iter"
	"slices"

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
func takings(s game.State, i int, lo, hi nat.Nat) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for take := range between(lo, nat.Min(hi, s[i])) {
			if !yield(game.Taking(s, i, take)) {
				return
			}
		}
	}
}

// isTaking reports whether m takes at least one chip from one heap and does no more.
func isTaking(s game.State, m game.Move) bool {
	return m.Heap >= 0 && m.Heap < len(s) && !m.Take.IsZero() && m.Take.AtMost(s[m.Heap]) &&
		game.SameResult(m, game.Taking(s, m.Heap, m.Take))
}

// listed yields the given moves.
func listed(moves ...game.Move) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for _, move := range moves {
			if !yield(move, nil) {
				return
			}
		}
	}
}

// leaving yields the move that lowers heap i to the given size, if that is lower.
func leaving(s game.State, i int, size nat.Nat) game.MoveSeq {
	if s[i].AtMost(size) {
		return listed()
	}
	return listed(game.Taking(s, i, s[i].Sub(size)))
}

// heapsOf joins the numbers of several states.
func heapsOf(states []game.State) []nat.Nat {
	heaps := make([]nat.Nat, 0, len(states))
	for _, s := range states {
		heaps = append(heaps, s...)
	}
	return heaps
}

func largestHeap(states []game.State) (largest nat.Nat) {
	for _, s := range states {
		largest = nat.Max(largest, slices.MaxFunc(s, nat.Nat.Cmp))
	}
	return largest
}

// unfailing yields moves that cannot fail to be found.
func unfailing(moves iter.Seq[game.Move]) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		moves(func(m game.Move) bool { return yield(m, nil) })
	}
}

// failing yields only an error.
func failing(err error) game.MoveSeq {
	return func(yield func(game.Move, error) bool) { yield(game.Move{}, err) }
}

// those yields the moves for which keep holds.
func those(moves iter.Seq[game.Move], keep func(game.Move) bool) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		moves(func(m game.Move) bool { return !keep(m) || yield(m, nil) })
	}
}

// takesOf returns what a move takes from each heap, if it only lowers some heaps of s.
func takesOf(s game.State, m game.Move) (takes []nat.Nat, played int) {
	if len(m.Left) != 1 || len(m.Left[0]) != len(s) {
		return nil, 0
	}
	for i, left := range m.Left[0] {
		if s[i].Less(left) {
			return nil, 0
		}
		takes, played = append(takes, s[i].Sub(left)), played+choose(left.Less(s[i]), 1, 0)
	}
	return takes, played
}

// isSplit reports whether m takes its amount from a heap and leaves two that are not empty.
func isSplit(s game.State, m game.Move) bool {
	if len(m.Left) != 2 || len(m.Left[0]) != 1 || len(m.Left[1]) != 1 {
		return false
	}
	a, b := m.Left[0][0], m.Left[1][0]
	return !a.IsZero() && !b.IsZero() && a.Add(b).Add(m.Take).Equal(s[0])
}

// losingWhere lists the heaps of a range that pass a test.
func losingWhere(from, to nat.Nat, loses func(nat.Nat) bool, yield func(game.State) bool) {
	for heap := range between(from, to) {
		if loses(heap) && !yield(game.State{heap}) {
			return
		}
	}
}
