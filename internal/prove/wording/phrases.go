package wording

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/pattern"
)

// phrase is something that can be said of a position. The formula is its meaning; holds only guides the search.
type phrase struct {
	words   string
	holds   func(position []int64) bool
	formula func() *logic.Formula
	// For a phrase that is the whole rule: a name for the heaps that it holds of, and the same as a pattern.
	noun string
	rule pattern.Rule
}

// weighted is a term that is quick to evaluate.
func weighted(t logic.Term) func(position []int64) int64 {
	var factors [5]int64
	for v, factor := range t.Factors {
		factors[v] = factor
	}
	return func(position []int64) int64 {
		sum := t.Constant
		for i, n := range position {
			sum += factors[i] * n
		}
		return sum
	}
}

func between(words string, t logic.Term, least, most int64) phrase {
	value := weighted(t)
	return phrase{
		words: words,
		holds: func(position []int64) bool { n := value(position); return least <= n && n <= most },
		formula: func() *logic.Formula {
			return logic.And(logic.AtMost(logic.Number(least), t), logic.AtMost(t, logic.Number(most)))
		},
	}
}

func positive(words string, t logic.Term) phrase {
	value := weighted(t)
	return phrase{
		words:   words,
		holds:   func(position []int64) bool { return value(position) > 0 },
		formula: func() *logic.Formula { return logic.Less(logic.Term{}, t) },
	}
}

func remainder(words string, t logic.Term, modulus, rest int64) phrase {
	value := weighted(t)
	return phrase{
		words: words,
		holds: func(position []int64) bool { return rest < modulus && (value(position)-rest)%modulus == 0 },
		formula: func() *logic.Formula {
			return logic.And(logic.Truth(rest < modulus), logic.Multiple(t.Add(-rest), modulus))
		},
	}
}

func (p phrase) negated(words string) phrase {
	return phrase{
		words:   words,
		holds:   func(position []int64) bool { return !p.holds(position) },
		formula: func() *logic.Formula { return logic.Not(p.formula()) },
	}
}

func allOf(words string, parts ...phrase) phrase {
	return phrase{
		words: words,
		holds: func(position []int64) bool {
			return !slices.ContainsFunc(parts, func(p phrase) bool { return !p.holds(position) })
		},
		formula: func() *logic.Formula {
			all := logic.True
			for _, p := range parts {
				all = logic.And(all, p.formula())
			}
			return all
		},
	}
}

func (s *subject) sum() (sum logic.Term) {
	for _, v := range s.vars {
		sum = sum.Plus(v.Term())
	}
	return sum
}

// nearConstants returns the numbers from a first to a few, and then those near the smaller constants of the rules.
func (s *subject) nearConstants(first, few int64) (numbers []int64) {
	const mostConstants = 10
	for n := first; n <= few; n++ {
		numbers = append(numbers, n)
	}
	for _, n := range s.Rules.Constants[:min(len(s.Rules.Constants), mostConstants)] {
		numbers = append(numbers, max(first, n-1), max(first, n), max(first, n+1))
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// phrases returns all that are tried, the plainest first.
func (s *subject) phrases() []phrase {
	all := slices.Concat(s.ofSumParity(), s.ofPairs(), s.ofAll(), s.ofDigits())
	for i, v := range s.vars {
		all = append(all, s.ofOne(s.names[i], v.Term())...)
	}
	if len(s.vars) > 1 {
		all = append(all, s.ofOne("the sum of the numbers", s.sum())...)
	}
	return all
}

func (s *subject) ofSumParity() (all []phrase) {
	for rest := 0; rest < 2 && len(s.vars) > 1; rest++ {
		p := remainder("the sum of the numbers is "+words.Parity(rest), s.sum(), 2, int64(rest))
		p.rule = pattern.LosesAt{Entry: uint32(rest), Rule: pattern.Fold{Sum: true, Modulus: 2}}
		all = append(all, p)
	}
	return all
}

func (s *subject) ofOne(name string, t logic.Term) (all []phrase) {
	const few = 8
	for _, n := range s.nearConstants(0, 3) {
		isAbove := positive(fmt.Sprintf("%s is above %d", name, n), t.Add(-n))
		all = append(all, between(fmt.Sprintf("%s is %d", name, n), t, n, n), isAbove,
			isAbove.negated(fmt.Sprintf("%s is at most %d", name, n)))
	}
	all = append(all, remainder(name+" is even", t, 2, 0), remainder(name+" is odd", t, 2, 1))
	for _, modulus := range s.nearConstants(3, few) {
		isMultiple := remainder(fmt.Sprintf("%s is a multiple of %d", name, modulus), t, modulus, 0)
		all = append(all, isMultiple, isMultiple.negated(fmt.Sprintf("%s is no multiple of %d", name, modulus)))
		for rest := int64(1); rest < modulus && (modulus <= few || rest == 1); rest++ {
			all = append(all, remainder(fmt.Sprintf("%s is %d modulo %d", name, rest, modulus), t, modulus, rest))
		}
	}
	return all
}

func (s *subject) ofPairs() (all []phrase) {
	for i, a := range s.names {
		for j, b := range s.names {
			if i == j {
				continue
			}
			gap := s.vars[i].Term().Minus(s.vars[j].Term())
			if i < j {
				all = append(all, s.ofGap(a+" and "+b, gap)...)
			}
			isAbove := positive(a+" is above "+b, gap)
			all = append(all, isAbove, isAbove.negated(a+" is at most "+b),
				between(a+" is 1 more than "+b, gap, 1, 1), between(a+" is 2 more than "+b, gap, 2, 2),
				between(a+" is twice "+b, gap.Minus(s.vars[j].Term()), 0, 0))
			for k := j + 1; k < len(s.vars); k++ {
				if k != i {
					words := a + " is the sum of " + b + " and " + s.names[k]
					all = append(all, between(words, gap.Minus(s.vars[k].Term()), 0, 0))
				}
			}
		}
	}
	return all
}

func (s *subject) ofGap(both string, gap logic.Term) []phrase {
	if len(s.vars) == 2 && s.names[0] == "the 1st heap" {
		both = "the two heaps"
	}
	areEqual := between(both+" are equal", gap, 0, 0)
	all := []phrase{areEqual, areEqual.negated(both + " differ")}
	for _, most := range s.nearConstants(1, 3) {
		all = append(all, between(fmt.Sprintf("%s differ by at most %d", both, most), gap, -most, most))
	}
	for _, modulus := range s.nearConstants(2, 8) {
		all = append(all, remainder(fmt.Sprintf("%s are equal modulo %d", both, modulus), gap, modulus, 0))
	}
	return all
}

func (s *subject) ofAll() (all []phrase) {
	if len(s.vars) == 1 {
		return nil
	}
	var areEqual, areSmall []phrase
	for _, v := range s.vars {
		areEqual = append(areEqual, between("", v.Term().Minus(s.vars[0].Term()), 0, 0))
		areSmall = append(areSmall, between("", v.Term(), 0, 1))
	}
	noneAboveOne := allOf("no number is above 1", areSmall...)
	all = []phrase{
		allOf("all the numbers are equal", areEqual...), noneAboveOne, noneAboveOne.negated("some number is above 1"),
	}
	for _, modulus := range s.nearConstants(3, 8) {
		all = append(all, s.xorOfRemainders(modulus, 0))
	}
	return all
}

// xorOfRemainders has a case for the remainders of all the numbers but the last.
func (s *subject) xorOfRemainders(modulus, value int64) phrase {
	var cases func(vars []logic.Var, wanted int64) *logic.Formula
	cases = func(vars []logic.Var, wanted int64) *logic.Formula {
		s.solver.Meter.Spend(10_000)
		if len(vars) == 1 {
			return remainder("", vars[0].Term(), modulus, wanted).formula()
		}
		var ways []*logic.Formula
		for rest := range modulus {
			first := remainder("", vars[0].Term(), modulus, rest).formula()
			ways = append(ways, logic.And(first, cases(vars[1:], wanted^rest)))
		}
		return logic.Or(ways...)
	}
	return phrase{
		words: fmt.Sprintf("the XOR of the numbers, each taken modulo %d, is %d", modulus, value),
		holds: func(position []int64) bool {
			var xor int64
			for _, n := range position {
				xor ^= n % modulus
			}
			return xor == value
		},
		formula: func() *logic.Formula { return cases(s.vars, value) },
		rule:    pattern.LosesAt{Rule: pattern.Fold{Modulus: uint32(modulus)}},
	}
}
