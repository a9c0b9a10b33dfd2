package gen

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
)

// withHeaps returns a valid copy of a case with other heaps, if there is one.
// If the heaps are on a repeated line, the last row gets them.
func (g *Generator) withHeaps(c contest.Case, heaps []nat.Nat) (contest.Case, bool) {
	p, c := g.judge, c.Clone()
	if p.SkipFirst {
		heaps = append([]nat.Nat{nat.Max(nat.One, p.Fields[p.HeapFields[0]].Lo.At(c))}, heaps...)
	}
	for i, field := range p.HeapFields {
		f, size := p.Fields[field], 1
		if f.Length >= 0 {
			if size = len(c.Values[field]); i+1 == len(p.HeapFields) {
				size = len(heaps)
			}
		}
		if size > len(heaps) {
			return c, false
		}
		values := c.Values
		if f.InRow && len(c.Rows) > 0 {
			values = c.Rows[len(c.Rows)-1]
		}
		values[field], heaps = slices.Clone(heaps[:size]), heaps[size:]
	}
	p.Settle(c)
	return c, len(heaps) == 0 && p.CheckCase(c) == nil
}

// makeLost turns a won case into a lost one that is much like it.
func (g *Generator) makeLost(work *budget.Work, c contest.Case) (contest.Case, bool, error) {
	p := g.judge
	if p.Twist.Answer != nil || p.Twist.Heaps != nil || p.Rules == builtin.Ring {
		return c, false, nil
	}
	positions, err := p.Positions(c)
	if err != nil || len(positions) == 0 {
		return c, false, err
	}
	position := positions[len(positions)-1]
	part := position[0]
	if _, splits := builtin.CodeOf(part.Game); len(part.States) == 1 && len(part.States[0]) == 1 && (splits || part.Game.Shape() == game.Limited) {
		// A move would not leave a case of this problem, so go down to a losing heap.
		heap, found, err := g.losingBelow(work, part.Game, part.States[0][0])
		lost, valid := g.withHeaps(c, []nat.Nat{heap})
		return lost, found && valid, err
	}
	a, err := p.Solver.Solve(work, position, solve.Options{Misere: p.Misere, All: true, MaxMoves: 3})
	if err != nil {
		return c, false, err
	}
	g.random.Shuffle(len(a.Plays), func(i, j int) { a.Plays[i], a.Plays[j] = a.Plays[j], a.Plays[i] })
	for _, play := range a.Plays {
		heaps := slices.Concat(position.After(play)[0].States...)
		lost, valid := g.withHeaps(c, heaps)
		if !valid && game.SizeOf(part.Game) == 0 {
			lost, valid = g.withHeaps(c, slices.DeleteFunc(heaps, nat.Nat.IsZero))
		}
		if valid {
			outcome, err := p.Answer(work, lost, 1)
			return lost, !outcome.FirstWins, err
		}
	}
	return c, false, nil
}

// losingBelow returns a losing heap of at most n.
func (g *Generator) losingBelow(work *budget.Work, rules game.Game, n nat.Nat) (heap nat.Nat, found bool, err error) {
	if g.judge.Rules != nil {
		count, _ := slices.BinarySearchFunc(g.losing, n.Inc(), nat.Nat.Cmp)
		if count == 0 {
			return heap, false, nil
		}
		return g.losing[count-1-g.random.IntN(count)*g.random.IntN(2)], true, nil
	}
	_, err = g.judge.Solver.Losing(work, rules, solve.Range{To: n}, g.judge.Misere, func(s game.State) bool {
		heap, found = s[0], true
		return true
	})
	return heap, found, err
}
