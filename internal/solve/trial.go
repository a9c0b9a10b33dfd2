package solve

import (
	"fmt"
	"math"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/game"
)

// FirstWins says who wins one state, with no wording and no moves.
func (s *Solver) FirstWins(work *budget.Work, g game.Game, state game.State, misere bool) (bool, claim.Basis, error) {
	p := game.Alone(g, state)
	if game.IsCustom(g) {
		wins, err := s.searcher().FirstWins(work, p, misere)
		return wins, claim.Computed, err
	}
	units, err := s.liveUnits(work, p)
	if err != nil {
		return false, 0, err
	}
	d, err := s.decide(work, units, misere)
	if err != nil {
		return false, 0, err
	}
	return d.FirstWins, d.Basis, nil
}

// Value returns the nim value of one state.
func (s *Solver) Value(work *budget.Work, g game.Game, state game.State) (nat.Nat, claim.Basis, error) {
	return s.Valuer(g).Value(work, state)
}

// Work returns how many moves this solver's searches have looked at, roughly.
func (s *Solver) Work() int64 { return s.searcher().Work() }

// losingByTrial lists losing positions by trying each.
func (s *Solver) losingByTrial(work *budget.Work, g game.Game, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	size, weakest := max(game.SizeOf(g), 1), claim.Proven
	state := slices.Repeat(game.State{from}, size)
	var pairs []game.State
	for more := true; more; more = NextState(state, from, to) {
		if work.Cancelled() {
			return 0, work.Stopped("at %s", game.Alone(g, state).Brief())
		}
		wins, basis, err := s.FirstWins(work, g, state, misere)
		if err != nil {
			return 0, err
		}
		switch weakest = max(weakest, basis); {
		case wins:
		case size == 2:
			pairs = append(pairs, slices.Clone(state))
		case !yield(slices.Clone(state)):
			return weakest, nil
		}
	}
	slices.Values(withoutMirrors(pairs))(yield)
	return weakest, nil
}

// NextState steps s to the next list of heaps within a range, and reports false after the last.
func NextState(s game.State, from, to nat.Nat) bool {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i].Less(to) {
			s[i] = s[i].Inc()
			return true
		}
		s[i] = from
	}
	return false
}

// withoutMirrors keeps only the pairs a ≤ b, if the order of the heaps never matters.
func withoutMirrors(sorted []game.State) []game.State {
	for _, pair := range sorted {
		if _, found := slices.BinarySearchFunc(sorted, game.State{pair[1], pair[0]}, game.State.Compare); !found {
			return sorted
		}
	}
	return slices.DeleteFunc(sorted, func(pair game.State) bool { return pair[1].Less(pair[0]) })
}

// observePeriod serves games for which no theorem turns a repetition into a
// proof. It always fails, and says what it saw.
func (s *Solver) observePeriod(work *budget.Work, g game.Game, of claim.Subject) (game.Period, error) {
	last, moves := work.Reach, int64(math.MaxInt64)
	if last == 0 {
		last, moves = 2000, 2_000_000
	}
	entries, err := s.Entries(work, g, of, last, moves, func(heap nat.Nat) game.State { return game.State{heap} })
	if err != nil {
		return game.Period{}, err
	}
	seen := "and no period shows"
	if start, length, found := period.OfTail(entries, len(entries)/2+1); found && 2*length <= len(entries)-start {
		seen = fmt.Sprintf("which have period %d from heap %d; `takeaway guess` states that as a conjecture", length, start)
	}
	return game.Period{}, fault.Undecided.Errorf("no theorem can prove a period of %s here. Looked at heaps 0 to %d (--to sets that), %s%.0w",
		g.Name(), len(entries)-1, seen, fault.NoPeriodError{LastHeap: len(entries) - 1})
}

// Entries returns a sequence for heaps 0 to last, with 1 for a win and 0 for a
// loss. It stops early once its searches have looked at about so many moves.
func (s *Solver) Entries(work *budget.Work, g game.Game, of claim.Subject, last int, moves int64, stateOf func(heap nat.Nat) game.State) (entries []uint32, err error) {
	if of == claim.Values {
		if err := s.prepare(work, []unit{{game: s.own(g), state: stateOf(nat.FromInt(last))}}); err != nil {
			return nil, err
		}
	}
	for began := s.Work(); len(entries) <= last && s.Work()-began < moves; {
		entry, err := s.Entry(work, g, of, stateOf(nat.FromInt(len(entries))))
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Entry returns one small state's value, or 1 for a win and 0 for a loss.
func (s *Solver) Entry(work *budget.Work, g game.Game, of claim.Subject, state game.State) (uint32, error) {
	if work.Cancelled() {
		return 0, work.Stopped("at %s", game.Alone(g, state).Brief())
	}
	if of == claim.Values {
		value, _, err := s.Value(work, g, state)
		return uint32(min(value.Clamp(), math.MaxUint32)), err
	}
	wins, _, err := s.FirstWins(work, g, state, of == claim.MisereOutcomes)
	if wins {
		return 1, err
	}
	return 0, err
}
