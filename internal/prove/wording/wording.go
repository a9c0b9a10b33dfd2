// Package wording puts a proof into words. An automaton is a proof, not an explanation. So it tries phrases, each of
// which has a formula, and gives one only if that has exactly the automaton's positions.
package wording

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/prove/proof"
)

// Statement is what a proof says.
type Statement struct {
	Rule string
	// Openings is what follows for a heap that stands alone, in a game whose other positions have more numbers.
	Openings string
	// IsWorded is false if the rule only describes the automaton.
	IsWorded bool
	// Simple, if it is not nil, is a plainer rule than the automaton, with the same entries.
	Simple pattern.Rule
	// Period is that of the single heaps, if they have one.
	Period *pattern.Periodic
}

// Whole returns the rule and its consequence as one sentence.
func (s Statement) Whole() string {
	if s.Openings == "" {
		return s.Rule
	}
	return s.Rule + "; " + s.Openings
}

// subject is the entries of positions of one length.
type subject struct {
	*proof.Proof
	solver  *logic.Solver
	of      claim.Subject
	entries *automaton.Automaton
	domain  *automaton.Automaton // nil for all
	vars    []logic.Var
	names   []string
}

// State words a proof. One of the values may also be asked who wins.
func State(work *budget.Work, p *proof.Proof, of claim.Subject) (Statement, error) {
	main, err := describe(work, p, of, p.Rules.Tracks)
	statement := Statement{Rule: main.words, IsWorded: main.isExact, Simple: main.simple, Period: main.period}
	if err != nil || !p.Rules.HasOpenings {
		return statement, err
	}
	if p.Domain != nil {
		statement.Rule = "in play from an opening, " + statement.Rule
	}
	openings, err := describe(work, p, of, 1)
	statement.Simple, statement.Period = nil, openings.period
	statement.IsWorded = main.isExact || openings.isExact
	statement.Openings = "so among the openings, " + openings.words
	if openings.noun != "" {
		statement.Openings = "so the losing openings are " + openings.noun
	}
	return statement, err
}

type description struct {
	words   string
	noun    string // the losing heaps, if they have a name
	isExact bool
	simple  pattern.Rule
	period  *pattern.Periodic
}

// describe falls back on the automaton's size if the search for words is long.
func describe(work *budget.Work, p *proof.Proof, of claim.Subject, tracks int) (description, error) {
	const mostSteps, longStart = 400e6, 200
	meter := &automaton.Meter{Work: work, Steps: mostSteps}
	s := &subject{Proof: p, solver: logic.NewSolver(p.System, meter), of: of, vars: logic.FirstVars(tracks)}
	s.entries, s.names = Entries(p.Reading(tracks), of), namesOf(p.Game.Form(), tracks)
	if tracks == p.Rules.Tracks {
		s.domain = p.Domain
	}
	var found description
	_ = meter.Run(func() { // a bound that is reached only leaves it without words
		for _, try := range []func() description{s.asPeriod, s.asFold, s.asPairs, s.asCondition} {
			if found = try(); found.isExact {
				break
			}
		}
		// A period with a long start lists its early losers one by one, and a condition may say it in short.
		if found.period != nil && len(found.period.Start) > longStart && of != claim.Values {
			if condition := s.asCondition(); condition.isExact {
				found.words, found.noun = condition.words, condition.noun
			}
		}
	})
	if work.Cancelled() {
		return found, work.Stopped("while putting a proof into words")
	}
	if !found.isExact {
		found.words = s.asAutomaton()
	}
	return found, nil
}

// Entries returns an automaton whose outputs are entries of a subject, given one that may be of the values.
func Entries(a *automaton.Automaton, of claim.Subject) *automaton.Automaton {
	if a == nil || of == claim.Values {
		return a
	}
	outputs := make([]int32, a.States())
	for state, value := range a.Output {
		outputs[state] = min(value, 1)
	}
	return &automaton.Automaton{Letters: a.Letters, Next: a.Next, Output: outputs}
}

func namesOf(form game.Form, tracks int) (names []string) {
	noun := "heap"
	switch {
	case tracks == 1:
		return []string{"the heap"}
	case form.Shape != game.Row:
		noun = "number"
	}
	for i := range tracks {
		names = append(names, fmt.Sprintf("the %s %s", words.Ordinal(i), noun))
	}
	return names
}

func (s *subject) entry(position []int64) int32 {
	return s.entries.Run(s.System.AppendWord(nil, position))
}

// has says that the position has an entry.
func (s *subject) has(entry int32) *logic.Formula { return logic.In(s.entries.Where(entry), s.vars...) }

// differences returns the positions of the domain of which just one of two formulas holds.
func (s *subject) differences(a, b *logic.Formula) logic.Set {
	unlike := s.solver.Combine(automaton.Unlike, s.solver.Over(s.vars, a), s.solver.Solve(b))
	if s.domain != nil {
		return s.solver.Combine(automaton.Both, unlike, logic.Set{Automaton: s.domain, Vars: s.vars})
	}
	return unlike
}

func (s *subject) covers(position []int64) bool {
	return s.domain == nil || s.domain.Run(s.System.AppendWord(nil, position)) == 1
}

// smallPositions yields positions by their largest number, until there have been about so many.
func (s *subject) smallPositions(count int) func(yield func([]int64) bool) {
	return func(yield func([]int64) bool) {
		var extend func(position []int64, largest int64) bool
		extend = func(position []int64, largest int64) bool {
			if len(position) == len(s.vars) {
				count--
				return !s.covers(position) || yield(slices.Clone(position))
			}
			from := int64(0)
			if len(position) == len(s.vars)-1 && !slices.Contains(position, largest) {
				from = largest
			}
			for n := from; n <= largest; n++ {
				if !extend(append(position, n), largest) {
					return false
				}
			}
			return true
		}
		for largest := int64(0); count > 0 && extend(nil, largest); largest++ {
		}
	}
}

func format(position []int64) string { return proof.Format(game.StateOf(position)) }

// Size describes an automaton.
func Size(a *automaton.Automaton, system *numeral.System) string {
	states := fmt.Sprint(a.States(), " states")
	if a.States() == 1 {
		states = "one state"
	}
	return fmt.Sprintf("an automaton of %s on %s digits", states, system.Name)
}

func (s *subject) asAutomaton() string {
	const shown, mostTried = 12, 100_000
	size := Size(s.entries, s.System)
	var first []string
	for position := range s.smallPositions(mostTried) {
		switch entry := s.entry(position); {
		case s.of == claim.Values && len(position) == 1:
			first = append(first, nat.FromInt(int(entry)).String())
		case entry == 0:
			first = append(first, format(position))
		}
		if len(first) == shown {
			break
		}
	}
	list := strings.Join(append(first, "…"), ", ")
	switch {
	case s.of != claim.Values:
		return fmt.Sprintf("who wins is decided by %s; the first losing positions are %s", size, list)
	case len(s.vars) == 1:
		return fmt.Sprintf("the values are given by %s; from heap 0 they are %s", size, list)
	}
	return fmt.Sprintf("the values are given by %s; the first losing positions are %s", size, list)
}
