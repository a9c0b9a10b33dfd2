package gen

import (
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
)

// style says how a case is drawn.
type style struct {
	kind  string // of the test
	room  int    // the longest that a list, or a run of rows, may be
	cases int    // how many share any total
}

// span is where a field's numbers are drawn: from lo to hi, and less than 2^bits above lo.
type span struct {
	lo, hi nat.Nat
	bits   int
}

// draw returns a random case, with no regard to who wins. It may break a limit.
func (g *Generator) draw(s style) contest.Case {
	p := g.judge.Problem
	c := contest.Case{Values: make([][]nat.Nat, len(p.Fields))}
	hasRows := len(p.Row) > 0
	if hasRows {
		s.room /= len(p.Row)
	}
	for _, line := range p.Lines {
		g.drawLine(c, c.Values, line, s)
	}
	if hasRows {
		c.Rows = g.drawRows(c, s)
	}
	p.Settle(c)
	if p.Twist.Repair != nil {
		p.Twist.Repair(c, g.random.IntN)
	}
	return c
}

// drawRows draws as many rows as the case says. They share its room.
func (g *Generator) drawRows(c contest.Case, s style) (rows [][][]nat.Nat) {
	p := g.judge.Problem
	count := c.Values[p.RowCount][0].Clamp()
	if count == 0 {
		return nil
	}
	s.room /= count
	for range count {
		row := make([][]nat.Nat, len(p.Fields))
		g.drawLine(c, row, p.Row, s)
		rows = append(rows, row)
	}
	return rows
}

// drawLine draws a line's fields into values, which is the case's own or a row.
func (g *Generator) drawLine(c contest.Case, values [][]nat.Nat, line []int, s style) {
	for _, field := range line {
		f := g.judge.Fields[field]
		within := g.drawSpan(c, field, s)
		switch {
		case f.Cells:
			values[field] = g.drawCells(within)
		case f.IsList():
			values[field] = g.drawList(f, values[f.Length][0].Clamp(), within)
		default:
			values[field] = []nat.Nat{g.drawNumber(within)}
		}
	}
}

// drawSpan narrows a field's limits to the numbers that suit the style.
func (g *Generator) drawSpan(c contest.Case, field int, s style) span {
	const (
		mostHalvings   = 7 // a large number is in the top 1/2^k of its range, for k up to this
		mostLengthBits = 5 // outside large tests, lists are short
	)
	f := g.judge.Fields[field]
	lo, hi := s.bounds(f, c)
	bits := g.drawScale(hi.BitLen())
	large := s.kind == largestKind
	switch {
	case s.kind == smallestKind:
		bits = 0
	case large && (f.IsLength || f.Cells):
		lo = hi
	case large && !f.IsList():
		width := hi.Sub(lo).Rsh(g.random.IntN(mostHalvings + 1))
		lo = hi.Sub(width)
		bits = hi.BitLen()
	case f.IsLength:
		bits = min(bits, 1+g.random.IntN(mostLengthBits))
	case large && !slices.Contains(g.judge.Parameters, field):
		// A set of takes keeps its random scale, since small takes make the most moves.
		bits = hi.BitLen()
	}
	return span{lo: lo, hi: hi, bits: bits}
}

// bounds returns a field's limits within a case, lowered to its share of any total
// and, for a length, to the room that there is. The lower limit always stands.
func (s style) bounds(f contest.Field, c contest.Case) (lo, hi nat.Nat) {
	lo, hi = f.Lo.At(c), f.Hi.At(c)
	if f.Total > 0 {
		hi = nat.Min(hi, nat.FromInt(f.Total/s.cases))
	}
	if f.IsLength {
		hi = nat.Min(hi, nat.FromInt(s.room))
	}
	return lo, nat.Max(hi, lo)
}

// drawScale returns a number of bits. Every scale up to the full one can come, with
// extra weight on the ends, where solutions go wrong.
func (g *Generator) drawScale(full int) int {
	anyScale := g.random.IntN(full + 1)
	choices := [...]int{1, 3, anyScale, full, full}
	return choices[g.random.IntN(len(choices))]
}

func (g *Generator) drawNumber(within span) nat.Nat {
	inRange := within.hi.Monus(within.lo).Inc()
	inScale := nat.One.Lsh(within.bits)
	return within.lo.Add(g.drawBelow(nat.Min(inRange, inScale)))
}

// drawBelow returns a random number under n. It reduces one that is over a word
// longer than n, so the bias is below 2^-64.
func (g *Generator) drawBelow(n nat.Nat) nat.Nat {
	const wordBits = 64
	var drawn nat.Nat
	for range n.BitLen()/wordBits + 2 {
		drawn = drawn.Lsh(wordBits).Add(nat.New(g.random.Uint64()))
	}
	return drawn.Mod(n)
}

// drawCells returns a row of cells whose length is within the span. From one in 2 to
// one in 31 of them are marked.
func (g *Generator) drawCells(within span) (cells []nat.Nat) {
	rarity := 2 + g.random.IntN(30)
	length := g.drawNumber(within).Clamp()
	for range length {
		cell := nat.Zero
		if g.random.IntN(rarity) == rarity-1 {
			cell = nat.One
		}
		cells = append(cells, cell)
	}
	return cells
}

// drawList returns count numbers for a list, or fewer if that many cannot be distinct.
func (g *Generator) drawList(f contest.Field, count int, within span) (list []nat.Nat) {
	if f.Distinct {
		// Repeats are drawn again, which ends only if the span has enough numbers.
		available := within.hi.Sub(within.lo).Inc().Clamp()
		within.bits = max(within.bits, nat.FromInt(count).BitLen())
		count = min(count, available)
	}
	seen := map[string]bool{}
	for len(list) < count {
		n := g.drawNumber(within)
		if f.HasOne && len(list) == 0 {
			n = nat.One
		}
		if f.Distinct {
			key := n.String()
			if seen[key] {
				continue
			}
			seen[key] = true
		}
		list = append(list, n)
	}
	shuffle(g.random, list)
	if f.Sorted {
		slices.SortFunc(list, nat.Nat.Cmp)
	}
	return list
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}
