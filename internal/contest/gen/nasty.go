package gen

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
)

// nastyStream is the random stream of the nasty cases. No test has it for an index.
const nastyStream = math.MaxUint64

// backdrop is the style of the small case into which nasty heaps or takes are put.
var backdrop = style{kind: randomKind, room: 20, cases: 1}

// latePeriods are sets whose winners repeat late, or with a period that is not the largest take plus one.
var latePeriods = [][]uint64{{2, 4, 7}, {1, 6, 9}, {6, 9}, {4, 6, 11, 14}, {1, 4, 10}, {2}, {1, 3}, {1, 3, 7, 8}}

// Nasty returns the cases from which nasty tests are made. Each keeps the limits on one case.
func (g *Generator) Nasty(work *budget.Work) ([]contest.Case, error) {
	if g.nasty == nil {
		g.random = rand.New(rand.NewPCG(g.seed, nastyStream))
		if err := g.findNasty(work); err != nil {
			return nil, err
		}
	}
	return slices.Clone(g.nasty), nil
}

// findNasty lists the cases on which solutions of this kind of game go wrong.
func (g *Generator) findNasty(work *budget.Work) error {
	g.nasty = []contest.Case{}
	if len(g.judge.HeapFields) == 0 {
		return nil
	}
	positions, err := g.nastyHeaps(work)
	if err != nil {
		return err
	}
	for _, heaps := range positions {
		base, err := g.aim(work, backdrop, eitherWins)
		if err != nil {
			return err
		}
		if c, valid := g.withHeaps(base, heaps); valid {
			g.nasty = append(g.nasty, c)
		}
	}
	if len(g.judge.Parameters) == 0 {
		return nil
	}
	awkward, err := g.awkwardGames(work)
	if err != nil {
		return err
	}
	g.nasty = append(awkward, g.nasty...)
	return nil
}

// nastyHeaps returns the heaps of nasty positions, by the shape of the problem's own.
// Some may break its limits.
func (g *Generator) nastyHeaps(work *budget.Work) ([][]nat.Nat, error) {
	const longestRow = 1000
	p := g.judge.Problem
	first := p.Fields[p.HeapFields[0]]
	largest := p.Widest(first.Hi)
	switch {
	case p.Rules != nil && p.Rules.Form().Heaps == 2:
		return goldenPairs(largest), nil
	case p.SingleHeap():
		if err := g.listLosing(work, largest); err != nil {
			return nil, err
		}
		heaps := edgeHeaps(largest, g.losing)
		return slices.Collect(slices.Chunk(heaps, 1)), nil
	case first.IsList():
		longest := p.Widest(p.Fields[first.Length].Hi).Clamp()
		return rowsOfOnes(largest, min(longest, longestRow)), nil
	}
	return nil, nil
}

// listLosing lists the first losing heaps of a fixed game.
func (g *Generator) listLosing(work *budget.Work, largest nat.Nat) error {
	const (
		mostLosing   = 400
		lastSearched = 2000 // where each heap must be tried
	)
	j := g.judge
	if j.Rules == nil {
		return nil
	}
	last := largest
	if _, lists := j.Rules.(game.Lister); !lists {
		last = nat.Min(last, nat.New(lastSearched))
	}
	_, err := j.Solver.Losing(work, j.Rules, solve.HeapsUpTo(work, j.Rules, last), j.Misere, func(s game.State) bool {
		g.losing = append(g.losing, s[0])
		return len(g.losing) < mostLosing
	})
	if fault.RemedyOf(err) == fault.SolveStarts {
		return nil // the game has no single heaps
	}
	return err
}

// edgeHeaps returns the heaps at the ends of the range, and losing heaps with their neighbours.
func edgeHeaps(largest nat.Nat, losing []nat.Nat) []nat.Nat {
	heaps := []nat.Nat{largest, largest.Monus(nat.One), largest.Monus(nat.New(2)), nat.Zero}
	for _, heap := range slices.Backward(losing) {
		// Twice, to keep the answers even.
		heaps = append(heaps, heap, heap.Inc(), heap, heap.Monus(nat.One))
	}
	return heaps
}

// goldenPairs returns the corners of the range, and pairs whose ratio is nearest the golden one.
//
// Wythoff's losing pair of difference d starts at ⌊dφ⌋. Where d is a Fibonacci number,
// twice one, or a Lucas number, dφ is all but whole, so floating point can round it wrongly.
func goldenPairs(largest nat.Nat) [][]nat.Nat {
	const mostTerms = 200
	pairs := [][]nat.Nat{
		{nat.Zero, nat.Zero},
		{nat.Zero, largest},
		{largest, largest},
		{nat.One, nat.One},
		{nat.One, largest},
		{largest, largest.Monus(nat.One)},
	}
	for k := 2; k < mostTerms && fib.Number(k).AtMost(largest); k++ {
		fibonacci := fib.Number(k)
		lucas := fibonacci.Add(fib.Number(k + 2))
		for _, difference := range []nat.Nat{fibonacci, fibonacci.Lsh(1), lucas} {
			a, b := builtin.WythoffPair(difference, false)
			pairs = append(pairs,
				[]nat.Nat{a, b},
				[]nat.Nat{a.Inc(), b.Inc()},
				[]nat.Nat{b, a},
				[]nat.Nat{b.Dec(), a.Dec()},
			)
		}
	}
	return pairs
}

// rowsOfOnes returns rows of only ones, runs of ones at both ends, and rows of the largest pile.
// A pile of one leaves no choice, which is the exception in misère nim and in ordered piles.
func rowsOfOnes(largest nat.Nat, longest int) (rows [][]nat.Nat) {
	ones := func(count int) []nat.Nat { return slices.Repeat([]nat.Nat{nat.One}, max(count, 0)) }
	for _, count := range []int{1, 2, 3, 4, longest - 1, longest} {
		rows = append(rows, ones(count))
	}
	for before := range 4 {
		for after := range 3 {
			larger := nat.Min(nat.FromInt(2+after), largest)
			rows = append(rows, slices.Concat(ones(before), []nat.Nat{larger}, ones(after)))
		}
	}
	return append(rows,
		[]nat.Nat{largest, largest},
		[]nat.Nat{largest, largest.Monus(nat.One), largest},
		[]nat.Nat{largest},
	)
}

// awkwardGames returns cases whose game has an awkward set of takes, or a small
// parameter. It passes through the sets several times, and every other pass aims to lose.
func (g *Generator) awkwardGames(work *budget.Work) (cases []contest.Case, err error) {
	const passes = 6
	for round := range passes * len(latePeriods) {
		c, err := g.aim(work, backdrop, eitherWins)
		if err != nil {
			return nil, err
		}
		g.setParameters(c, round)
		if g.judge.CheckCase(c) != nil {
			continue
		}
		pass := round / len(latePeriods)
		if pass%2 == 0 {
			lost, found, err := g.makeLost(work, c)
			if err != nil {
				return nil, err
			}
			if found {
				c = lost
			}
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// setParameters gives a case the awkward game of one round.
func (g *Generator) setParameters(c contest.Case, round int) {
	const largestParameter = 12
	p := g.judge.Problem
	for _, field := range p.Parameters {
		if !p.Fields[field].IsList() {
			c.Values[field] = []nat.Nat{nat.FromInt(1 + round%largestParameter)}
			continue
		}
		var takes []nat.Nat
		for _, take := range latePeriods[round%len(latePeriods)] {
			takes = append(takes, nat.New(take))
		}
		c.Values[field] = takes
	}
	p.Settle(c)
}
