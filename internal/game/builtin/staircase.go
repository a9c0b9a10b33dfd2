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

// Staircase is the game in which a move puts any coins one step down.
//
// It is nim on the first, third, fifth… steps: coins that are moved onto one of
// those can be moved straight on, which undoes the change.
var Staircase game.Game = staircase{}

type staircase struct{ likeNimHeap }

var _ interface {
	game.Taker
	game.Describer
	game.Valuer
	game.Decider
	game.Theorist
	game.Lister
	game.Periodic
} = staircase{}

func (staircase) Name() string    { return "staircase" }
func (staircase) Form() game.Form { return game.Form{Shape: game.Row} }

func (staircase) Rules() string {
	return "Move any coins one step down; from the lowest step they leave. The lowest step comes first."
}

func (staircase) Taking(s game.State, step int, coins nat.Nat) game.Move {
	m := game.Taking(s, step, coins)
	if step > 0 {
		m.Left[0][step-1] = s[step-1].Add(coins)
	}
	return m
}

func (g staircase) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for step := range s {
			for coins := range between(nat.One, s[step]) {
				if !yield(g.Taking(s, step, coins), nil) {
					return
				}
			}
		}
	}
}

func (g staircase) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	return fitsHeap(s, m) && game.SameResult(m, g.Taking(s, m.Heap, m.Take)), nil
}

func (staircase) Describe(m game.Move, number func(nat.Nat) string) string {
	return "move " + number(m.Take) + " down from the " + words.Ordinal(m.Heap) + " step"
}

// countingSteps returns the steps that are heaps of the nim game.
func countingSteps(s game.State) (heaps nat.Tuple) {
	for step := 0; step < len(s); step += 2 {
		heaps = append(heaps, s[step])
	}
	return heaps
}

func (staircase) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return countingSteps(s).Xor(), claim.Proven, nil
}

// MovesTo changes one counting step: down by a move from it, or up by one from the step above.
func (g staircase) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	change := countingSteps(s).Xor().Xor(value)
	return func(yield func(game.Move, error) bool) {
		for step := range s {
			heap := s[step-step%2]
			wanted := heap.Xor(change)
			coins := heap.Monus(wanted)
			if step%2 == 1 {
				coins = wanted.Monus(heap)
			}
			if !coins.IsZero() && coins.AtMost(s[step]) && !yield(g.Taking(s, step, coins), nil) {
				return
			}
		}
	}
}

func (staircase) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return normalTheorem(of, pattern.Fold{Heaps: pattern.Selection{Alternate: true}})
}

func (g staircase) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	switch {
	case len(states) != 1:
		return nil, nil
	case len(states[0]) == 1:
		return nim{}.Decide(work, states, misere)
	case misere:
		return nil, nil
	}
	heaps := countingSteps(states[0])
	sum := heaps.Xor()
	return &game.Verdict{
		FirstWins: !sum.IsZero(),
		Basis:     claim.Proven,
		Reason:    "the nim sum (XOR) of the 1st, 3rd, 5th… steps is " + sum.Brief(),
		Value:     &sum,
		Moves:     g.MovesTo(work, states[0], nat.Zero),
		Explain: func() game.Explanation {
			e := explainNimSum(heaps, sum)
			e.Steps = slices.Insert(e.Steps, 0, "Only the 1st, 3rd, 5th… steps count, as heaps of nim. "+
				"If the opponent moves coins onto one of them, move those coins on.")
			return e
		},
	}, nil
}
