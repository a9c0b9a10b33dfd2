package solve

import (
	"cmp"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// MaxValues is the most heaps whose values one request may list.
const MaxValues = 10_000_000_000

// Range is the heaps From to To, both included.
type Range struct {
	From, To nat.Nat
	// Limit is the most that may be taken from each heap of a game with limits. If it
	// is nil the heaps are openings.
	Limit *nat.Nat
	// BothOrders has Losing list a pair of interchangeable heaps both ways round, in no set order.
	BothOrders bool
}

func (r Range) check(g game.Game) error {
	if err := needOneAnswer(g); err != nil {
		return err
	}
	if r.To.Less(r.From) {
		return fault.Invalid.Errorf("the range runs backwards: from %s to %s", r.From.Brief(), r.To.Brief())
	}
	if _, hasLimits := g.(game.Limiter); r.Limit != nil && !hasLimits {
		return fault.Invalid.Errorf("a limit belongs to fibonacci and times:K, not to %s", g.Name())
	}
	return nil
}

func needSingleHeaps(g game.Game) error {
	if heaps := g.Form().Heaps; heaps > 1 {
		cause := game.HeapCountError{Game: g.Name(), Heaps: heaps}
		return fault.Invalid.Advisef(fault.ListLosing, "%w together, so it has no sequence of single heaps", cause)
	}
	return nil
}

func (r Range) state(heap nat.Nat) game.State {
	if r.Limit != nil {
		return game.State{heap, *r.Limit}
	}
	return game.State{heap}
}

// reaching lets tables grow to the end of a range that the user has asked to see from near its start.
func (r Range) reaching(work *budget.Work) *budget.Work {
	if r.To.Rsh(1).Less(r.From) || r.To.Clamp() > MaxValues {
		return work
	}
	return work.With(func(limits *budget.Limits) { limits.Listed = r.To.Clamp() })
}

// prepareValues checks a range, and returns this solver's copy of the game, ready to give its values.
func (s *Solver) prepareValues(work *budget.Work, g game.Game, r Range) (game.Game, error) {
	s.beginQuestion()
	if err := cmp.Or(r.check(g), needEnding(g), needSingleHeaps(g)); err != nil {
		return nil, err
	}
	if nat.New(MaxValues).AtMost(r.To.Sub(r.From)) {
		return nil, fault.TooLarge.Advisef(fault.NarrowRange, "the values of up to 10^10 heaps are listed at a time")
	}
	g = s.valuesFor(work, g, r)
	return g, prepare(r.reaching(work), unit{game: g, state: r.state(r.To)})
}

// valuesFor returns this solver's copy of a game, or one that reads the values of a range off a proof.
func (s *Solver) valuesFor(work *budget.Work, g game.Game, r Range) game.Game {
	if known := s.forRange(work, g, claim.Values, r); known != nil {
		return s.standIn(work, g, known)
	}
	return s.own(g)
}

// HeapValue is a single heap with its nim value.
type HeapValue struct {
	Heap, Value nat.Nat
	Basis       claim.Basis
}

// Values calls yield for each heap of a range, until it returns false. It returns the
// weakest basis among the values.
func (s *Solver) Values(work *budget.Work, g game.Game, r Range, yield func(HeapValue) bool) (claim.Basis, error) {
	g, err := s.prepareValues(work, g, r)
	if err != nil {
		return 0, err
	}
	work = r.reaching(work)
	valuer, state, weakest := s.valuer(g), r.state(r.To), claim.Proven
	for heap, count := r.From, 0; heap.AtMost(r.To); heap, count = heap.Inc(), count+1 {
		if count%checkEvery == 0 && work.Cancelled() {
			return 0, work.Stopped("at heap %s", heap.Brief())
		}
		if count%checkEvery == 0 && !hasValues(g) { // a game with a table tells of its own progress
			work.Progress(count, r.To.Sub(r.From).Clamp()+1)
		}
		state[0] = heap
		value, basis, err := valuer.Value(work, state)
		if err == nil {
			err = basis.Check()
		}
		if err != nil {
			return 0, err
		}
		weakest = weakest.And(basis)
		if !yield(HeapValue{heap, value, basis}) {
			break
		}
	}
	return weakest, nil
}

// Table calls yield with each first heap of a game of two heaps, and its values
// against each second heap, until yield returns false.
func (s *Solver) Table(
	work *budget.Work, g game.Game, r Range, yield func(heap nat.Nat, row []nat.Nat) bool,
) (claim.Basis, error) {
	const widest = 100_000
	s.beginQuestion()
	if err := r.check(g); err != nil {
		return 0, err
	}
	if r.To.Sub(r.From).Clamp() >= widest {
		return 0, fault.TooLarge.Errorf("a table may have up to %d heaps a side", widest)
	}
	g = s.valuesFor(work, g, r)
	if err := prepare(work, unit{game: g, state: game.State{r.To, r.To}}); err != nil {
		return 0, err
	}
	valuer, weakest := s.valuer(g), claim.Proven
	values := make([]nat.Nat, r.To.Sub(r.From).Clamp()+1)
	for heap := r.From; heap.AtMost(r.To); heap = heap.Inc() {
		if work.Cancelled() {
			return 0, work.Stopped("at row %s", heap.Brief())
		}
		for i := range values {
			value, basis, err := valuer.Value(work, game.State{heap, r.From.Add(nat.FromInt(i))})
			if err != nil {
				return 0, err
			}
			values[i], weakest = value, weakest.And(basis)
		}
		if !yield(heap, values) {
			break
		}
	}
	return weakest, weakest.Check()
}
