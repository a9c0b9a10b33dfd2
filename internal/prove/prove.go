// Package prove proves who wins a game from its rules alone. The method is in docs/proofs.md.
package prove

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/prove/learn"
	"example.com/takeaway/internal/prove/proof"
)

// Effort is how many steps a search for a proof may take. One is about a nanosecond.
type Effort int64

// The efforts.
const (
	// Glance is enough for most games that have a proof.
	Glance Effort = 400e6
	// Brief is for a question that has a lesser answer without one.
	Brief Effort = 2e9
	// Full is for a question that nothing else can answer.
	Full Effort = 10e9
)

// Question is what to prove.
type Question struct {
	Of claim.Subject
	// Tracks is how many numbers a position has, for rules that take any number of heaps.
	Tracks int
	Effort Effort
}

// Prove returns a checked proof, or an Undecided error that says why there is none.
// If a move may leave a sum, who wins follows only from the values, so the proof is of those.
func Prove(work *budget.Work, g game.Provable, q Question) (*proof.Proof, error) {
	meter := &automaton.Meter{Work: work, Steps: int64(q.Effort)}
	rules, err := g.Formulas(meter, q.Tracks)
	if err != nil {
		return nil, whenSpent(err, "the rules have too many cases to be written as formulas")
	}
	c := proof.Claim{Of: q.Of}
	if rules.Splits() {
		if q.Of.Misere() {
			return nil, fault.Undecided.Errorf(
				"a move may leave a sum of positions, and misère play of sums is outside the prover's reach")
		}
		c.Of = claim.Values
	}
	if c.Measure, err = learn.Measure(meter, g, rules); err != nil {
		return nil, whenSpent(err, "no measure was found in time that shows that the game ends")
	}
	if c.System, c.Automaton, err = learn.Automaton(meter, g, rules, c.Of); err != nil {
		return nil, err
	}
	meter.Steps = automaton.Unbounded // the learner has done as much
	checked, err := proof.Check(meter, g, rules, c)
	if errors.Is(err, fault.Rejected) {
		return nil, fault.System.Errorf("a proof failed its check, which is a defect of Takeaway: %w", err)
	}
	return checked, err
}

func whenSpent(err error, why string) error {
	if errors.Is(err, automaton.ErrSpent) {
		return fault.Undecided.Errorf("%s", why)
	}
	return err
}
