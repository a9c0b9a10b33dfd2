package builtin

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Nim is the game in which a move takes any amount from one heap.
var Nim game.Game = nim{}

type nim struct{ likeNimHeap }

var _ interface {
	game.Valuer
	game.Decider
	game.Theorist
	game.Lister
	game.Periodic
} = nim{}

func (nim) Name() string    { return "nim" }
func (nim) Rules() string   { return "Take any amount from one heap." }
func (nim) Form() game.Form { return game.Form{Shape: game.Heaps} }

func (nim) Moves(_ *budget.Work, s game.State) game.MoveSeq { return takings(s, 0, nat.One, s[0]) }

func (nim) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) { return isTaking(s, m), nil }

func (nim) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return s[0], claim.Proven, nil
}

func (nim) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return loweringTo(s, 0, value)
}

func (nim) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	theorem := pattern.Pattern{Of: of, Basis: claim.Proven}
	switch of {
	case claim.Values:
		theorem.Rule, theorem.Takes = pattern.Size(), &pattern.Takes{Any: true}
	case claim.Outcomes:
		theorem.Rule, theorem.Gathers = pattern.LosesAt{Rule: pattern.Fold{}}, true
	case claim.MisereOutcomes:
		theorem.Rule, theorem.Gathers = pattern.Columns{K: pattern.Fixed(nat.One), Misere: true}, true
	}
	return theorem, true
}

// Decide applies Bouton's theorem: the player to move loses when the heaps XOR
// to 0. Misère play differs only when no heap is above 1.
func (nim) Decide(_ *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	heaps := slices.Concat(states...)
	sum, large := heaps.Xor(), 0
	for _, heap := range heaps {
		if nat.One.Less(heap) {
			large++
		}
	}
	v := &game.Verdict{
		FirstWins: !sum.IsZero(),
		Basis:     claim.Proven,
		Reason:    "the nim sum (XOR) of the heaps is " + sum.Brief(),
	}
	switch {
	case !misere:
		v.Value = &sum
	case large == 0:
		v.FirstWins = sum.IsZero()
		v.Reason = "no heap is above 1, and the number of heaps of 1 is " + words.Parity(sum.Clamp())
	default:
		v.Reason += ", and a heap is above 1"
	}
	v.Moves = func(yield func(game.Move, error) bool) {
		for i, heap := range heaps {
			left := heap.Xor(sum)
			othersAreSmall := large == 0 || large == 1 && nat.One.Less(heap)
			if misere && othersAreSmall {
				left = left.Xor(nat.One) // leave an odd number of ones
			}
			if left.Less(heap) && !yield(game.Move{Heap: i, Take: heap.Sub(left), Left: []game.State{{left}}}, nil) {
				return
			}
		}
	}
	v.Explain = func() game.Explanation {
		e := explainNimSum(heaps, sum)
		if misere {
			e.Steps = append(e.Steps, "In misère play do the same until your move would leave no heap above 1. "+
				"Then leave an odd number of heaps of 1.")
		}
		return e
	}
	return v, nil
}

func explainNimSum(heaps nat.Tuple, sum nat.Nat) game.Explanation {
	table, fits := binaryTable(heaps, "XOR", binaryDigits(sum))
	steps := []string{"Write the heaps in binary and add each column without carrying: that gives " + sum.Brief() + "."}
	steps = append(steps, table...)
	steps = append(steps, "Leave an even number of ones in every column. Any move from there makes a column odd, "+
		"and one move in a heap that has the highest odd column makes them all even again.")
	return game.Explanation{Steps: steps, Cut: !fits}
}

// likeNimHeap serves every game in which a heap that stands alone is a nim heap.
type likeNimHeap struct{}

func (likeNimHeap) Losing(
	_ *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	heap := losingValue(misere)
	if from.AtMost(heap) && heap.AtMost(to) {
		yield(game.State{heap})
	}
	return claim.Proven, nil
}

func (likeNimHeap) Period(_ *budget.Work, of claim.Subject) (game.Period, error) {
	p := game.Period{Period: nat.One, Basis: claim.Proven, Rule: "take the whole heap"}
	switch of {
	case claim.Values:
		p.Saltus, p.Proof = nat.One, "a heap's nim value is its size"
	case claim.Outcomes:
		p.Preperiod, p.Proof = nat.One, "every heap but 0 can be taken whole"
	case claim.MisereOutcomes:
		p.Preperiod, p.Proof = nat.New(2), "every heap above 1 can be cut to 1"
		p.Rule = "leave 1"
	}
	return p, nil
}
