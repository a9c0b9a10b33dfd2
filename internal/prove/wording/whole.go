package wording

import (
	"slices"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/pattern"
)

// The rules of package pattern that may be the whole of a proof.

func (s *subject) exactly(rule pattern.Rule) description {
	return description{words: rule.Words(s.of), isExact: true, simple: rule}
}

// asPeriod reads a period off the first heaps, and then decides whether any heap breaks it.
func (s *subject) asPeriod() description {
	var table []uint32
	for length := 1 << 8; len(s.vars) == 1 && length <= 1<<17; length <<= 3 {
		s.solver.Meter.Spend(300 * length)
		for len(table) < length {
			table = append(table, uint32(s.entry([]int64{int64(len(table))})))
		}
		start, cycle, found := period.OfTail(table, length/2+1)
		if !found || 3*cycle > length-start {
			continue
		}
		if s.keepsPeriod(table, start, cycle) {
			rule := pattern.Repeating(table, start, cycle, 0)
			found := s.exactly(rule)
			found.period = &rule
			return found
		}
	}
	return description{}
}

func (s *subject) keepsPeriod(table []uint32, start, cycle int) bool {
	const heap, later logic.Var = 0, 1
	if s.System.IsPositional() { // then a prefix's place in the period gives that of the next, which is far cheaper
		type reading struct{ state, heap int32 }
		next := func(r reading, digit int) reading {
			longer := int(r.heap)*s.System.Base + digit
			return reading{s.entries.Row(r.state)[digit], int32(period.Least(longer, start, cycle))}
		}
		differs := func(r reading) int32 { return min(1, s.entries.Output[r.state]^int32(table[r.heap])) }
		return !slices.Contains(automaton.Explore(s.solver.Meter, s.System.Base, reading{}, next, differs).Output, 1)
	}
	for entry := range slices.Max(s.entries.Output) + 1 {
		changes := logic.And(
			logic.AtMost(logic.Number(int64(start)), heap.Term()),
			logic.Equal(later.Term(), heap.Term().Add(int64(cycle))),
			s.has(entry), logic.Not(logic.In(s.entries.Where(entry), later)))
		if !s.solver.Solve(changes).IsEmpty() {
			return false
		}
	}
	return true
}

// asFold tries the values that are the XOR or the sum of the heaps, each taken modulo one more than the largest.
func (s *subject) asFold() description {
	if s.of != claim.Values || len(s.vars) == 1 {
		return description{}
	}
	values := int64(slices.Max(s.entries.Output)) + 1
	for modulus := max(2, values/2+1); modulus <= values; modulus++ {
		for _, fold := range []pattern.Fold{{Modulus: uint32(modulus)}, {Modulus: uint32(modulus), Sum: true}} {
			if s.hasValuesOf(fold, values) {
				return s.exactly(fold)
			}
		}
	}
	return description{}
}

func (s *subject) hasValuesOf(fold pattern.Fold, values int64) bool {
	phrases := make([]phrase, values)
	for value := range values {
		phrases[value] = s.xorOfRemainders(int64(fold.Modulus), value)
		if fold.Sum {
			phrases[value] = remainder("", s.sum(), int64(fold.Modulus), value)
		}
	}
	for position := range s.smallPositions(2000) {
		if !phrases[s.entry(position)].holds(position) {
			return false
		}
	}
	for value, p := range phrases {
		if !s.differences(s.has(int32(value)), p.formula()).IsEmpty() {
			return false
		}
	}
	return true
}

// asPairs tries the pairs of pattern.Beatty. By Fraenkel's theorem (1982), they are the losing positions
// when a move takes from one heap, or takes from both amounts that differ by less than the gap.
func (s *subject) asPairs() description {
	const x, y, lowerX, lowerY logic.Var = 0, 1, 2, 3
	gap, other, isOstrowski := s.System.Fraction()
	if s.of.Misere() && len(s.vars) == 2 && s.System.Name == numeral.Zeckendorf.Name {
		return s.asMiserePairs()
	}
	if s.of == claim.Values || len(s.vars) != 2 || !isOstrowski || gap != other || s.entry([]int64{1, 1 + gap}) != 0 {
		return description{}
	}
	losing, takeX, takeY := s.entries.Where(0), x.Term().Minus(lowerX.Term()), y.Term().Minus(lowerY.Term())
	takesX, takesY := logic.Less(logic.Term{}, takeX), logic.Less(logic.Term{}, takeY)
	areClose := logic.And(logic.Less(takeX, takeY.Add(gap)), logic.Less(takeY, takeX.Add(gap)))
	wins := logic.Or(
		logic.Exists([]logic.Var{lowerX}, logic.And(takesX, logic.In(losing, lowerX, y))),
		logic.Exists([]logic.Var{lowerY}, logic.And(takesY, logic.In(losing, x, lowerY))),
		logic.Exists([]logic.Var{lowerX, lowerY},
			logic.And(takesX, takesY, areClose, logic.In(losing, lowerX, lowerY))))
	// The recurrence fixes the pairs only if it holds everywhere, not just in a domain.
	if s.domain != nil || !s.differences(s.has(0), logic.Not(wins)).IsEmpty() {
		return description{}
	}
	return s.exactly(pattern.Beatty{Gap: uint64(gap)})
}

// asMiserePairs tries Wythoff's pairs with 0 1 and 2 2 in the place of the first two.
func (s *subject) asMiserePairs() description {
	x, y, two := s.vars[0].Term(), s.vars[1].Term(), logic.Number(2)
	areSmall := logic.And(logic.AtMost(x, two), logic.AtMost(y, two))
	isFirst := logic.Or(logic.Equal(s.sum(), logic.Number(1)), logic.And(logic.Equal(x, two), logic.Equal(y, two)))
	loses := logic.Or(isFirst, logic.And(logic.Not(areSmall), s.wythoffPair().formula()))
	if !s.differences(s.has(0), loses).IsEmpty() {
		return description{}
	}
	return s.exactly(pattern.Beatty{Gap: 1, Misere: true})
}
