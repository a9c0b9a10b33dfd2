package solve

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// valuer returns the source of a game's nim values.
func (s *Solver) valuer(g game.Game) game.Valuer {
	valuer, ok := g.(game.Valuer)
	if _, partly := g.(game.PartValuer); ok && !partly {
		return valuer
	}
	return &searchValuer{solver: s, game: g, key: packedKey{game: game.Identity(g)}, refusal: needEnding(g)}
}

// prepare shows each game all its states at once.
func prepare(work *budget.Work, units ...unit) error {
	var order []game.Preparer
	states := map[game.Preparer][]game.State{}
	for _, u := range units {
		if preparer, ok := u.game.(game.Preparer); ok {
			if states[preparer] == nil {
				order = append(order, preparer)
			}
			states[preparer] = append(states[preparer], u.state)
		}
	}
	for _, preparer := range order {
		if err := preparer.Prepare(work, states[preparer]); err != nil {
			return err
		}
	}
	return nil
}

// checkEvery is how many quick steps are made between looks at the clock.
const checkEvery = 1024

// decideByValues applies the Sprague–Grundy theorem: a sum is lost when the nim
// values of its states XOR to 0. A winning move may raise a state's value.
func (s *Solver) decideByValues(work *budget.Work, units []unit) (*decision, error) {
	if err := prepare(work, units...); err != nil {
		return nil, err
	}
	values, weakest := make(nat.Tuple, len(units)), claim.Proven
	for i, u := range units {
		if i%checkEvery == checkEvery-1 && work.Cancelled() {
			return nil, work.Stopped("after %d heaps", i)
		}
		value, basis, err := s.valuer(u.game).Value(work, u.state)
		if err != nil {
			return nil, err
		}
		values[i], weakest = value, weakest.And(basis)
	}
	sum := values.Xor()
	verdict := game.Verdict{
		FirstWins: !sum.IsZero(),
		Basis:     weakest,
		Reason:    sumReason(values, sum),
		Value:     &sum,
		Explain:   func() game.Explanation { return explainSum(units, values, sum) },
	}
	plays := func(yield func(game.Play, error) bool) {
		for i, u := range units {
			if work.Cancelled() {
				yield(game.Play{}, work.Stopped("while looking for winning moves"))
				return
			}
			for move, err := range s.valuer(u.game).MovesTo(work, u.state, values[i].Xor(sum)) {
				if !yield(u.play(move), err) || err != nil {
					return
				}
			}
		}
	}
	return &decision{verdict, plays}, nil
}

func sumReason(values []nat.Nat, sum nat.Nat) string {
	switch {
	case len(values) == 1:
		return "the nim value is " + sum.Brief()
	case len(values) > mostSteps:
		return fmt.Sprintf("the %d nim values XOR to %s", len(values), sum.Brief())
	}
	return fmt.Sprintf("the nim values %s XOR to %s", nat.Join(values, ", "), sum.Brief())
}
