package proof

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/game"
)

// Loader makes a game of the text of some rules. The name may set parameters.
type Loader func(work *budget.Work, name, source string) (game.Game, error)

// Verify checks the text of a proof file from nothing but its contents. The error is
// Rejected if the proof is wrong, and Invalid if the file is damaged.
func Verify(work *budget.Work, text string, load Loader) (*Proof, *File, error) {
	const mostSteps = 120e9 // several times what the prover ever spends
	f, c, err := Parse(text)
	if err != nil {
		return nil, nil, err
	}
	settings, err := f.Settings()
	if err != nil {
		return nil, f, err
	}
	loaded, err := load(work, "rules.star"+settings, f.Rules)
	if err != nil {
		return nil, f, err
	}
	g, isProvable := loaded.(game.Provable)
	if !isProvable {
		return nil, f, fault.Rejected.Errorf("its rules print, so they have no formulas")
	}
	meter := &automaton.Meter{Work: work, Steps: mostSteps}
	rules, err := g.Formulas(meter, f.Tracks)
	switch {
	case errors.Is(err, automaton.ErrSpent) || work.Cancelled() || fault.RemedyOf(err) == fault.RaiseMemory:
	case err != nil:
		return nil, f, fault.Rejected.Errorf("it cannot be a proof of its rules: %w", err)
	}
	var p *Proof
	if err == nil {
		p, err = Check(meter, g, rules, c)
	}
	if errors.Is(err, automaton.ErrSpent) {
		err = fault.Undecided.Errorf("the proof is too large to check: an automaton reached %d states", meter.Largest)
	}
	return p, f, err
}
