package pattern

import (
	"cmp"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/subtract"
	"example.com/takeaway/internal/pattern/code"
)

// Subtraction is the definition of a subtraction game, for a set that is not known
// until a program reads it: each heap's entry follows from those a take below it.
type Subtraction struct {
	Takes []Number      `json:"takes"`
	Of    claim.Subject `json:"-"`
}

// Kind returns "subtraction".
func (Subtraction) Kind() string { return "subtraction" }

// At finds the set's period each time.
func (r Subtraction) At(work *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 || len(r.Takes) == 0 || !allFixed(r.Takes...) {
		return nat.Zero, ErrNotCovered
	}
	var takes []int
	for _, take := range r.Takes {
		takes = append(takes, take.Value.Clamp())
	}
	slices.Sort(takes)
	var set subtract.Set
	for _, take := range slices.Compact(takes) {
		set = append(set, subtract.Span{Lo: take, Hi: take})
	}
	sequence, err := subtract.NewSequence(work, set, r.Of)
	if err != nil {
		return nat.Zero, err
	}
	window, err := sequence.Window(work, state[0])
	if err != nil {
		return nat.Zero, err
	}
	return nat.New(uint64(window.After(0))), nil
}

// Words gives the definition.
func (r Subtraction) Words(of claim.Subject) string {
	if of == claim.Values {
		return "a heap's value is the least that is not left by a take among " + words.List(r.Takes)
	}
	return "a heap with a move wins when a losing heap is left by a take among " + words.List(r.Takes)
}

// Code computes every heap up to the largest or, if the takes are small, finds the period.
func (r Subtraction) Code(program *code.Program, domain Domain) (c Code, err error) {
	const largestComputed, widestWindow = 10_000_000, 20
	isWide := func(take Number) bool { return take.Value.Clamp() > widestWindow }
	computable := domain.Largest.Clamp() <= largestComputed
	last := cmp.Or(domain.CaseBound, domain.Largest.String())
	switch {
	case !allFit(r.Takes...):
		return c, ErrNoCode
	case computable && r.Of == claim.Outcomes:
		program.Define(winnersUpTo)
		c = byEntry(func(heap string) string { return "winners[" + heap + "]" })
		c.Setup = "winners := winnersUpTo(" + last + ", takes)\n"
	case r.Of != claim.Values && !slices.ContainsFunc(r.Takes, isWide):
		program.Define(winsByPeriod)
		c.Wins = calling("winsByPeriod", "takes", r.Of.Misere())
	case computable:
		program.Define(valuesUpTo)
		c = byEntry(func(heap string) string { return "values[" + heap + "]" })
		c.Setup = "order(takes)\nvalues := valuesUpTo(" + last + ", takes)\n"
		c.TakeTo = tryEachTake("takes", c.Entry)
		if r.Of.Misere() { // see LosesAt
			c = Code{Setup: c.Setup, Wins: func(heap string) string { return "values[" + heap + "] != 1" }}
		}
	default:
		return c, ErrNoCode
	}
	c.Setup = r.gatherTakes() + c.Setup
	return c, nil
}

func (r Subtraction) gatherTakes() string {
	statements := "var takes []int\n"
	for _, take := range r.Takes {
		if take.List {
			statements += "for _, item := range " + take.code() + " {\npush(takes, item)\n}\n"
		} else {
			statements += "push(takes, " + take.code() + ")\n"
		}
	}
	return statements
}

const valuesUpTo = `
// A heap's value is the least number that is not the value of a heap one move away.
func valuesUpTo(last int, takes []int) []int {
	values := zeros(last + 1)
	seenAt := zeros(len(takes) + 1)
	for heap := 1; heap < last+1; heap++ {
		for _, take := range takes {
			if take <= heap {
				seenAt[values[heap-take]] = heap
			}
		}
		for seenAt[values[heap]] == heap {
			values[heap]++
		}
	}
	return values
}`

const winnersUpTo = `
// A heap wins if a move leads from it to a losing heap.
func winnersUpTo(last int, takes []int) []int {
	winners := zeros(last + 1)
	order(takes)
	for heap := 0; heap < last+1; heap++ {
		if winners[heap] == 0 {
			for _, take := range takes {
				if take > last-heap {
					break
				}
				winners[heap+take] = 1
			}
		}
	}
	return winners
}`

const winsByPeriod = `
// The losers among the last few heaps, a bit for each, decide all later ones. So
// once those bits repeat, whole periods can be skipped. The period may start late.
// In misere play a heap loses when the least take leads to a normal loss.
func winsByPeriod(heap int, takes []int, misere bool) bool {
	order(takes)
	if misere {
		heap -= takes[0]
	}
	reach := 0
	for _, take := range takes {
		reach |= 1 << (take - 1)
	}
	size := 1 << takes[len(takes)-1]
	seenAt := zeros(size)
	losers := 0
	for heap > 0 {
		if seenAt[losers] > 0 {
			heap %= seenAt[losers] - heap
			seenAt = zeros(size)
			continue
		}
		seenAt[losers] = heap
		losers *= 2
		if ((losers / 2) & reach) == 0 {
			losers++
		}
		losers %= size
		heap--
	}
	return heap < 0 || (losers&reach) != 0
}`
