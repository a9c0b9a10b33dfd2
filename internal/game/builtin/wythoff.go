package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Wythoff is the game in which a move takes from one of two heaps, or equally from both.
var Wythoff game.Game = &wythoff{}

// wythoff's nim values have no known formula, so sums use a table.
type wythoff struct {
	values [][]int32 // by the smaller heap, then the larger
}

var _ interface {
	game.Cacher
	game.Preparer
	game.Valuer
	game.Decider
	game.Theorist
	game.Lister
} = (*wythoff)(nil)

func (*wythoff) Name() string { return "wythoff" }
func (*wythoff) Rules() string {
	return "Two heaps. Take any amount from one, or the same amount from both."
}
func (*wythoff) Form() game.Form  { return game.Form{Shape: game.Row, Heaps: 2} }
func (*wythoff) Fresh() game.Game { return &wythoff{} }

func takingBoth(s game.State, take nat.Nat) game.Move {
	return game.TakingEach(s, []nat.Nat{take, take})
}

func (*wythoff) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for take := range between(nat.One, s[0]) {
			if !yield(game.Taking(s, 0, take), nil) {
				return
			}
			if take.AtMost(s[1]) && !yield(takingBoth(s, take), nil) {
				return
			}
		}
		takings(s, 1, nat.One, s[1])(yield)
	}
}

func (*wythoff) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	takes, played := takesOf(s, m)
	return played == 1 || played == 2 && takes[0].Equal(takes[1]), nil
}

func (*wythoff) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return proven(of, pattern.Beatty{Gap: 1, Misere: of.Misere()}), of != claim.Values
}

// goldenFloor returns ⌊kφ⌋ exactly.
func goldenFloor(k nat.Nat) nat.Nat { return pattern.Beatty{Gap: 1}.Lower(k) }

// WythoffPair returns the losing pair whose heaps differ by k: ⌊kφ⌋ and ⌊kφ⌋+k
// (Wythoff 1907). Misère play has 2 2 and 0 1 in place of 0 0 and 1 2.
func WythoffPair(k nat.Nat, misere bool) (lower, upper nat.Nat) {
	switch {
	case misere && k.IsZero():
		lower = nat.New(2)
	case misere && k.Is(1):
		lower = nat.Zero
	default:
		lower = goldenFloor(k)
	}
	return lower, lower.Add(k)
}

// partner returns the other heap of the one losing pair that holds n. With k = ⌊(n+1)/φ⌋,
// either n is ⌊kφ⌋, the lower heap of pair k, or it is the upper heap of the pair that holds k.
func partner(n nat.Nat, misere bool) nat.Nat {
	switch {
	case misere && n.Is(2):
		return n
	case misere && n.AtMost(nat.One):
		return n.Xor(nat.One)
	}
	k := goldenFloor(n.Inc()).Sub(n.Inc()) // since 1/φ = φ − 1
	if goldenFloor(k).Equal(n) {
		return n.Add(k)
	}
	return k
}

func (*wythoff) Decide(_ *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s := states[0]
	smaller := nat.Min(s[0], s[1])
	k := s.Largest().Sub(smaller)
	lower, upper := WythoffPair(k, misere)
	moves := func(yield func(game.Move, error) bool) {
		var found []game.Move
		for i, heap := range s {
			if left := partner(s[1-i], misere); left.Less(heap) {
				found = append(found, game.Taking(s, i, heap.Sub(left)))
			}
		}
		if lower.Less(smaller) {
			found = append(found, takingBoth(s, smaller.Sub(lower)))
		}
		slices.SortFunc(found, game.CompareMoves)
		theseMoves(found...)(yield)
	}
	return &game.Verdict{
		FirstWins: !lower.Equal(smaller),
		Basis:     claim.Proven,
		Reason: fmt.Sprintf("the losing pair with a difference of %s is %s and %s",
			k.Brief(), lower.Brief(), upper.Brief()),
		Moves:   moves,
		Explain: func() game.Explanation { return explainWythoff(misere) },
	}, nil
}

func explainWythoff(misere bool) game.Explanation {
	pairs := "0 0, 1 2, 3 5, 4 7, 6 10, …"
	if misere {
		pairs = "3 5, 4 7, 6 10, …, and in misère play 0 1 and 2 2 before them."
	}
	return game.Explanation{Steps: []string{
		"The losing pairs are ⌊kφ⌋ and ⌊kφ⌋ + k, where φ is the golden ratio: " + pairs,
		"Each number is in one pair, and each difference belongs to one pair. " +
			"A move keeps a heap or keeps the difference, so none leads from a losing pair to another.",
		"From anywhere else, lower one heap to the other's partner, " +
			"or lower both to the pair with the same difference.",
	}}
}

// Losing stops at the first pair that leaves the range, since the upper heaps rise with the lower.
func (*wythoff) Losing(
	_ *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	for heap := range between(from, to) {
		other := partner(heap, misere)
		if to.Less(other) || heap.AtMost(other) && !yield(game.State{heap, other}) {
			break
		}
	}
	return claim.Proven, nil
}
