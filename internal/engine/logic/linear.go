package logic

import (
	"math/bits"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/numeral"
)

// comparison builds the automaton of an atom. Its letters are what one place of the numbers adds to the term.
//
// With n digits to come, the digits so far are worth Σ sums[j]·weight[n+j], whatever n is, and those sums
// are the state. The digits to come are greedy, so each number gains less than weight[n]. If for every n
// that already settles the atom, the state is just the list of those verdicts. That leaves finitely many.
type comparison struct {
	system *numeral.System
	meter  *automaton.Meter
	atom   *Formula
	adds   []int64 // for each letter
	// rise and fall are the sums of the factors of each sign.
	rise, fall int64
	settled    map[progress]progress
}

type progress struct {
	sums [numeral.MostOrder]int64
	// phase is n, as far as the recurrence depends on it. That cannot be seen, so each is tried.
	phase     int
	isSettled bool
	// The verdict for n digits to come is last, unless bit n of exceptions is set.
	exceptions [2]uint64
	last       bool
}

// ErrTooLarge is for an atom whose numbers would overflow.
var ErrTooLarge = fault.Undecided.Errorf("a constant is too large for an automaton")

// build returns the words whose length is phase, as far as the recurrence tells, and which make the atom true.
func (c *comparison) build(start progress) *automaton.Automaton {
	c.settled = map[progress]progress{}
	return automaton.Minimize(c.meter, automaton.Explore(c.meter, len(c.adds), start, c.next, c.accepts))
}

func (c *comparison) next(p progress, letter int) progress {
	p.phase = (p.phase + c.system.Phases() - 1) % c.system.Phases()
	if p.isSettled {
		p.exceptions = [2]uint64{p.exceptions[0]>>1 | p.exceptions[1]<<63, p.exceptions[1] >> 1}
		return p
	}
	order := c.system.Order()
	top := p.sums[order-1]
	if high, low := bits.Mul64(uint64(abs(top)), uint64(slices.Max(c.system.Step(p.phase)))); high > 0 || low > 1<<59 {
		c.meter.Check(ErrTooLarge)
	}
	copy(p.sums[1:order], p.sums[:order])
	p.sums[0] = c.adds[letter]
	for i, coefficient := range c.system.Step(p.phase) {
		p.sums[order-1-i] += top * coefficient
	}
	if c.atom.kind == isMultiple {
		for j := range order {
			p.sums[j] = floorMod(p.sums[j], c.atom.modulus)
		}
		return p
	}
	known, isKnown := c.settled[p]
	if !isKnown {
		known = c.settle(p)
		c.settled[p] = known
	}
	return known
}

func (c *comparison) accepts(p progress) int32 {
	holds := p.last != (p.exceptions[0]&1 == 1)
	if !p.isSettled {
		value, fits := c.worth(p, 0)
		if !fits {
			c.meter.Check(ErrTooLarge)
		}
		value += c.atom.term.Constant
		holds = value == 0 || c.atom.kind == atMostZero && value < 0 ||
			c.atom.kind == isMultiple && value%c.atom.modulus == 0
	}
	if holds && p.phase == 0 {
		return 1
	}
	return 0
}

// worth returns that of the digits so far, with n to come. It reports false if that may overflow.
func (c *comparison) worth(p progress, n int) (value int64, fits bool) {
	const largest = 1 << 59
	weights, order := c.system.Weights(), c.system.Order()
	if n+order > min(len(weights), 128) || c.rise+c.fall > largest/weights[n] {
		return 0, false
	}
	for j, sum := range p.sums[:order] {
		if abs(sum) > largest/weights[n+j] {
			return 0, false
		}
		value += sum * weights[n+j]
	}
	return value, true
}

// settle returns the verdicts of a state, or the state itself if some n leaves the atom open.
//
// The least that the term can come to is a constant plus a sequence that follows the recurrence.
// Once that is positive, and the sequence is not negative, for a whole window, it stays so. Likewise the most.
func (c *comparison) settle(p progress) progress {
	c.meter.Spend(200)
	var above, below trend
	var holds, seen [2]uint64
	for n := p.phase; ; n += c.system.Phases() {
		value, fits := c.worth(p, n)
		if !fits {
			return p
		}
		weight := c.system.Weights()[n]
		lower, upper := value-c.fall*weight, value+c.rise*weight
		isPositive := lower+c.fall+c.atom.term.Constant > 0
		most := upper - c.rise + c.atom.term.Constant
		isLow := most < 0 || most == 0 && c.atom.kind == atMostZero
		if !isPositive && !isLow {
			return p
		}
		verdict := isLow && c.atom.kind == atMostZero
		seen[n/64] |= 1 << (n % 64)
		if verdict {
			holds[n/64] |= 1 << (n % 64)
		}
		staysAbove, staysBelow := above.lasts(c.system, isPositive, lower), below.lasts(c.system, isLow, -upper)
		if staysAbove || staysBelow {
			if verdict {
				holds = [2]uint64{holds[0] ^ seen[0], holds[1] ^ seen[1]}
			}
			return progress{phase: p.phase, isSettled: true, exceptions: holds, last: verdict}
		}
	}
}

// trend follows a sequence that has the recurrence of the weights.
type trend struct {
	length int
	latest int64
}

// lasts reports whether no later term is below the least of the window that ends with this one.
// Every second weight of two phases has the recurrence t·w[n−1] − w[n−2], which needs a window that rises.
func (t *trend) lasts(system *numeral.System, isEnough bool, term int64) bool {
	switch {
	case !isEnough || term < 0:
		t.length = 0
	case system.Phases() > 1 && term < t.latest:
		t.length = 1
	default:
		t.length++
	}
	t.latest = term
	return t.length >= system.Order()
}

// compare returns the automaton of an atom, over its variables. It is right on greedy digits only.
func (s *Solver) compare(atom *Formula) *automaton.Automaton {
	if atom.term.TooLarge || atom.modulus > MostConstant {
		s.Meter.Check(ErrTooLarge)
	}
	c := &comparison{system: s.System, meter: s.Meter, atom: atom}
	for _, factor := range atom.term.Factors {
		c.rise, c.fall = c.rise+max(factor, 0), c.fall+max(-factor, 0)
	}
	own, letters := make([]int32, s.letters(len(atom.free))), map[int64]int32{}
	for letter := range own {
		var sum int64
		for i, rest := 0, letter; rest > 0; i, rest = i+1, rest/s.System.Base {
			sum += atom.term.Factors[atom.free[i]] * int64(rest%s.System.Base)
		}
		if _, seen := letters[sum]; !seen {
			letters[sum], c.adds = int32(len(c.adds)), append(c.adds, sum)
		}
		own[letter] = letters[sum]
	}
	return automaton.View{Automaton: c.inAnyPhase(progress{}), Own: own}.Expand(s.Meter)
}

func (c *comparison) inAnyPhase(start progress) *automaton.Automaton {
	words := c.build(start)
	for start.phase = 1; start.phase < c.system.Phases(); start.phase++ {
		words = automaton.Combine(c.meter, automaton.Either, words.Plain(), c.build(start).Plain())
	}
	return words
}

// greedyDigits returns the set of the greedy words of one number: those in which the last n digits are always
// worth less than weight n. A shortest ending that is worth more is greedy after its first digit, so a
// comparison sees it. A state is the set of those that such a comparison has reached from each place.
func greedyDigits(system *numeral.System, meter *automaton.Meter) *automaton.Automaton {
	c := &comparison{system: system, meter: meter, atom: &Formula{kind: atMostZero}, fall: 1}
	for digit := range system.Base {
		c.adds = append(c.adds, int64(-digit))
	}
	excess := c.inAnyPhase(progress{sums: [numeral.MostOrder]int64{1}})
	next := func(reached string, digit int) string {
		after := make([]byte, excess.States())
		for state := range int32(excess.States()) {
			if state == 0 || reached[state] == 1 {
				after[excess.Row(state)[digit]] = 1
			}
		}
		meter.Spend(excess.States())
		return string(after)
	}
	isGreedy := func(reached string) int32 {
		for state, output := range excess.Output {
			if reached[state] == 1 && output == 1 {
				return 0
			}
		}
		return 1
	}
	start := string(make([]byte, excess.States()))
	return automaton.Minimize(meter, automaton.Explore(meter, system.Base, start, next, isGreedy))
}
