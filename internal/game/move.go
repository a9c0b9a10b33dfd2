package game

import (
	"cmp"
	"iter"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Move is a move within one state.
type Move struct {
	Heap  int       // which of the state's heaps is played, from 0
	Take  nat.Nat   // how much leaves that heap
	Takes []nat.Nat // if several heaps are played, how much leaves each; Heap is the first
	Left  []State   // what replaces the state
	// Whole, if Left omits pairs of equal states for their number, says in words all that is left.
	Whole string
}

// MoveSeq yields moves. An error ends it.
type MoveSeq = iter.Seq2[Move, error]

// Taking returns the move that takes an amount from heap i of s.
func Taking(s State, i int, take nat.Nat) Move {
	return Move{Heap: i, Take: take, Left: []State{s.With(i, s[i].Sub(take))}}
}

// TakingEach returns the move that takes an amount from each heap of s, not all 0.
func TakingEach(s State, takes []nat.Nat) Move {
	left := make(State, len(s))
	m, played := Move{Left: []State{left}}, 0
	for i, take := range slices.Backward(takes) {
		left[i] = s[i].Sub(take)
		if !take.IsZero() {
			m.Heap, m.Take = i, take
			played++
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
	return cmp.Or(
		cmp.Compare(a.Heap, b.Heap),
		a.Take.Cmp(b.Take),
		slices.CompareFunc(a.Takes, b.Takes, nat.Nat.Cmp))
}

// SameResult reports whether two moves leave the same states.
func SameResult(a, b Move) bool { return slices.EqualFunc(a.Left, b.Left, State.Equal) }

// Where yields the moves or the plays that pass a test. An error of the test ends it.
func Where[M Move | Play](moves iter.Seq2[M, error], test func(M) (bool, error)) iter.Seq2[M, error] {
	return func(yield func(M, error) bool) {
		var none M
		for move, err := range moves {
			passes := false
			if err == nil {
				passes, err = test(move)
			}
			if err != nil {
				yield(none, err)
				return
			}
			if passes && !yield(move, nil) {
				return
			}
		}
	}
}

// AnyOption reports whether the result of Options has any.
func AnyOption(options [][]State, err error) (bool, error) {
	if _, isAbridged := abridged(err); isAbridged {
		return true, nil
	}
	return len(options) > 0, err
}

// CanMove reports whether s has any move.
func CanMove(work *budget.Work, g Game, s State) (bool, error) {
	if packer, ok := g.(Packer); ok {
		return packer.CanMove(work, s)
	}
	if lister, ok := g.(OptionLister); ok {
		return AnyOption(lister.Options(work, s))
	}
	for _, err := range g.Moves(work, s) {
		return err == nil, err
	}
	return false, nil
}
