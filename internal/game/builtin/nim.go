package builtin

import (
	"iter"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Nim is the game in which a move takes any amount from one heap.
var Nim game.Game = nim{}

type nim struct{}

var _ interface {
	game.Valuer
	game.Decider
	game.Lister
	game.Periodic
} = nim{}

func (nim) Name() string      { return "nim" }
func (nim) Shape() game.Shape { return game.Heaps }

func (nim) Moves(s game.State) iter.Seq[game.Move] { return takings(s, 0, nat.One, s[0]) }
func (nim) Legal(s game.State, m game.Move) bool   { return isTaking(s, m) }

func (nim) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return s[0], claim.Proven, nil
}

func (nim) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return leaving(s, 0, value)
}

// Decide applies Bouton's theorem: the player to move loses when the heaps XOR
// to 0. Misère play differs only when no heap is above 1.
func (nim) Decide(_ *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	heaps := heapsOf(states)
	sum, large := NimSum(heaps), 0
	for _, heap := range heaps {
		large += choose(nat.One.Less(heap), 1, 0)
	}
	v := &game.Verdict{Basis: claim.Proven, FirstWins: !sum.IsZero(), Reason: "the nim sum (XOR) of the heaps is " + sum.Brief()}
	switch {
	case !misere:
		v.Value = &sum
	case large == 0:
		v.FirstWins = sum.IsZero()
		v.Reason = "no heap is above 1, and the number of heaps of 1 is " + choose(sum.IsZero(), "even", "odd")
	default:
		v.Reason += ", and a heap is above 1"
	}
	v.Moves = func(yield func(game.Move, error) bool) {
		for i, heap := range heaps {
			left := heap.Xor(sum)
			if misere && large == choose(nat.One.Less(heap), 1, 0) {
				left = left.Xor(nat.One) // the other heaps are all 0 or 1: leave an odd number of ones
			}
			if left.Less(heap) && !yield(game.Move{Heap: i, Take: heap.Sub(left), Left: []game.State{{left}}}, nil) {
				return
			}
		}
	}
	v.Explain = func() (game.Explanation, error) {
		e := explainNimSum(heaps, sum)
		if misere {
			e.Steps = append(e.Steps, "In misère play do the same until your move would leave no heap above 1. Then leave an odd number of heaps of 1.")
		}
		return e, nil
	}
	return v, nil
}

// NimSum returns the XOR of the heaps.
func NimSum(heaps []nat.Nat) (sum nat.Nat) {
	for _, heap := range heaps {
		sum = sum.Xor(heap)
	}
	return sum
}

func explainNimSum(heaps []nat.Nat, sum nat.Nat) game.Explanation {
	table, fits := binaryTable(heaps, "XOR", func(column int) string { return choose(sum.Bit(column), "1", "0") })
	steps := append([]string{"Write the heaps in binary and add each column without carrying: that gives " + sum.Brief() + "."}, table...)
	steps = append(steps, "Leave an even number of ones in every column. Any move from there makes a column odd, and one move in a heap that has the highest odd column makes them all even again.")
	return game.Explanation{Steps: steps, Truncated: !fits}
}

func (nim) Losing(_ *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	if heap := choose(misere, nat.One, nat.Zero); from.AtMost(heap) && heap.AtMost(to) {
		yield(game.State{heap})
	}
	return claim.Proven, nil
}

func (nim) Period(_ *budget.Work, of claim.Subject) (game.Period, error) {
	switch of {
	case claim.Values:
		return game.Period{Basis: claim.Proven, Period: nat.One, Saltus: nat.One, Proof: "a heap's nim value is its size", Rule: "take the whole heap"}, nil
	case claim.Outcomes:
		return game.Period{Basis: claim.Proven, Preperiod: nat.One, Period: nat.One, Proof: "every heap but 0 can be taken whole", Rule: "take the whole heap"}, nil
	}
	return game.Period{Basis: claim.Proven, Preperiod: nat.New(2), Period: nat.One, Proof: "every heap above 1 can be cut to 1", Rule: "leave 1"}, nil
}
