package builtin

import (
	"iter"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
)

// Staircase is the game in which a move puts any coins one step down.
//
// It is nim on the first, third, fifth… steps: coins that are moved onto one of
// those can be moved straight on, which undoes the change.
var Staircase game.Game = staircase{}

type staircase struct{}

var _ interface {
	game.Taker
	game.Describer
	game.Valuer
	game.Decider
	game.Periodic
} = staircase{}

func (staircase) Name() string      { return "staircase" }
func (staircase) Shape() game.Shape { return game.Row }

func descending(s game.State, step int, coins nat.Nat) game.Move {
	m := game.Taking(s, step, coins)
	if step > 0 {
		m.Left[0][step-1] = s[step-1].Add(coins)
	}
	return m
}

func (staircase) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for step := range s {
			for coins := range between(nat.One, s[step]) {
				if !yield(descending(s, step, coins)) {
					return
				}
			}
		}
	}
}

func (staircase) Legal(s game.State, m game.Move) bool {
	return m.Heap >= 0 && m.Heap < len(s) && !m.Take.IsZero() && m.Take.AtMost(s[m.Heap]) && game.SameResult(m, descending(s, m.Heap, m.Take))
}

func (staircase) Taking(s game.State, step int, coins nat.Nat) game.Move {
	return descending(s, step, coins)
}

func (staircase) Describe(m game.Move, number func(nat.Nat) string) string {
	return "move " + number(m.Take) + " down from the " + words.Ordinal(m.Heap) + " step"
}

// StepCounts reports whether a step, counted from 0, is a heap of the nim game.
func StepCounts(step int) bool { return step%2 == 0 }

func countingSteps(s game.State) (heaps []nat.Nat) {
	for step, coins := range s {
		if StepCounts(step) {
			heaps = append(heaps, coins)
		}
	}
	return heaps
}

func (staircase) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return NimSum(countingSteps(s)), claim.Proven, nil
}

func (staircase) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	change := NimSum(countingSteps(s)).Xor(value)
	return unfailing(func(yield func(game.Move) bool) {
		for step := range s {
			heap := s[step&^1]
			coins := choose(StepCounts(step), heap.Monus(heap.Xor(change)), heap.Xor(change).Monus(heap))
			if !coins.IsZero() && coins.AtMost(s[step]) && !yield(descending(s, step, coins)) {
				return
			}
		}
	})
}

func (g staircase) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	if len(states[0]) == 1 {
		return nim{}.Decide(work, states, misere)
	}
	if misere {
		return nil, nil
	}
	heaps := countingSteps(states[0])
	sum := NimSum(heaps)
	return &game.Verdict{
		Basis:     claim.Proven,
		FirstWins: !sum.IsZero(), Value: &sum, Moves: g.MovesTo(work, states[0], nat.Zero),
		Reason: "the nim sum (XOR) of the 1st, 3rd, 5th… steps is " + sum.Brief(),
		Explain: func() (game.Explanation, error) {
			e := explainNimSum(heaps, sum)
			e.Steps = append([]string{"Only the 1st, 3rd, 5th… steps count, as heaps of nim. If the opponent moves coins onto one of them, move those coins on."}, e.Steps...)
			return e, nil
		},
	}, nil
}

// Period speaks of a single step, which is a nim heap.
func (staircase) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	return nim{}.Period(work, of)
}
