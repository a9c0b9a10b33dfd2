package solve

import (
	"cmp"
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// MaxValues is the most heaps whose values one request may list.
const MaxValues = 10_000_000_000

var errNoCheckpoint = fault.Invalid.Errorf("a checkpoint holds the values of an octal game or of grundy, and there is none here")

// Range is the single heaps From to To, both included.
type Range struct {
	From, To nat.Nat
	// Limit is the most that may be taken from each heap of a Limited game. If it
	// is nil the heaps are openings.
	Limit *nat.Nat
}

func (r Range) check(work *budget.Work, g game.Game) error {
	_, saves := builtin.CodeOf(g)
	switch {
	case !saves && work.Checkpoint != "":
		return errNoCheckpoint
	case g == builtin.Ring:
		return fault.Invalid.Errorf("a ring has one answer for each start and no single heaps: try `takeaway solve ring 2 1 3`")
	case r.To.Less(r.From):
		return fault.Invalid.Errorf("the range runs backwards: from %s to %s", r.From.Brief(), r.To.Brief())
	case r.Limit != nil && (g.Shape() != game.Limited || game.IsCustom(g)):
		return fault.Invalid.Errorf("a limit belongs to fibonacci and times:K, not to %s", g.Name())
	}
	return nil
}

func (r Range) state(heap nat.Nat) game.State {
	if r.Limit != nil {
		return game.State{heap, *r.Limit}
	}
	return game.State{heap}
}

// prepareValues checks a range, and returns this solver's copy of the game, ready to give its values.
func (s *Solver) prepareValues(work *budget.Work, g game.Game, r Range) (game.Game, error) {
	if err := cmp.Or(r.check(work, g), needSingleHeaps(g)); err != nil {
		return nil, err
	}
	if nat.New(MaxValues).AtMost(r.To.Sub(r.From)) {
		return nil, fault.TooLarge.Errorf("values lists up to 10^10 heaps at a time: narrow the range with --from, or ask solve --value about one heap")
	}
	g = s.own(g)
	return g, s.prepare(r.reaching(work), []unit{{game: g, state: r.state(r.To)}})
}

// Values calls yield with each heap and its nim value, until it returns false.
// It returns the weakest basis among the values.
func (s *Solver) Values(work *budget.Work, g game.Game, r Range, yield func(heap, value nat.Nat) bool) (claim.Basis, error) {
	g, err := s.prepareValues(work, g, r)
	if err != nil {
		return 0, err
	}
	work, state := r.reaching(work), r.state(r.To)
	valuer, weakest := s.valuer(g), claim.Proven
	for heap, count := r.From, 0; heap.AtMost(r.To); heap, count = heap.Inc(), count+1 {
		if count%1024 == 0 && work.Cancelled() {
			return 0, work.Stopped("at heap %s", heap.Brief())
		}
		state[0] = heap
		value, basis, err := valuer.Value(work, state)
		if err != nil {
			return 0, err
		}
		if weakest = max(weakest, basis); !yield(heap, value) {
			break
		}
	}
	return weakest, nil
}

// Losing calls yield with the losing heaps of a range in rising order, until it returns false.
func (s *Solver) Losing(work *budget.Work, g game.Game, r Range, misere bool, yield func(game.State) bool) (basis claim.Basis, err error) {
	if err := r.check(work, g); err != nil {
		return 0, err
	}
	var stopped error
	pass := func(state game.State) bool {
		if work.Cancelled() {
			stopped = work.Stopped("at heap %s", state[0].Brief())
		}
		return stopped == nil && yield(state)
	}
	work, err = r.reaching(work), errors.ErrUnsupported
	if lister, ok := s.own(g).(game.Lister); ok {
		basis, err = lister.Losing(work, r.From, r.To, misere, pass)
	}
	if errors.Is(err, errors.ErrUnsupported) {
		basis, err = s.losingByTrial(work, g, r.From, r.To, misere, pass)
	}
	return basis, cmp.Or(err, stopped)
}

// Period returns the least period of a sequence of single heaps.
func (s *Solver) Period(work *budget.Work, g game.Game, of claim.Subject) (game.Period, error) {
	if err := (Range{}).check(work, g); err != nil {
		return game.Period{}, err
	}
	if err := needSingleHeaps(g); err != nil {
		return game.Period{}, err
	}
	if periodic, ok := s.own(g).(game.Periodic); ok {
		period, err := periodic.Period(work, of)
		if !errors.Is(err, errors.ErrUnsupported) {
			return period, err
		}
	}
	return s.observePeriod(work, g, of)
}

func needSingleHeaps(g game.Game) error {
	if size := game.SizeOf(g); size > 1 {
		return fault.Invalid.Errorf("%s is played on %d heaps together, so it has no sequence of single heaps: `losing` and `guess` work on it", g.Name(), size)
	}
	return nil
}

// reaching lets tables grow to the end of a range that the user has asked to see from near its start.
func (r Range) reaching(work *budget.Work) *budget.Work {
	limits := work.Limits
	if r.From.AtMost(r.To.Rsh(1)) && r.To.Clamp() <= MaxValues {
		limits.Listed = r.To.Clamp()
	}
	return budget.Start(work.Context(), limits)
}

// Table calls yield with each first heap of a game of two heaps, and its values
// against each second heap, until yield returns false.
func (s *Solver) Table(work *budget.Work, g game.Game, r Range, yield func(heap nat.Nat, row []nat.Nat) bool) (claim.Basis, error) {
	const widest = 100_000
	if err := r.check(work, g); err != nil {
		return 0, err
	}
	if r.To.Sub(r.From).Clamp() >= widest {
		return 0, fault.TooLarge.Errorf("a table may have up to %d heaps a side", widest)
	}
	g = s.own(g)
	if err := s.prepare(work, []unit{{game: g, state: game.State{r.To, r.To}}}); err != nil {
		return 0, err
	}
	valuer, weakest := s.valuer(g), claim.Proven
	row := make([]nat.Nat, r.To.Sub(r.From).Clamp()+1)
	for heap := r.From; heap.AtMost(r.To); heap = heap.Inc() {
		if work.Cancelled() {
			return 0, work.Stopped("at row %s", heap.Brief())
		}
		for i := range row {
			value, basis, err := valuer.Value(work, game.State{heap, r.From.Add(nat.FromInt(i))})
			if err != nil {
				return 0, err
			}
			row[i], weakest = value, max(weakest, basis)
		}
		if !yield(heap, row) {
			break
		}
	}
	return weakest, nil
}
