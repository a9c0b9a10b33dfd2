package solve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// solveOrConjecture answers exactly where that is in reach, and otherwise by the
// patterns of small cases. The likelier way is tried first.
func (s *Solver) solveOrConjecture(work *budget.Work, p game.Position, o Options) (*Answer, error) {
	var exactErr error
	if isBeyondSearch(p) {
		// A few moves may still end the game, so a short search comes first.
		if a, err := new(Solver).solveExactly(shortAttempt(work), p, o); err == nil {
			return a, nil
		}
	} else {
		a, err := s.solveExactly(work, p, o)
		if !errors.Is(err, fault.Undecided) || work.Cancelled() {
			return a, err
		}
		exactErr = err
		s.dropSearch() // it may have taken most of the memory
	}
	a, err := s.conjecture(work, p, o)
	if !errors.Is(err, pattern.ErrNotCovered) {
		return a, err
	}
	if exactErr == nil {
		a, exactErr = s.solveExactly(work, p, o)
		if !errors.Is(exactErr, fault.Undecided) {
			return a, exactErr
		}
	}
	return nil, fmt.Errorf("no pattern was found that covers this position, and an exact answer failed: %w", exactErr)
}

// isBeyondSearch reports whether a game that must be searched has a number that no search will get down from.
func isBeyondSearch(p game.Position) bool {
	return slices.ContainsFunc(p, func(part game.Part) bool {
		searchable := 1 << 21
		if isPackable(part.Game) {
			searchable = 1 << 27
		}
		isHuge := func(state game.State) bool { return state.Largest().Clamp() > searchable }
		return !hasValues(part.Game) && slices.ContainsFunc(part.States, isHuge)
	})
}

// shortReach is far enough for most periods, and takes a moment.
const shortReach = 1 << 16

// shortAttempt lowers the limits for an attempt that is likely to fail.
func shortAttempt(work *budget.Work) *budget.Work {
	const memory = 128 << 20
	return withReach(work, shortReach).With(func(limits *budget.Limits) { limits.Memory = min(limits.Memory, memory) })
}

// conjecture tries the patterns of the values, which also cover sums, and then those of who wins.
func (s *Solver) conjecture(work *budget.Work, p game.Position, o Options) (*Answer, error) {
	var subjects []claim.Subject
	if !o.Misere {
		subjects = append(subjects, claim.Values)
	}
	if len(p) == 1 && !o.Value {
		subjects = append(subjects, claim.OutcomesOf(o.Misere))
	}
	for _, of := range subjects {
		by := predictor{solver: s, of: of, patterns: map[any]*pattern.Pattern{}}
		a, err := by.answer(work, p, o)
		if !errors.Is(err, pattern.ErrNotCovered) && !search.ReachedLimit(err) {
			return a, err
		}
		s.dropSearch()
	}
	return nil, pattern.ErrNotCovered
}

// predictor gives the entry of a position from a pattern for each game that needs one.
type predictor struct {
	solver   *Solver
	of       claim.Subject
	patterns map[any]*pattern.Pattern // by the game's identity; nil if none was found
	applied  []string                 // the patterns, in words
}

func (p *predictor) answer(work *budget.Work, position game.Position, o Options) (*Answer, error) {
	entry, err := p.entry(work, position)
	if err != nil {
		return nil, err
	}
	a := &Answer{
		Position:  position,
		Misere:    o.Misere,
		FirstWins: !entry.IsZero(),
		Basis:     claim.Conjectured,
		Reason:    strings.Join(p.applied, "; "),
	}
	if p.of == claim.Values {
		a.Value = &entry
	}
	if o.Explain {
		const caveat = "No proof is known to Takeaway. The answer applies what small cases show:"
		a.Explanation.Steps = append([]string{caveat}, p.applied...)
	}
	if a.FirstWins && !o.NoMoves {
		p.addPlays(shortAttempt(work), a, o)
	}
	return a, nil
}

func (p *predictor) entry(work *budget.Work, position game.Position) (sum nat.Nat, err error) {
	for _, part := range position {
		if p.of != claim.Values && len(part.States) != 1 {
			return sum, pattern.ErrNotCovered // who wins each state does not say who wins a sum
		}
		for _, state := range part.States {
			entry, err := p.stateEntry(work, part.Game, state)
			if err != nil {
				return sum, err
			}
			sum = sum.Xor(entry)
		}
	}
	return sum, nil
}

// stateEntry prefers a value that the game knows, and falls back on one that can be searched.
func (p *predictor) stateEntry(work *budget.Work, g game.Game, state game.State) (nat.Nat, error) {
	_, looked := p.patterns[game.Identity(g)]
	if !looked && p.of == claim.Values && hasValues(g) {
		value, _, err := p.solver.Value(work, g, state)
		if !errors.Is(err, fault.Undecided) {
			return value, err
		}
	}
	if !looked {
		if err := p.findPattern(work, g); err != nil {
			return nat.Zero, err
		}
	}
	if found := p.patterns[game.Identity(g)]; found != nil {
		entry, err := found.At(work, state)
		if !errors.Is(err, pattern.ErrNotCovered) {
			return entry, err
		}
	}
	if p.of != claim.Values || isBeyondSearch(game.Alone(g, state)) {
		return nat.Zero, pattern.ErrNotCovered
	}
	value, _, err := p.solver.Value(work, g, state)
	return value, err
}

func (p *predictor) findPattern(work *budget.Work, g game.Game) error {
	if err := needOneAnswer(g); err != nil {
		return err
	}
	f, err := p.solver.find(work, g, p.of)
	if err != nil {
		return err
	}
	p.patterns[game.Identity(g)] = f.Pattern
	if f.Pattern != nil {
		p.applied = append(p.applied, fmt.Sprintf("%s (not proven; true of %s)", f.Pattern.Words(), f.Range))
	}
	return nil
}

// addPlays tries the first moves of each state. Only the rules can say which
// moves are legal, and from a huge position they may be unable to list them.
func (p *predictor) addPlays(work *budget.Work, a *Answer, o Options) {
	tries, mostTries := 0, max(o.maxMoves(), DefaultMaxMoves)
	for play, err := range a.Position.Plays(work) {
		var entry nat.Nat
		if err == nil {
			entry, err = p.entry(work, a.Position.After(play))
		}
		tries++
		if err != nil || tries > mostTries {
			a.PlaysCut = len(a.Plays) > 0
			if !a.PlaysCut {
				a.Reason += "; the moves from here are too many, or outside the pattern, so none is given"
			}
			return
		}
		if !entry.IsZero() {
			continue
		}
		if len(a.Plays) == o.maxMoves() {
			a.PlaysCut = true
			return
		}
		a.Plays = append(a.Plays, play)
		if !o.All {
			return
		}
	}
}
