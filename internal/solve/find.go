package solve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/pattern/guess"
)

// Finding is the result of looking for one pattern in the small cases of a game.
type Finding struct {
	Of      claim.Subject
	Pattern *pattern.Pattern // nil if nothing was found
	Kind    string           // the family of the pattern: "period" for any proven period, however it is stated
	Seen    int              // the cases from which rules were proposed
	Tested  int              // the further cases
	Range   string           // all the cases, in words

	first int // the least heap among them
}

// conjecture records a rule that fits, or nothing for nil.
func (f *Finding) conjecture(rule pattern.Rule) {
	if rule == nil {
		return
	}
	f.Pattern = &pattern.Pattern{Of: f.Of, Basis: claim.Conjectured, Rule: rule, First: f.first}
	for wrapper, wraps := rule.(pattern.Wrapper); wraps; wrapper, wraps = rule.(pattern.Wrapper) {
		rule = wrapper.Inner()
	}
	f.Kind = rule.Kind()
}

func (f *Finding) isPeriod() bool { return f.Kind == pattern.Periodic{}.Kind() }

// Guess returns the findings for who loses and, in normal play, for the values.
func (s *Solver) Guess(work *budget.Work, g game.Game, misere bool) (findings []Finding, err error) {
	s.beginQuestion()
	if err := needOneAnswer(g); err != nil {
		return nil, err
	}
	// The values come first, since a search for them leaves the winners known.
	if !misere && !g.Form().Loopy {
		values, err := s.find(work, g, claim.Values)
		if err == nil {
			findings = append(findings, values)
		} else if !search.ReachedLimit(err) { // who wins is cheaper to search
			return nil, err
		}
	}
	outcomes, err := s.find(work, g, claim.OutcomesOf(misere))
	if err != nil {
		return nil, err
	}
	return slices.Insert(findings, 0, outcomes), nil
}

// find looks for one pattern. What is proven outranks what small cases suggest.
func (s *Solver) find(work *budget.Work, g game.Game, of claim.Subject) (Finding, error) {
	var f Finding
	var err error
	if g.Form().Shape == game.Row {
		f, err = s.findForRows(work, g, of)
	} else {
		f, err = s.findAlong(work, g, of, nil)
	}
	if err == nil && isProvable(g) {
		s.confirm(work, g, &f)
	}
	if err != nil || g.Form().Shape == game.Row {
		return f, err
	}
	proven, err := s.provenPeriod(shortAttempt(work), g, of)
	if errors.Is(err, claim.ErrNoBasis) {
		return f, err
	}
	if err != nil {
		return f, nil // there is no proof, so the conjecture stands
	}
	found, err := s.statePeriod(work, g, of, proven, f.Seen+f.Tested)
	f.Pattern, f.Kind = &found, pattern.Periodic{}.Kind()
	return f, cmp.Or(err, found.Basis.Check())
}

// statePeriod returns a proven period as its entries if so many heaps show it twice,
// and otherwise as the game's theorem, where there is one.
func (s *Solver) statePeriod(
	work *budget.Work, g game.Game, of claim.Subject, proven game.Period, heaps int,
) (pattern.Pattern, error) {
	isShown := proven.Preperiod.Add(proven.Period.Lsh(1)).Clamp() < heaps
	theorem, err := s.theorem(work, g, of, Scope{})
	if !isShown && err == nil {
		return theorem, nil
	}
	return s.patternOfPeriod(work, g, of, proven)
}

// findAlong looks for a rule in one number.
func (s *Solver) findAlong(
	work *budget.Work, g game.Game, of claim.Subject, stateOf func(nat.Nat) game.State,
) (Finding, error) {
	// To see no more than 2000 heaps keeps the quiet stretch of Grundy's game after its
	// last known losing heap, 1222, from being taken for a rule.
	const heapsSeen, fewest = 2000, guess.FewestSeen * guess.Shares
	cases := line{last: heapsSeen*guess.Shares - 1, mostMoves: 4_000_000, stateOf: stateOf}
	if work.Reach > 0 {
		cases = line{last: work.Reach, stateOf: stateOf}
	}
	if stateOf == nil {
		cases.first = firstHeap(work, g)
	}
	if cases.last < fewest {
		return Finding{}, fault.Invalid.Advisef(fault.RaiseReach,
			"heaps to %d are too few to propose a rule and test it, and the least is %d", cases.last, fewest)
	}
	entries, err := s.entries(work, g, of, cases)
	if err != nil {
		return Finding{}, err
	}
	seen := len(entries) / guess.Shares
	f := Finding{Of: of, Seen: seen - cases.first, Tested: len(entries) - seen, first: cases.first}
	f.Range = fmt.Sprintf("heaps %d to %d", cases.first, len(entries)-1)
	f.conjecture(guess.ForHeaps(work, entries, of))
	return f, needWholeLook(work, f)
}

// needWholeLook keeps a look that was cut short from being taken to show that no rule fits.
func needWholeLook(work *budget.Work, f Finding) error {
	if f.Pattern == nil && work.Cancelled() {
		return work.Stopped("while looking for a pattern in %s", f.Range)
	}
	return nil
}
