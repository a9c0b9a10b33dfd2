package gen

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
)

// latePeriods are sets whose winners repeat late, or with a period that is not the largest take plus one.
var latePeriods = [][]uint64{{2, 4, 7}, {1, 6, 9}, {6, 9}, {4, 6, 11, 14}, {1, 4, 10}, {2}, {1, 3}, {1, 3, 7, 8}}

// findNasty lists the cases on which solutions of this kind of game go wrong.
func (g *Generator) findNasty(work *budget.Work) error {
	p := g.judge
	g.nasty = []contest.Case{}
	if len(p.HeapFields) == 0 {
		return nil
	}
	first := p.Fields[p.HeapFields[0]]
	largest := p.Widest(first.Hi)
	var lists [][]nat.Nat
	switch {
	case game.SizeOf(p.Rules) == 2:
		lists = goldenPairs(largest)
	case p.SingleHeap():
		heaps, err := g.edgeHeaps(work, largest)
		if err != nil {
			return err
		}
		lists = slices.Collect(slices.Chunk(heaps, 1))
	case first.Length >= 0:
		lists = rowsOfOnes(largest, min(p.Widest(p.Fields[first.Length].Hi).Clamp(), 1000))
	}
	for _, heaps := range lists {
		base, err := g.aim(work, style{"random", 20, 1}, false, true)
		if err != nil {
			return err
		}
		if c, valid := g.withHeaps(base, heaps); valid {
			g.nasty = append(g.nasty, c)
		}
	}
	if len(p.Parameters) > 0 {
		return g.addOddSets(work)
	}
	return nil
}

// edgeHeaps returns the largest heap, and losing heaps with their neighbours.
func (g *Generator) edgeHeaps(work *budget.Work, largest nat.Nat) (heaps []nat.Nat, err error) {
	const mostLosing = 400
	if p := g.judge; p.Rules != nil && p.Rules != builtin.Ring {
		to := largest
		if _, listed := p.Rules.(game.Lister); !listed {
			to = nat.Min(to, nat.New(2000))
		}
		_, err = p.Solver.Losing(work, p.Rules, solve.Range{To: to}, p.Misere, func(s game.State) bool {
			g.losing = append(g.losing, s[0])
			return len(g.losing) < mostLosing
		})
	}
	heaps = []nat.Nat{largest, largest.Monus(nat.One), largest.Monus(nat.New(2)), nat.Zero}
	for _, heap := range slices.Backward(g.losing) {
		// Twice, to keep the answers even.
		heaps = append(heaps, heap, heap.Inc(), heap, heap.Monus(nat.One))
	}
	return heaps, err
}

// goldenPairs returns pairs whose ratio is nearest the golden one, where rounding errs.
func goldenPairs(largest nat.Nat) (pairs [][]nat.Nat) {
	pairs = [][]nat.Nat{{nat.Zero, nat.Zero}, {nat.Zero, largest}, {largest, largest}, {nat.One, nat.One}, {nat.One, largest}, {largest, largest.Monus(nat.One)}}
	for k := 2; fib.Number(k).AtMost(largest) && k < 200; k++ {
		for _, difference := range []nat.Nat{fib.Number(k), fib.Number(k).Lsh(1), fib.Number(k).Add(fib.Number(k + 2))} {
			a, b := builtin.WythoffPair(difference, false)
			pairs = append(pairs, []nat.Nat{a, b}, []nat.Nat{a.Inc(), b.Inc()}, []nat.Nat{b, a}, []nat.Nat{b.Dec(), a.Dec()})
		}
	}
	return pairs
}

// rowsOfOnes returns rows of only ones, runs of ones at both ends, and rows of the largest pile.
func rowsOfOnes(largest nat.Nat, longest int) (rows [][]nat.Nat) {
	ones := func(count int) []nat.Nat { return slices.Repeat([]nat.Nat{nat.One}, max(count, 0)) }
	for _, count := range []int{1, 2, 3, 4, longest - 1, longest} {
		rows = append(rows, ones(count))
	}
	for before := range 4 {
		for after := range 3 {
			rows = append(rows, slices.Concat(ones(before), []nat.Nat{nat.Min(nat.FromInt(2+after), largest)}, ones(after)))
		}
	}
	return append(rows, []nat.Nat{largest, largest}, []nat.Nat{largest, largest.Monus(nat.One), largest}, []nat.Nat{largest})
}

// addOddSets adds cases of both winners for each awkward set of takes, or small parameter.
func (g *Generator) addOddSets(work *budget.Work) error {
	p := g.judge
	var odd []contest.Case
	for round := range 6 * len(latePeriods) {
		c, err := g.aim(work, style{"random", 20, 1}, false, true)
		if err != nil {
			return err
		}
		for _, field := range p.Parameters {
			if c.Values[field] = []nat.Nat{nat.FromInt(1 + round%12)}; p.Fields[field].Length >= 0 {
				c.Values[field] = nil
				for _, take := range latePeriods[round%len(latePeriods)] {
					c.Values[field] = append(c.Values[field], nat.New(take))
				}
			}
		}
		if p.Settle(c); p.CheckCase(c) != nil {
			continue
		}
		if round/len(latePeriods)%2 == 0 {
			lost, found, err := g.makeLost(work, c)
			if err != nil {
				return err
			}
			if found {
				c = lost
			}
		}
		odd = append(odd, c)
	}
	g.nasty = append(odd, g.nasty...)
	return nil
}

// Nasty returns the cases from which nasty tests are made.
func (g *Generator) Nasty(work *budget.Work) ([]contest.Case, error) {
	if g.nasty == nil {
		g.random = rand.New(rand.NewPCG(g.seed, math.MaxUint64))
		if err := g.findNasty(work); err != nil {
			return nil, err
		}
	}
	return slices.Clone(g.nasty), nil
}
