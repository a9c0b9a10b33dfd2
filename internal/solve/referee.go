package solve

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/sieve"
	"example.com/takeaway/internal/game"
)

// Workload describes many questions about one game, each of who wins some heaps in normal play.
type Workload struct {
	Largest int  // no heap is above this
	Sums    bool // some question has other than one heap
	Dense   bool // most heaps up to Largest are asked about
	OneOff  bool // the game will not be asked about again
}

// Referee says who wins some heaps, with no wording and no moves.
type Referee func(heaps []nat.Nat) (firstWins bool, err error)

// Referee returns the quickest way to answer a workload, or nil if that is Solve.
func (s *Solver) Referee(work *budget.Work, g game.Game, load Workload) (Referee, error) {
	const largestSieved = 1 << 22
	if g.Form().Shape != game.Heaps {
		return nil, nil
	}
	// For a set that is used once, a sieve beats a search for its period.
	if subtractor, ok := g.(game.Subtractor); ok && load.OneOff && load.Largest <= largestSieved {
		return bySieve(work, game.TakesUpTo(subtractor, load.Largest), load)
	}
	_, decides := g.(game.Decider)
	_, tabulates := g.(game.Cacher)
	if decides && tabulates && !load.Sums && !load.Dense {
		return nil, nil // who wins one heap can cost far less than its value
	}
	s.beginQuestion()
	valuer, state := s.valuer(s.own(g)), make(game.State, 1)
	return func(heaps []nat.Nat) (bool, error) {
		var sum nat.Nat
		for _, heap := range heaps {
			state[0] = heap
			value, basis, err := valuer.Value(work, state)
			if err == nil {
				err = basis.Check()
			}
			if err != nil {
				return false, err
			}
			sum = sum.Xor(value)
		}
		return !sum.IsZero(), nil
	}, nil
}

func bySieve(work *budget.Work, takes []int, load Workload) (Referee, error) {
	if !load.Sums {
		losing, err := sieve.Losing(work, takes, load.Largest)
		return func(heaps []nat.Nat) (bool, error) { return !losing.Has(heaps[0].Clamp()), nil }, err
	}
	values, err := sieve.Values(work, takes, load.Largest)
	return func(heaps []nat.Nat) (bool, error) {
		var sum uint32
		for _, heap := range heaps {
			sum ^= values[heap.Clamp()]
		}
		return sum != 0, nil
	}, err
}
