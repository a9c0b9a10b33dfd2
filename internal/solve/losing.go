package solve

import (
	"cmp"
	"errors"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
)

// Losing calls yield with the losing states of a range in rising order, until it returns
// false. Where the order of two heaps does not matter, the smaller comes first.
func (s *Solver) Losing(
	work *budget.Work, g game.Game, r Range, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	s.beginQuestion()
	if err := r.check(g); err != nil {
		return 0, err
	}
	var stopped error
	basis, err := s.losing(r.reaching(work), g, r, misere, func(state game.State) bool {
		if work.Cancelled() {
			stopped = work.Stopped("at heap %s", state[0].Brief())
			return false
		}
		return yield(state)
	})
	return basis, cmp.Or(err, stopped, basis.Check())
}

func (s *Solver) losing(
	work *budget.Work, g game.Game, r Range, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	if lister, ok := s.own(g).(game.Lister); ok {
		basis, err := lister.Losing(work, r.From, r.To, misere, func(state game.State) bool {
			needsMirror := r.BothOrders && len(state) == 2 && !state[0].Equal(state[1])
			return yield(state) && (!needsMirror || yield(mirror(state)))
		})
		if !errors.Is(err, errors.ErrUnsupported) {
			return basis, err
		}
	}
	if known := s.forRange(work, g, claim.OutcomesOf(misere), r); known != nil {
		return claim.Proven, known.Losing(work, max(g.Form().Heaps, 1), r.From, r.To, !r.BothOrders, yield)
	}
	return s.losingByTrial(work, g, r, misere, yield)
}

// losingByTrial tries each state. Whether two heaps are interchangeable shows only
// at the end, so pairs are held back until then.
func (s *Solver) losingByTrial(
	work *budget.Work, g game.Game, r Range, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	state := slices.Repeat(game.State{r.From}, max(g.Form().Heaps, 1))
	weakest := claim.Proven
	var pairs []game.State
	for more := true; more; more = state.Advance(r.From, r.To) {
		loses, basis, err := s.isLost(work, g, state, misere)
		if err != nil {
			return 0, err
		}
		weakest = weakest.And(basis)
		switch {
		case !loses:
		case len(state) == 2 && !r.BothOrders:
			pairs = append(pairs, slices.Clone(state))
		case !yield(slices.Clone(state)):
			return weakest, nil
		}
	}
	for _, pair := range withoutMirrors(pairs) {
		if !yield(pair) {
			break
		}
	}
	return weakest, nil
}

func mirror(pair game.State) game.State { return game.State{pair[1], pair[0]} }

// withoutMirrors keeps only the pairs a ≤ b, if the order of the heaps never matters.
func withoutMirrors(sorted []game.State) []game.State {
	for _, pair := range sorted {
		if _, found := slices.BinarySearchFunc(sorted, mirror(pair), game.State.Compare); !found {
			return sorted
		}
	}
	return slices.DeleteFunc(sorted, func(pair game.State) bool { return pair[1].Less(pair[0]) })
}
