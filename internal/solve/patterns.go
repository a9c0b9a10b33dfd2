package solve

import (
	"cmp"
	"errors"
	"iter"
	"math"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/prove"
)

// Scope says which patterns will do.
type Scope struct {
	// Subjects are what they may be about, the most wanted first.
	Subjects []claim.Subject
	// Sums says that several heaps are in play, of which a list of winners says nothing.
	Sums bool
	// Largest, if not nil, bounds the heaps that matter, so that a table will do.
	Largest *nat.Nat
	// NoEmptyHeap says that a heap of 0 does not matter.
	NoEmptyHeap bool
	// MostEntries bounds a table or a period, and the takes that are listed.
	MostEntries int
	// Reach, if not 0, replaces the game's default for how far to look for a period.
	Reach int
	// Takes asks for the takes of a subtraction game up to Largest, so that code can find a
	// move. Without Largest there are none.
	Takes bool
	// MayGuess says that a conjecture will do, so that no long search for a proof is worth while.
	MayGuess bool
}

// PatternSeq yields patterns. An error ends it.
type PatternSeq = iter.Seq2[pattern.Pattern, error]

// Theorems yields the theorems of a game, or of a family of games, which may be nil.
func Theorems(theorist game.Theorist, scope Scope) PatternSeq {
	return func(yield func(pattern.Pattern, error) bool) {
		if theorist == nil {
			return
		}
		for _, of := range scope.Subjects {
			if theorem, found := theorist.Theorem(of); found && !yield(theorem, theorem.Basis.Check()) {
				return
			}
		}
	}
}

// Patterns yields the exact patterns of a game, the most general first. It finds each
// only when the one before has been passed over. If it has none, and a limit other than
// the scope's stood in the way, it yields that error.
func (s *Solver) Patterns(work *budget.Work, g game.Game, scope Scope) PatternSeq {
	return func(yield func(pattern.Pattern, error) bool) {
		s.beginQuestion()
		var obstacle error
		anyFound := false
		// A proof is dear, and says no more than a pattern that has been passed over.
		byProof := func(effort prove.Effort) patternFinder {
			return func(work *budget.Work, g game.Game, of claim.Subject, scope Scope) (pattern.Pattern, error) {
				if anyFound {
					return pattern.Pattern{}, errors.ErrUnsupported
				}
				return s.byProof(work, g, of, scope, effort)
			}
		}
		finders := []patternFinder{
			s.theorem, s.periodic, s.table, byProof(prove.Brief), s.losingList, byProof(prove.Full),
		}
		for _, find := range finders {
			for _, of := range scope.Subjects {
				found, err := find(work, g, of, scope)
				if blocked, isBlocked := errors.AsType[outOfReach](err); isBlocked {
					obstacle = blocked.error
					continue
				}
				if errors.Is(err, errors.ErrUnsupported) {
					continue
				}
				anyFound = true
				if scope.Takes && found.Takes == nil {
					found.Takes = listTakes(g, scope)
				}
				err = cmp.Or(err, found.Basis.Check())
				if !yield(found, err) || err != nil {
					return
				}
			}
		}
		if !anyFound && obstacle != nil {
			yield(pattern.Pattern{}, obstacle)
		}
	}
}

// outOfReach is why a pattern that may exist was not found. A pattern of another kind may still be.
type outOfReach struct{ error }

// covers reports whether the entries of single heaps can answer the scope's questions.
func (scope Scope) covers(of claim.Subject) bool { return !scope.Sums || of == claim.Values }

// patternFinder returns errors.ErrUnsupported if the game has no pattern of its kind within the scope.
type patternFinder func(work *budget.Work, g game.Game, of claim.Subject, scope Scope) (pattern.Pattern, error)

func (*Solver) theorem(_ *budget.Work, g game.Game, of claim.Subject, _ Scope) (pattern.Pattern, error) {
	if theorist, ok := g.(game.Theorist); ok {
		if theorem, found := theorist.Theorem(of); found {
			return theorem, nil
		}
	}
	return pattern.Pattern{}, errors.ErrUnsupported
}

func (s *Solver) periodic(work *budget.Work, g game.Game, of claim.Subject, scope Scope) (pattern.Pattern, error) {
	if g.Form().Shape != game.Heaps || !scope.covers(of) {
		return pattern.Pattern{}, errors.ErrUnsupported
	}
	proven, err := s.provenPeriod(withReach(work, scope.Reach), g, of)
	tooLate := scope.Reach > 0 && fault.RemedyOf(err) == fault.RaiseReach
	tooLong := proven.Preperiod.Add(proven.Period).Clamp() > scope.MostEntries
	switch {
	case tooLate || tooLong:
		return pattern.Pattern{}, errors.ErrUnsupported
	case errors.Is(err, fault.Undecided) && !work.Cancelled():
		return pattern.Pattern{}, outOfReach{err}
	case err != nil:
		return pattern.Pattern{}, err
	}
	return s.patternOfPeriod(work, g, of, proven)
}

// withReach sets how far to look for a period, unless the user has.
func withReach(work *budget.Work, reach int) *budget.Work {
	return work.With(func(limits *budget.Limits) { limits.Reach = cmp.Or(limits.Reach, reach) })
}

// patternOfPeriod holds one whole period.
func (s *Solver) patternOfPeriod(
	work *budget.Work, g game.Game, of claim.Subject, p game.Period,
) (pattern.Pattern, error) {
	const bytesPerEntry = 12 // as the list grows, and its copy
	count := p.Preperiod.Add(p.Period).Clamp()
	if err := work.Afford(bytesPerEntry*float64(count), "the period of "+g.Name()); err != nil {
		return pattern.Pattern{}, err
	}
	entries, err := s.entries(work, g, of, line{last: count - 1})
	if err != nil {
		return pattern.Pattern{}, err
	}
	rule := pattern.Repeating(entries, p.Preperiod.Clamp(), p.Period.Clamp(), uint32(p.Saltus.Clamp()))
	return pattern.Pattern{Of: of, Basis: p.Basis, Rule: rule}, nil
}

// boundsSingleHeaps reports whether the scope has an end, and the game single heaps, up to some size.
func (scope Scope) boundsSingleHeaps(g game.Game, most int) bool {
	return scope.Largest != nil && scope.Largest.Clamp() <= most && g.Form().Shape != game.Row
}

func (scope Scope) firstHeap(work *budget.Work, g game.Game) int {
	if scope.NoEmptyHeap {
		return firstHeap(work, g)
	}
	return 0
}

func (s *Solver) table(work *budget.Work, g game.Game, of claim.Subject, scope Scope) (pattern.Pattern, error) {
	if !scope.covers(of) || !scope.boundsSingleHeaps(g, scope.MostEntries-1) {
		return pattern.Pattern{}, errors.ErrUnsupported
	}
	heaps := line{first: scope.firstHeap(work, g), last: scope.Largest.Clamp()}
	entries, err := s.entries(work, g, of, heaps)
	rule := pattern.Table{Entries: entries}
	return pattern.Pattern{Of: of, Basis: claim.Computed, Rule: rule, First: heaps.first}, err
}

func (s *Solver) losingList(work *budget.Work, g game.Game, of claim.Subject, scope Scope) (pattern.Pattern, error) {
	const largestListed = 100_000_000
	if of == claim.Values || g.Form().Loopy || !scope.covers(of) || !scope.boundsSingleHeaps(g, largestListed) {
		return pattern.Pattern{}, errors.ErrUnsupported
	}
	most := scope.MostEntries / 4 // a heap is several times as long to write as an entry
	list := pattern.LosingList{Last: *scope.Largest}
	first := scope.firstHeap(work, g)
	heaps := Range{From: nat.FromInt(first), To: list.Last}
	_, err := s.Losing(work, g, heaps, of.Misere(), func(state game.State) bool {
		list.Heaps = append(list.Heaps, state[0])
		return len(list.Heaps) <= most
	})
	if err == nil && len(list.Heaps) > most {
		err = errors.ErrUnsupported
	}
	return pattern.Pattern{Of: of, Basis: claim.Computed, Rule: list, First: first}, err
}

// listTakes returns nil unless the game is a subtraction game with few enough takes.
func listTakes(g game.Game, scope Scope) *pattern.Takes {
	subtractor, ok := g.(game.Subtractor)
	if !ok || scope.Largest == nil {
		return nil
	}
	takes := &pattern.Takes{}
	for take := range subtractor.Takes {
		if scope.Largest.Less(take) {
			break
		}
		if len(takes.Listed) == scope.MostEntries {
			return nil
		}
		takes.Listed = append(takes.Listed, take)
	}
	return takes
}

// Pattern returns a theorem or a proven period that covers every heap, or if there is
// none and that is allowed, a conjecture. Of several subjects it prefers the first.
func (s *Solver) Pattern(work *budget.Work, g game.Game, subjects []claim.Subject, conjecture bool) (Finding, error) {
	if err := needOneAnswer(g); err != nil {
		return Finding{}, err
	}
	scope := Scope{Subjects: subjects, MostEntries: math.MaxInt, MayGuess: conjecture}
	if conjecture {
		scope.Reach = shortReach
	}
	for found, err := range s.Patterns(work, g, scope) {
		if conjecture && errors.Is(err, fault.Undecided) && !work.Cancelled() {
			break
		}
		return Finding{Of: found.Of, Pattern: &found}, err
	}
	if !conjecture {
		return Finding{}, fault.Undecided.Advisef(fault.TryGuess, "no proven pattern of %s is known", g.Name())
	}
	for _, of := range subjects {
		f, err := s.find(work, g, of)
		if f.Pattern != nil || err != nil && !search.ReachedLimit(err) {
			return f, err
		}
	}
	return Finding{}, fault.Undecided.Errorf("no pattern of %s is proven, and none fits its small cases", g.Name())
}
