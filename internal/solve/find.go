package solve

import (
	"cmp"
	"errors"
	"fmt"
	"math"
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
	Kind    string           // the family of the pattern
	Seen    int              // the cases from which rules were proposed
	Tested  int              // the further cases
	Range   string           // all the cases, in words
}

// conjecture records a rule that fits, or nothing for nil.
func (f *Finding) conjecture(rule pattern.Rule) {
	if rule == nil {
		return
	}
	f.Pattern = &pattern.Pattern{Of: f.Of, Basis: claim.Conjectured, Rule: rule}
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
	if !misere {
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

func (s *Solver) find(work *budget.Work, g game.Game, of claim.Subject) (Finding, error) {
	if g.Form().Shape == game.Row {
		return s.findForRows(work, g, of)
	}
	f, err := s.findAlong(work, g, of, nil)
	if err != nil {
		return f, err
	}
	// What is proven outranks what small cases suggest.
	proven, unproven := s.provenPeriod(shortAttempt(work), g, of)
	if errors.Is(unproven, claim.ErrNoBasis) {
		return f, unproven
	}
	if unproven != nil {
		return f, nil
	}
	// A period that the cases show is best put as they show it, and a longer one by its theorem.
	isShown := proven.Preperiod.Add(proven.Period.Lsh(1)).Clamp() < f.Seen+f.Tested
	found, err := s.theorem(work, g, of, Scope{})
	if isShown || err != nil {
		found, err = s.patternOfPeriod(work, g, of, proven)
	}
	f.Pattern, f.Kind = &found, pattern.Periodic{}.Kind()
	return f, cmp.Or(err, found.Basis.Check())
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
	if cases.last < fewest {
		return Finding{}, fault.Invalid.Advisef(fault.RaiseReach,
			"heaps to %d are too few to propose a rule and test it, and the least is %d", cases.last, fewest)
	}
	entries, err := s.entries(work, g, of, cases)
	if err != nil {
		return Finding{}, err
	}
	seen := len(entries) / guess.Shares
	f := Finding{Of: of, Seen: seen, Tested: len(entries) - seen, Range: fmt.Sprintf("heaps 0 to %d", len(entries)-1)}
	f.conjecture(guess.ForHeaps(work, entries, of))
	return f, nil
}

// box is the small states of a game of several heaps.
type box struct {
	fewestHeaps, mostHeaps int
	largest                int // heap
}

func boxOf(g game.Game, reach int) (b box, err error) {
	// By default a box holds a few thousand states.
	defaultLargest := [...]int{2: 79, 3: 13, 4: 7, 5: 4, 6: 3, 7: 2, 8: 2}
	b = box{fewestHeaps: 1, mostHeaps: 4}
	if heaps := g.Form().Heaps; heaps > 0 {
		b = box{fewestHeaps: heaps, mostHeaps: heaps}
	}
	if b.mostHeaps >= len(defaultLargest) {
		return b, fault.TooLarge.Errorf("patterns are sought in games of up to %d heaps", len(defaultLargest)-1)
	}
	b.largest = cmp.Or(reach, defaultLargest[b.mostHeaps])
	if b.largestSeen() < 1 {
		return b, fault.Invalid.Advisef(fault.RaiseReach, "%s are too few to propose a rule and test it", b)
	}
	return b, nil
}

// largestSeen bounds the box within this one that holds at most one share of its states.
func (b box) largestSeen() int {
	return int((float64(b.largest)+1)/math.Pow(guess.Shares, 1/float64(b.mostHeaps))) - 1
}

func (b box) String() string {
	if b.fewestHeaps < b.mostHeaps {
		return fmt.Sprintf("%d to %d heaps of 0 to %d", b.fewestHeaps, b.mostHeaps, b.largest)
	}
	return fmt.Sprintf("%d heaps of 0 to %d", b.mostHeaps, b.largest)
}

func (s *Solver) examplesIn(
	work *budget.Work, g game.Game, of claim.Subject, b box,
) (examples []guess.Example, err error) {
	const bytesPerExample = 200
	states := math.Pow(float64(b.largest)+1, float64(b.mostHeaps))
	if err := work.Afford(bytesPerExample*states, b.String()); err != nil {
		return nil, err
	}
	for heaps := b.fewestHeaps; heaps <= b.mostHeaps; heaps++ {
		state := make(game.State, heaps)
		for more := true; more; more = state.Advance(nat.Zero, nat.FromInt(b.largest)) {
			entry, err := s.entry(work, g, of, state)
			if err != nil {
				return nil, err
			}
			examples = append(examples, guess.Example{State: slices.Clone(state), Entry: entry})
		}
	}
	return examples, nil
}

func (s *Solver) findForRows(work *budget.Work, g game.Game, of claim.Subject) (Finding, error) {
	cases, err := boxOf(g, work.Reach)
	if err != nil {
		return Finding{}, err
	}
	examples, err := s.examplesIn(work, g, of, cases)
	if err != nil {
		return Finding{}, err
	}
	f, largestSeen := Finding{Of: of, Range: cases.String()}, cases.largestSeen()
	for _, example := range examples {
		if example.State.Largest().Clamp() <= largestSeen {
			f.Seen++
		}
	}
	f.Tested = len(examples) - f.Seen
	f.conjecture(guess.ForRows(work, examples, g.Form().Heaps, of))
	// A pair of which no theory is known may be a heap and a limit.
	if f.Pattern != nil || g.Form().Heaps != 2 || of == claim.Values || hasValues(g) {
		return f, nil
	}
	openings, err := s.findAlong(work, g, of, pattern.Opening)
	if err != nil || openings.Pattern == nil || openings.isPeriod() { // any game of two heaps may show a period there
		return f, err
	}
	openings.conjecture(pattern.Openings{Rule: openings.Pattern.Rule})
	return openings, nil
}
