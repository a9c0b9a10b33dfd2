package wording

import (
	"fmt"
	"math/bits"
	"strings"

	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// The phrases that speak of the digits of the proof's own numeration.

// Variables that no position has.
const term, shifted logic.Var = 10, 11

func (s *subject) ofDigits() (all []phrase) {
	isZeckendorf := s.System.Name == numeral.Zeckendorf.Name
	switch len(s.vars) {
	case 1:
		all = append(s.ofWeights(), s.ofDigitCounts()...)
	case 2:
		all = s.ofSmallestTerm()
		if isZeckendorf {
			all = append(all, s.wythoffPair())
		}
	default:
		if s.System.Name == numeral.Binary.Name {
			all = s.ofXor()
		}
	}
	return all
}

// reading returns a phrase whose formula is solved at once.
func (s *subject) reading(words string, f *logic.Formula) phrase {
	set := s.solver.Over(s.vars, f)
	var word []int32
	holds := func(position []int64) bool {
		word = s.System.AppendWord(word[:0], position)
		return set.Run(word) == 1
	}
	return phrase{words: words, holds: holds, formula: set.Formula}
}

// fails is the state of a machine that can no longer accept.
const fails = -1

// machine says that a small automaton, which reads a digit of each of some variables, ends in a state.
func (s *subject) machine(next func(state int, digits []int) int, accepting int, vars ...logic.Var) *logic.Formula {
	step := func(state, letter int) int {
		digits := make([]int, len(vars))
		for i := range digits {
			digits[i] = letter / s.System.Letters(i) % s.System.Base
		}
		if state == fails {
			return fails
		}
		return next(state, digits)
	}
	accepts := func(state int) int32 { return map[bool]int32{true: 1}[state == accepting] }
	return logic.In(automaton.Explore(s.solver.Meter, s.System.Letters(len(vars)), 0, step, accepts), vars...)
}

// isLowestWeight says that the term is the weight of the last digit of a number that is not 0.
func (s *subject) isLowestWeight(n logic.Var) *logic.Formula {
	return s.machine(func(state int, digits []int) int {
		switch {
		case state == 0 && digits[1] == 1 && digits[0] > 0:
			return 1
		case digits[1] == 0 && (state == 0 || digits[0] == 0):
			return state
		}
		return fails
	}, 1, n, term)
}

// endsInEvenZeros says that a number is not 0, and that an even number of zeros follows its last other digit.
func (s *subject) endsInEvenZeros(n logic.Var) *logic.Formula {
	return s.machine(func(state int, digits []int) int {
		if digits[0] > 0 {
			return 1
		}
		return (3 - state) % 3
	}, 1, n)
}

// weightNames returns what one weight is called, and all of them, or "" if they have no name.
func (s *subject) weightNames() (one, all string) {
	switch name := s.System.Name; {
	case s.System.IsPositional():
		return fmt.Sprint("a power of ", s.System.Base), fmt.Sprint("the powers of ", s.System.Base)
	case name == numeral.Zeckendorf.Name:
		return "a positive Fibonacci number", "the positive Fibonacci numbers"
	case name == numeral.Pell.Name:
		return "a positive Pell number", "the positive Pell numbers"
	}
	return "", ""
}

func (s *subject) ofWeights() (all []phrase) {
	one, plural := s.weightNames()
	if one == "" {
		return nil
	}
	heap, isWeight := s.vars[0].Term(), s.solver.Solve(s.isLowestWeight(term)).Formula()
	is := func(times, more int64) *logic.Formula {
		isHeap := logic.Equal(heap, term.Term().Times(times).Add(more))
		return logic.Exists([]logic.Var{term}, logic.And(isWeight, isHeap))
	}
	orZero := s.reading("the heap is 0 or "+one, logic.Or(is(1, 0), logic.Equal(heap, logic.Term{})))
	orZero.noun = "0 and " + plural
	if !s.System.IsPositional() { // these sequences begin with 0
		orZero.words = "the heap is " + strings.Replace(one, "positive ", "", 1)
		orZero.noun = strings.Replace(plural, "positive ", "", 1)
	}
	all = []phrase{orZero}
	for times := int64(1); times <= 5; times++ {
		for _, more := range []int64{0, -1, 1, -2, 2, -3, 3} {
			name := one
			if times > 1 {
				name = fmt.Sprint(times, " times ", name)
			}
			if more != 0 {
				relation := " more than "
				if more < 0 {
					relation = " less than "
				}
				name = fmt.Sprint(max(more, -more), relation, name)
			}
			all = append(all, s.reading("the heap is "+name, is(times, more)))
		}
	}
	all[1].noun = plural
	return all
}

func (s *subject) ofDigitCounts() []phrase {
	heap, in := s.vars[0], " in "+s.System.Name
	isPositive, evenZeros := logic.Less(logic.Term{}, heap.Term()), s.endsInEvenZeros(heap)
	evenSum := s.reading("the sum of the heap's digits"+in+" is even",
		s.machine(func(state int, digits []int) int { return (state + digits[0]) % 2 }, 0, heap))
	return []phrase{
		evenSum, evenSum.negated("the sum of the heap's digits" + in + " is odd"),
		s.reading("the heap is positive and ends in an even number of zeros"+in, logic.And(isPositive, evenZeros)),
		s.reading("the heap is positive and ends in an odd number of zeros"+in,
			logic.And(isPositive, logic.Not(evenZeros))),
	}
}

// ofSmallestTerm counts 0, which has no term, as exceeding every limit.
func (s *subject) ofSmallestTerm() (all []phrase) {
	var smallest string
	switch {
	case s.System.Name == numeral.Zeckendorf.Name:
		smallest = "the smallest Zeckendorf term of "
	case s.System.IsPositional():
		smallest = fmt.Sprintf("the largest power of %d that divides ", s.System.Base)
	default:
		return nil
	}
	heap, limit := "the heap", "the limit"
	if s.Game.Form().Shape == game.Row {
		heap, limit = s.names[0], s.names[1]
	}
	for less, name := range []string{heap, "one less than " + heap} {
		for slack, relation := range []string{" exceeds ", " is at least "} {
			exceeds := logic.Exists([]logic.Var{term},
				logic.And(s.isLowestWeight(shifted), logic.Less(s.vars[1].Term(), term.Term().Add(int64(slack)))))
			exceeds = logic.Or(exceeds, logic.Equal(shifted.Term(), logic.Term{}))
			isHeap := logic.Equal(shifted.Term(), s.vars[0].Term().Add(int64(-less)))
			holds := logic.Exists([]logic.Var{shifted}, logic.And(isHeap, exceeds))
			all = append(all, s.reading(smallest+name+relation+limit, holds))
		}
	}
	return append(all, positive(limit+" is above 0", s.vars[1].Term()))
}

// wythoffPair uses Silber's theorem (1976): the smaller ends in an even number of zeros, and the larger has one more.
func (s *subject) wythoffPair() phrase {
	isPair := func(low, high logic.Var) *logic.Formula {
		isShifted := s.machine(func(state int, digits []int) int {
			if digits[0] != state {
				return fails
			}
			return digits[1]
		}, 0, low, high)
		return logic.And(isShifted, logic.Or(s.endsInEvenZeros(low), logic.Equal(low.Term(), logic.Term{})))
	}
	return s.reading("the numbers are one of Wythoff's pairs, (⌊kφ⌋, ⌊kφ⌋ + k) in either order",
		logic.Or(isPair(s.vars[0], s.vars[1]), isPair(s.vars[1], s.vars[0])))
}

func (s *subject) ofXor() (all []phrase) {
	for chosen := uint(1)<<len(s.vars) - 1; chosen > 0; chosen-- {
		if bits.OnesCount(chosen) < 3 {
			continue
		}
		var selection pattern.Selection
		var names []string
		for i := range s.vars {
			if chosen>>i&1 == 1 {
				selection.Places, names = append(selection.Places, i), append(names, s.names[i])
			}
		}
		isZero := s.machine(func(state int, digits []int) int {
			for _, place := range selection.Places {
				state ^= digits[place]
			}
			return -state
		}, 0, s.vars...)
		xor := s.reading("the XOR of "+words.List(names)+" is 0", isZero)
		if len(names) == len(s.vars) {
			xor.words, selection = "the XOR of the numbers is 0", pattern.Selection{}
		}
		xor.rule = pattern.LosesAt{Rule: pattern.Fold{Heaps: selection}}
		all = append(all, xor)
	}
	return all
}
