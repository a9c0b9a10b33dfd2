package builtin

import (
	"iter"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// takeRange is the takes lo to hi, both included, where 1 ≤ lo ≤ hi.
type takeRange struct{ lo, hi nat.Nat }

func (r takeRange) isSingle() bool { return r.lo.Equal(r.hi) }

// takeSet is the rules of take:SET for a finite set. Its ranges rise and do not touch.
type takeSet struct {
	name   string
	ranges []takeRange
}

// subtractionGame is the rules of take:SET, finite or not.
type subtractionGame interface {
	game.Game
	game.Subtractor
}

// heapTheory is all that a finite set offers.
type heapTheory interface {
	subtractionGame
	game.Valuer
	game.Decider
	game.Theorist
	game.Lister
	game.Periodic
}

// narrowTakes is the largest take for which a set is simply searched.
const narrowTakes = 1 << 12

// newTake returns the game in which a move takes an amount in any of the ranges.
func newTake(ranges []takeRange) game.Game {
	set := newTakeSet(ranges)
	if theory, found := set.closedForm(); found {
		return theory
	}
	if narrowTakes < set.largest().Clamp() {
		return &wide{takeSet: set}
	}
	return &subtraction{takeSet: set}
}

// closedForm returns the game that answers by a formula. A small set of several ranges
// is searched even if it has one, for that states its rule best. The game is a pointer, so
// that == on it cannot panic.
func (g takeSet) closedForm() (theory heapTheory, found bool) {
	values, found := g.formula()
	if blocks, isSpan := values.(pattern.Blocks); isSpan {
		return &span{g, blocks}, true
	}
	if !found || g.largest().Clamp() <= narrowTakes {
		return nil, false
	}
	return &formula{g, values}, true
}

// formula recognises take:A-B, take:A,B and take:1,2,K.
func (g takeSet) formula() (values closedForm, found bool) {
	first, last := g.ranges[0], g.ranges[len(g.ranges)-1]
	switch {
	case len(g.ranges) == 1:
		return pattern.Blocks{Lo: pattern.Fixed(first.lo), Hi: pattern.Fixed(first.hi)}, true
	case len(g.ranges) > 2 || !last.isSingle():
	case first.isSingle():
		return pattern.TwoTakes{A: first.lo, B: last.lo}, true
	case first.lo.Is(1) && first.hi.Is(2):
		return pattern.OneTwoK{K: pattern.Fixed(last.lo)}, true
	}
	return nil, false
}

func newTakeSet(ranges []takeRange) (g takeSet) {
	byStart := func(a, b takeRange) int { return a.lo.Cmp(b.lo) }
	for _, r := range slices.SortedFunc(slices.Values(ranges), byStart) {
		last := len(g.ranges) - 1
		if last >= 0 && r.lo.AtMost(g.ranges[last].hi.Inc()) {
			g.ranges[last].hi = nat.Max(g.ranges[last].hi, r.hi)
		} else {
			g.ranges = append(g.ranges, r)
		}
	}
	name := []byte(takePrefix)
	for _, r := range g.ranges {
		name = r.lo.Append(name)
		if r.lo.Inc().Equal(r.hi) {
			name = r.hi.Append(append(name, ','))
		} else if !r.isSingle() {
			name = r.hi.Append(append(name, '-'))
		}
		name = append(name, ',')
	}
	g.name = string(name[:len(name)-1])
	return g
}

const takePrefix = "take:"

func takeRules(name string) string {
	return "Take an amount in the set " + strings.TrimPrefix(name, takePrefix) + " from one heap."
}

func (g takeSet) Name() string  { return g.name }
func (g takeSet) Rules() string { return takeRules(g.name) }
func (takeSet) Form() game.Form { return game.Form{Shape: game.Heaps} }

func (g takeSet) largest() nat.Nat { return g.ranges[len(g.ranges)-1].hi }

func (g takeSet) Takes(yield func(nat.Nat) bool) {
	for _, r := range g.ranges {
		for take := range between(r.lo, r.hi) {
			if !yield(take) {
				return
			}
		}
	}
}

func (g takeSet) Moves(_ *budget.Work, s game.State) game.MoveSeq { return subtracting(g.Takes, s) }

// subtracting yields the move of each of some rising takes, as far as the heap allows.
func subtracting(takes iter.Seq[nat.Nat], s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		takes(func(take nat.Nat) bool { return take.AtMost(s[0]) && yield(game.Taking(s, 0, take), nil) })
	}
}

func (g takeSet) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	holdsTake := func(r takeRange) bool { return r.lo.AtMost(m.Take) && m.Take.AtMost(r.hi) }
	return isTaking(s, m) && slices.ContainsFunc(g.ranges, holdsTake), nil
}

func (g takeSet) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	values, found := g.formula()
	if !found {
		return pattern.Pattern{}, false
	}
	return subtractionTheorem(of, values), true
}

// losingValue returns the nim value of the single heaps that lose. In misère play that
// is 1, in any subtraction game (Ferguson 1974).
func losingValue(misere bool) nat.Nat {
	if misere {
		return nat.One
	}
	return nat.Zero
}

// subtractionTheorem states what follows from the nim values of a subtraction game.
func subtractionTheorem(of claim.Subject, values pattern.Rule) pattern.Pattern {
	if of != claim.Values {
		return proven(of, pattern.LosesAt{Entry: uint32(losingValue(of.Misere()).Clamp()), Rule: values})
	}
	theorem := proven(of, values)
	if blocks, ok := values.(pattern.Blocks); ok && blocks.Lo.Is(1) {
		theorem.Takes = &pattern.Takes{UpTo: &blocks.Hi}
	}
	return theorem
}

// explainRule states a rule of the form "leave …" and why it is enough.
func (g takeSet) explainRule(rule string, misere bool) []string {
	steps := []string{
		"The rule: " + rule + ".",
		"No move leads from one such heap to another, " +
			"and from every other heap that has a move, some move leads to one.",
	}
	hasEvenTake := slices.ContainsFunc(g.ranges, func(r takeRange) bool { return !r.isSingle() || !r.lo.Bit(0) })
	if !hasEvenTake && g.ranges[0].lo.Is(1) {
		winning := words.Parity(losingValue(misere).Clamp() + 1)
		steps = append(steps, "Every take is odd, so "+winning+" heaps win whatever is played.")
	}
	return steps
}
