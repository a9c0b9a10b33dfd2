package pattern

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/pattern/code"
)

// shape is the states that a rule reads.
type shape int

const (
	oneHeap shape = iota
	aPair
	anOpening
	aList
	aRing // a list that is not empty
)

// ruleCase is a rule with what it takes to test it.
type ruleCase struct {
	rule   Rule
	twin   twin
	shape  shape
	domain Domain // by default, all that code can hold
	// rare is large states that chance would miss, such as losing ones. Their neighbours are tried too.
	rare []nat.Tuple

	// open, if not nil, is the same rule with its numbers left to the input, which inputs then gives.
	open   Rule
	inputs string
}

func (c ruleCase) String() string { return fmt.Sprintf("%T%+[1]v", c.rule) }

func fixed(n uint64) Number { return Fixed(nat.New(n)) }

func input(name string, most uint64) Number { return Number{Value: nat.New(most), Input: name} }

func upTo(largest uint64) Domain { return Domain{Largest: nat.New(largest)} }

func tuple(heaps ...int) nat.Tuple {
	state := nat.Tuple{}
	for _, heap := range heaps {
		state = append(state, nat.FromInt(heap))
	}
	return state
}

// ruleCases holds every kind of rule, and every way in which one writes its code.
func ruleCases() []ruleCase {
	cases := slices.Concat(tableCases(), formulaCases(), subtractionCases(), smallestTermCases(),
		rowCases(), beattyCases(), foldCases(), sequenceCases(), digitCases(), halvingCases(), automaticCases())
	for i := range cases {
		if cases[i].domain.Largest.IsZero() {
			cases[i].domain.Largest = nat.New(code.Largest)
		}
	}
	return cases
}

func tableCases() []ruleCase {
	lateStart := Periodic{Start: []uint32{0, 0, 1, 1, 2, 2, 0, 3}, Cycle: []uint32{1, 0, 2}}
	lasker := Periodic{Start: []uint32{0}, Cycle: []uint32{1, 2, 4, 3}, Saltus: 4}
	laskerValue := func(heap int) int { return max(heap+[]int{-1, 0, 0, 1}[heap%4], 0) }
	return []ruleCase{
		{rule: Size(), twin: ofHeap(func(heap int) int { return heap })},
		{rule: lateStart, twin: values(taking(2, 4, 7))},
		{rule: lasker, twin: ofHeap(laskerValue)},
		{rule: Table{[]uint32{0, 1, 0, 1, 2, 3, 2}}, twin: values(taking(1, 3, 4)), domain: upTo(6)},
		{rule: LosingList{tuple(0, 2, 7), nat.New(8)}, twin: winners(taking(1, 3, 4), false), domain: upTo(8)},
		{rule: LosingList{Last: nat.New(9)}, twin: losingAt(), domain: upTo(9)},
		{rule: LosesAt{0, lateStart}, twin: winners(taking(2, 4, 7), false)},
		{rule: LosesAt{1, lateStart}, twin: winners(taking(2, 4, 7), true)},
		{
			rule:  Openings{SmallestTerm{Num: fixed(2), Den: fixed(1)}},
			shape: anOpening, twin: winners(takingTimes(2, 1), false),
		},
	}
}

func formulaCases() []ruleCase {
	const pastAnInt32 = 2_000_000_000
	never := values(taking())
	return []ruleCase{
		{rule: Blocks{fixed(1), fixed(3)}, twin: values(taking(1, 2, 3))},
		{rule: Blocks{fixed(3), fixed(3)}, twin: values(taking(3))},
		{rule: Blocks{fixed(pastAnInt32), fixed(pastAnInt32 + 1)}, twin: never},
		{rule: Blocks{fixed(code.Largest - 1), fixed(code.Largest)}, twin: never},
		{
			rule: Blocks{fixed(2), fixed(5)}, twin: values(taking(2, 3, 4, 5)),
			open: Blocks{input("a", 9), input("hi", 9)}, inputs: "a := 2\nin_hi := 5",
		},
		{rule: LosesAt{1, Blocks{fixed(2), fixed(3)}}, twin: winners(taking(2, 3), true)},
		{rule: TwoTakes{nat.New(3), nat.New(8)}, twin: values(taking(3, 8))},
		{rule: TwoTakes{nat.New(2), nat.New(6)}, twin: values(taking(2, 6))},
		{rule: TwoTakes{nat.New(2), nat.New(8)}, twin: values(taking(2, 8))},
		{rule: TwoTakes{nat.New(3), nat.New(code.Largest)}, twin: values(taking(3))},
		{rule: OneTwoK{fixed(7)}, twin: values(taking(1, 2, 7))},
		{rule: OneTwoK{fixed(code.Largest - 2)}, twin: values(taking(1, 2))},
		{rule: OneTwoK{fixed(6)}, twin: values(taking(1, 2, 6)), open: OneTwoK{input("k", 9)}, inputs: "k := 6"},
	}
}

// subtractionCases reaches each way to write the code: a table of winners, a period, and a table of values.
func subtractionCases() (cases []ruleCase) {
	withinCase := Domain{Largest: nat.New(2000), CaseBound: "heap"}
	for _, c := range []struct {
		of      claim.Subject
		longest int
		domain  Domain
	}{
		{claim.Outcomes, 7, withinCase},
		{claim.Outcomes, 30, upTo(300)},
		{claim.Outcomes, 7, Domain{}},
		{claim.MisereOutcomes, 9, Domain{}},
		{claim.Values, 7, withinCase},
		{claim.MisereOutcomes, 30, upTo(300)},
	} {
		plain := winners(taking(2, 4, c.longest), c.of.Misere())
		if c.of == claim.Values {
			plain = values(taking(2, 4, c.longest))
		}
		list := Number{Value: nat.FromInt(c.longest), Input: "s", List: true}
		cases = append(cases, ruleCase{
			rule: Subtraction{[]Number{fixed(4), fixed(uint64(c.longest)), fixed(2), fixed(4)}, c.of},
			twin: plain, domain: c.domain,
			open:   Subtraction{[]Number{fixed(4), list}, c.of},
			inputs: fmt.Sprintf("var s []int\npush(s, %d)\npush(s, 2)\npush(s, 4)", c.longest),
		})
	}
	return cases
}

func smallestTermCases() (cases []ruleCase) {
	for _, k := range [][2]int{{1, 1}, {2, 1}, {3, 1}, {5, 2}} {
		// Schwenk's losing openings: each adds the least one that reaches the last when multiplied.
		openings := []int{1}
		for last := 1; last < code.Largest; {
			reaches := func(opening int) bool { return opening*k[0] >= last*k[1] }
			last += openings[slices.IndexFunc(openings, reaches)]
			openings = append(openings, last)
		}
		for _, misere := range []bool{false, true} {
			cases = append(cases, ruleCase{
				rule: SmallestTerm{fixed(uint64(k[0])), fixed(uint64(k[1])), misere},
				twin: winners(takingTimes(k[0], k[1]), misere),
				rare: slices.Collect(slices.Chunk(tuple(openings...), 1)),
				open: SmallestTerm{input("a", 9), input("b", 9), misere},
				// Misère code needs neither, and Go refuses an unused variable unless it is read from a call.
				inputs: fmt.Sprintf("a := identity(%d)\nb := identity(%d)", k[0], k[1]),
			})
		}
	}
	return cases
}

func rowCases() []ruleCase {
	// The longest runs of Euclid's algorithm.
	golden := []nat.Tuple{tuple(1, 1)}
	for a, b := 1, 2; b < code.Largest; a, b = b, a+b {
		golden = append(golden, tuple(a, b))
	}
	cases := []ruleCase{
		{rule: Row{}, shape: aList, twin: values(takingInOrder)},
		{rule: Row{Misere: true}, shape: aList, twin: winners(takingInOrder, true)},
		{rule: LosesAt{Rule: Row{}}, shape: aList, twin: winners(takingInOrder, false)},
		{rule: Quotients{}, shape: aPair, twin: values(takingMultiples), rare: golden},
		{rule: Quotients{Row{Misere: true}}, shape: aPair, twin: winners(takingMultiples, true), rare: golden},
	}
	for _, misere := range []bool{false, true} {
		anyHeaps := Fixed(nat.One.Lsh(70))
		cases = append(cases,
			ruleCase{rule: EachStart{misere}, shape: aRing, twin: winners(takingInOrder, misere)},
			ruleCase{rule: Columns{fixed(1), misere}, shape: aList, twin: winners(takingFromUpTo(1), misere)},
			ruleCase{rule: Columns{anyHeaps, misere}, shape: aList, twin: winners(takingFromUpTo(4), misere)},
			ruleCase{
				rule: Columns{fixed(2), misere}, shape: aList, twin: winners(takingFromUpTo(2), misere),
				open: Columns{input("k", 9), misere}, inputs: "k := 2",
			})
	}
	return cases
}

func beattyCases() (cases []ruleCase) {
	for _, rule := range []Beatty{{Gap: 1}, {Gap: 1, Misere: true}, {Gap: 2}, {Gap: 3}, {Gap: 4}, {Gap: 5}} {
		// At the denominators of α's convergents, kα is all but whole, and rounding goes wrong.
		gap := int(rule.Gap)
		var losing []nat.Tuple
		for before, k := 0, 1; k < code.Largest/gap; before, k = k, gap*k+before {
			lower := rule.Lower(nat.FromInt(k))
			upper := lower.Add(nat.FromInt(gap * k))
			losing = append(losing, nat.Tuple{lower, upper}, nat.Tuple{upper, lower})
		}
		plain := winners(takingAlike(gap), rule.Misere)
		cases = append(cases, ruleCase{rule: rule, shape: aPair, twin: plain, rare: losing})
	}
	return cases
}

func foldCases() (cases []ruleCase) {
	for _, some := range []struct {
		Selection
		chosen func(index, after int) bool
	}{
		{Selection{}, func(int, int) bool { return true }},
		{Selection{Places: []int{0, 3}}, func(index, _ int) bool { return index == 0 || index == 3 }},
		{Selection{Alternate: true}, func(index, _ int) bool { return index%2 == 0 }},
		{Selection{Alternate: true, Skip: 1}, func(index, _ int) bool { return index%2 == 1 }},
		{Selection{Alternate: true, FromLast: true}, func(_, after int) bool { return after%2 == 0 }},
		{Selection{Alternate: true, FromLast: true, Skip: 1}, func(_, after int) bool { return after%2 == 1 }},
	} {
		add := func(rule Fold, step func(total, heap int) int) {
			rule.Heaps = some.Selection
			cases = append(cases, ruleCase{rule: rule, shape: aList, twin: combining(some.chosen, step)})
		}
		add(Fold{}, func(total, heap int) int { return total ^ heap })
		add(Fold{Modulus: 3}, func(total, heap int) int { return total ^ (heap % 3) })
		add(Fold{Sum: true, Modulus: 5}, func(total, heap int) int { return (total + heap) % 5 })
	}
	return cases
}

func sequenceCases() (cases []ruleCase) {
	polynomial := func(rule Polynomial, plain twin) {
		// The last terms are where a product would overflow.
		last := rule.lastIndex(nat.New(code.Largest))
		rare := []nat.Tuple{{rule.term(last)}, {rule.term(last.Dec())}, {rule.term(last.Rsh(1))}}
		cases = append(cases, ruleCase{rule: rule, twin: plain, rare: rare})
	}
	polynomial(Polynomial{Differences: []int64{2, 3}}, losingAtTerms(func(k int) int { return 3*k + 2 }))
	polynomial(Polynomial{Differences: []int64{0, 1, 1}}, losingAtTerms(func(k int) int { return k * (k + 1) / 2 }))
	polynomial(Polynomial{Differences: []int64{0, 1, 6, 6}}, losingAtTerms(func(k int) int { return k * k * k }))
	polynomial(Polynomial{[]int64{5, 1, 2}, []int64{0, 3}}, losingAtTerms(func(k int) int { return k*k + 5 }, 0, 3))
	polynomial(Polynomial{Differences: []int64{0, 0, 0, 0, 1}}, losingAt(0, 1, 5, 15, 35, 70, 126))

	recurrence := func(rule Recurrence, plain twin) {
		var rare []nat.Tuple
		for term := range rule.Terms {
			if term.Clamp() > code.Largest {
				break
			}
			rare = append(rare, nat.Tuple{term})
		}
		cases = append(cases, ruleCase{rule: rule, twin: plain, rare: rare})
	}
	recurrence(Recurrence{[]int64{1, 1}, []int64{0, 1, 2}}, losingAt(0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89))
	recurrence(Recurrence{[]int64{3, -2}, []int64{0, 1}}, losingAt(0, 1, 3, 7, 15, 31, 63, 127))
	recurrence(Recurrence{[]int64{1000}, []int64{7}}, losingAt(7))
	return cases
}

func digitCases() (cases []ruleCase) {
	tests := []struct {
		Test
		loses func(count int) bool
	}{
		{Test{Lo: 1, Modulus: 3}, func(count int) bool { return count%3 == 1 }},
		{Test{Lo: 1, Hi: 2}, func(count int) bool { return count == 1 || count == 2 }},
		{Test{Lo: 3, Hi: NoEnd}, func(count int) bool { return count >= 3 }},
	}
	for _, feature := range Features() {
		for _, test := range tests {
			plain := ofHeap(func(heap int) int {
				if heap < 2 {
					return heap
				}
				return entryIf(!test.loses(countDigits(feature, heap)))
			})
			cases = append(cases, ruleCase{rule: Digits{feature, test.Test, []uint32{0, 1}}, twin: plain})
		}
	}
	return cases
}

func halvingCases() (cases []ruleCase) {
	for _, rule := range []Halving{
		{[]Branch{{Slope: 1}, {Scale: 1}}, []uint32{0, 0, 1, 0}}, // take up to half
		{[]Branch{{Scale: 1, Back: 1}, {Slope: 1, Offset: 1}}, []uint32{0, 1, 0, 2}},
		{[]Branch{{Scale: 1}, {Scale: -1, Offset: 1}}, []uint32{0, 1, 1, 0}}, // Thue and Morse
		{[]Branch{{Scale: 2}, {Slope: 2, Offset: -1}, {Scale: 1, Back: 2}}, []uint32{0, 1, 2, 3, 4, 5}},
	} {
		cases = append(cases, ruleCase{rule: rule, twin: recursing(rule)})
	}
	return cases
}

// smallHeaps is how many single heaps are held to the twins.
const smallHeaps = 130

// smallStates returns every state of the domain that is small enough for a twin.
func (c ruleCase) smallStates() (states [][]int) {
	switch c.shape {
	case oneHeap:
		return slices.DeleteFunc(allLists(1, smallHeaps), func(heap []int) bool {
			return heap[0] > c.domain.Largest.Clamp()
		})
	case anOpening:
		for heap := range smallHeaps {
			states = append(states, []int{heap, max(heap-1, 0)})
		}
		return states
	case aPair:
		return allLists(2, 25)
	case aList:
		states = [][]int{{}}
	}
	return slices.Concat(states, allLists(1, 9), allLists(2, 6), allLists(3, 4), allLists(4, 3))
}

// allLists returns every list of a length whose heaps are below an end.
func allLists(length, end int) (lists [][]int) {
	if length == 0 {
		return [][]int{{}}
	}
	for _, rest := range allLists(length-1, end) {
		for heap := range end {
			lists = append(lists, append([]int{heap}, rest...))
		}
	}
	return lists
}

// edgeHeaps returns the end of the domain, and the heaps at which binary or Zeckendorf digits carry.
func edgeHeaps(largest int) []int {
	heaps := []int{largest, largest - 1, largest - 2}
	for power := 1; power < largest; power *= 2 {
		heaps = append(heaps, power-1, power, power+1)
	}
	for a, b := 1, 2; b < largest; a, b = b, a+b {
		heaps = append(heaps, b-1, b)
	}
	return heaps
}

// largeStates returns states of the domain at its edges, and random ones of every scale.
func (c ruleCase) largeStates() (states []nat.Tuple) {
	random, largest := rand.New(rand.NewPCG(1, 1)), c.domain.Largest.Clamp()
	heaps := edgeHeaps(largest)
	for range 60 {
		heaps = append(heaps, random.IntN(largest+1)>>random.IntN(c.domain.Largest.BitLen()))
	}
	anyHeap := func() int { return heaps[random.IntN(len(heaps))] }
	for _, heap := range heaps {
		switch c.shape {
		case oneHeap:
			states = append(states, tuple(heap))
		case anOpening:
			states = append(states, Opening(nat.FromInt(heap)))
		case aPair:
			states = append(states, tuple(heap, anyHeap()))
		default: // repeated heaps cancel, so some of these lose
			some := []int{random.IntN(2), heap, anyHeap()}
			states = append(states, tuple(slices.Repeat(some, 1+random.IntN(3))...))
		}
	}
	for _, state := range c.rare {
		var below, above nat.Tuple
		for _, heap := range state {
			below, above = append(below, heap.Monus(nat.One)), append(above, heap.Inc())
		}
		states = append(states, below, state, above)
	}
	return slices.DeleteFunc(states, func(state nat.Tuple) bool { return state.Largest().Clamp() > largest })
}

var endsInOne = Automatic{
	Numeration: numeral.Zeckendorf, Base: 2, Tracks: 1, Text: "a heap wins when its last term is 1",
	Table: &automaton.Table{Next: [][]int32{{0, 1}, {0, 1}}, Output: []int32{0, 1}},
}

func automaticCases() []ruleCase {
	lastTerm := ofHeap(func(heap int) int {
		for heap > 1 {
			term := 1
			for next := 2; next <= heap; term, next = next, term+next {
			}
			heap -= term
		}
		return heap
	})
	staysEqual := []int32{0, 1, 1, 1, 0, 1, 1, 1, 0}
	areEqual := Automatic{
		Numeration: numeral.Pell, Base: 3, Tracks: 2, InRow: true,
		Table: &automaton.Table{Next: [][]int32{staysEqual, slices.Repeat([]int32{1}, 9)}, Output: []int32{0, 1}},
	}
	differ := func(pair []int) int { return entryIf(pair[0] != pair[1]) }
	return []ruleCase{
		{rule: endsInOne, twin: lastTerm},
		{rule: areEqual, shape: aPair, twin: differ, rare: []nat.Tuple{tuple(code.Largest-1, code.Largest-1)}},
	}
}
