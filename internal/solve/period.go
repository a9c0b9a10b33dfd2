package solve

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/game"
)

// Period returns the least period of the entries of single heaps, with its proof.
func (s *Solver) Period(work *budget.Work, g game.Game, of claim.Subject) (game.Period, error) {
	s.beginQuestion()
	if err := cmp.Or(needOneAnswer(g), needSingleHeaps(g)); err != nil {
		return game.Period{}, err
	}
	proven, err := s.provenPeriod(work, g, of)
	if errors.Is(err, errors.ErrUnsupported) {
		proven, err = s.periodByProof(work, g, of)
	}
	if errors.Is(err, errors.ErrUnsupported) {
		return game.Period{}, s.observePeriod(work, g, of)
	}
	return proven, err
}

// provenPeriod returns errors.ErrUnsupported if no theorem turns a repetition into a proof.
func (s *Solver) provenPeriod(work *budget.Work, g game.Game, of claim.Subject) (game.Period, error) {
	periodic, ok := s.own(g).(game.Periodic)
	if !ok {
		return game.Period{}, errors.ErrUnsupported
	}
	proven, err := periodic.Period(work, of)
	return proven, cmp.Or(err, proven.Basis.Check())
}

// observePeriod returns the error for a period that cannot be proven, which says what was seen.
func (s *Solver) observePeriod(work *budget.Work, g game.Game, of claim.Subject) error {
	heaps := line{last: work.Reach}
	if work.Reach == 0 {
		heaps = line{last: 2000, mostMoves: 2_000_000}
	}
	heaps.first = firstHeap(work, g)
	entries, err := s.entries(work, g, of, heaps)
	if err != nil {
		return err
	}
	remedy, seen := fault.RaiseReach, "and no period shows"
	start, length, found := period.OfTail(entries, len(entries)/2+1)
	if found && 2*length <= len(entries)-start {
		remedy, seen = fault.TryGuess, fmt.Sprintf("which have period %d from heap %d", length, start)
	}
	cause := fault.NoPeriodError{LastHeap: len(entries) - 1} // %.0w wraps it, and prints none of it
	return fault.Undecided.Advisef(remedy, "no theorem can prove a period of %s here. Looked at heaps %d to %d, %s%.0w",
		g.Name(), heaps.first, cause.LastHeap, seen, cause)
}
