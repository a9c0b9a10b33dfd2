package script

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
)

var _ game.Provable = (*compiled)(nil)

func (c *compiled) Text() (source string, parameters map[string]any) { return c.source, c.parameters }

func (c *compiled) Interpreted(work *budget.Work, s game.State) ([][]game.State, error) {
	return c.program.options(work, s)
}

func (c *compiled) Formulas(meter *automaton.Meter, tracks int) (*linear.Rules, error) {
	if c.shape == game.Row {
		tracks = cmp.Or(tracks, c.heaps)
	}
	switch {
	case c.Form().Loopy:
		return nil, c.inWholeFile(
			fault.Undecided.Errorf("the game is loopy, and a proof needs a game that always ends"))
	case c.heaps > 0 && tracks != c.heaps && c.shape == game.Row:
		return nil, fault.Invalid.Errorf("%w", game.HeapCountError{Game: c.name, Heaps: c.heaps})
	case c.shape == game.Row && tracks == 0:
		return nil, c.inWholeFile(fault.Undecided.Advisef(fault.CountHeaps,
			"the rules take any number of heaps, and a proof is for one number of them"))
	case tracks > linear.MostTracks:
		return nil, c.inWholeFile(fault.Undecided.Errorf(
			"a position has %d numbers, and the prover reads at most %d", tracks, linear.MostTracks))
	}
	asked := tracks
	if c.shape != game.Row {
		tracks = 0 // so that the openings are found too
	}
	rules, err := linear.Translate(meter, c.typed, tracks)
	if err == nil && asked > 0 && asked != rules.Tracks {
		return nil, fault.Invalid.Errorf("a position of %s has %s, not %d",
			c.name, words.Count(rules.Tracks, "number"), asked)
	}
	refusal, isRefused := errors.AsType[*linear.ReachError](err)
	if !isRefused {
		return rules, err
	}
	if mistake := c.mistakeAt(meter.Work, refusal.Position); mistake != nil {
		return nil, fault.Undecided.Errorf("a proof covers every position, and the rules fail at one: %w", mistake)
	}
	cause := fault.Undecided.Errorf("this line is outside the prover's reach: %s", refusal.Why)
	return nil, fault.At(fault.Place{File: c.path, Line: refusal.Line}, cause)
}

// mistakeAt returns the interpreter's error at a small position or just above,
// which says more than the translation can.
func (c *compiled) mistakeAt(work *budget.Work, s game.State) error {
	const small = 1000
	if len(s) == 0 || s.Largest().Clamp() > small {
		return nil
	}
	s = slices.Clone(s)
	for range 4 {
		if _, err := c.program.options(work, s); errors.Is(err, fault.Invalid) {
			return err
		}
		for i := range s {
			s[i] = s[i].Add(nat.One)
		}
	}
	return nil
}

// ForProof returns a game as the prover needs it: a built-in one is loaded from the rules that it writes.
func (h Host) ForProof(work *budget.Work, g game.Game, heaps int) (game.Game, error) {
	scripted, isBuiltIn := g.(game.Scripted)
	if !isBuiltIn {
		return g, nil
	}
	return h.run(work, "the rules of "+strings.ReplaceAll(g.Name(), ":", " "), scripted.Script(heaps))
}
