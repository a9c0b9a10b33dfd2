package guess

import (
	"cmp"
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
	"example.com/takeaway/internal/solve"
)

// Solve answers exactly where that is in reach, and otherwise, if allowed, by the
// rules that Find proposes. Such an answer is Conjectured.
func Solve(work *budget.Work, s *solve.Solver, p game.Position, o solve.Options, allowed bool) (*solve.Answer, error) {
	if !allowed {
		return s.Solve(work, p, o)
	}
	var exactErr error
	if hopeless(p) {
		// A few moves may still end the game, so a short search comes first.
		if a, err := new(solve.Solver).Solve(briefly(work), p, o); err == nil {
			return a, nil
		}
	} else {
		a, err := s.Solve(work, p, o)
		if exactErr = err; !errors.Is(err, fault.Undecided) || work.Cancelled() {
			return a, err
		}
		*s = solve.Solver{} // a search that met its limit has filled the memory
	}
	a, err := conjecture(work, s, p, o)
	if errors.Is(err, errNoRule) && exactErr == nil {
		if a, exactErr = s.Solve(work, p, o); exactErr == nil {
			return a, nil
		}
	}
	if errors.Is(err, errNoRule) {
		return nil, fault.Undecided.Errorf("%w, and an exact answer failed: %s", err, exactErr.Error())
	}
	return a, err
}

var errNoRule = errors.New("no pattern was found that covers this position")

// hopeless reports whether the user's rules meet a number that no search will get down from.
func hopeless(p game.Position) bool {
	const searchable = 1 << 21
	return slices.ContainsFunc(p, func(part game.Part) bool {
		return game.IsCustom(part.Game) && slices.ContainsFunc(slices.Concat(part.States...), func(n nat.Nat) bool { return n.Clamp() > searchable })
	})
}

// predictor gives the entry of a position from a rule for each game that needs one.
type predictor struct {
	solver *solve.Solver
	of     claim.Subject
	rules  map[any]*Rule
	texts  []string
}

func (p *predictor) entry(work *budget.Work, position game.Position) (sum nat.Nat, err error) {
	for _, part := range position {
		if p.of != claim.Values && len(part.States) != 1 {
			return sum, errNoRule // who wins each part does not say who wins a sum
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

func (p *predictor) stateEntry(work *budget.Work, g game.Game, state game.State) (nat.Nat, error) {
	rule, looked := p.rules[game.Identity(g)]
	if !looked && p.of == claim.Values && !game.IsCustom(g) {
		if value, _, err := p.solver.Value(work, g, state); !errors.Is(err, fault.Undecided) {
			return value, err
		}
	}
	if !looked {
		f, err := Find(work, p.solver, g, p.of)
		if err != nil {
			return nat.Zero, err
		}
		if rule = f.Rule; rule != nil {
			p.texts = append(p.texts, fmt.Sprintf("%s (not proven; true of %s)", rule.Text, f.Range))
		}
		p.rules[game.Identity(g)] = rule
	}
	if rule != nil {
		if entry, covered := rule.Predict(state); covered {
			return entry, nil
		}
	}
	if p.of == claim.Values && !hopeless(game.Alone(g, state)) {
		value, _, err := p.solver.Value(work, g, state)
		return value, err
	}
	return nat.Zero, errNoRule
}

func conjecture(work *budget.Work, s *solve.Solver, position game.Position, o solve.Options) (*solve.Answer, error) {
	var sequences []claim.Subject
	if !o.Misere {
		sequences = append(sequences, claim.Values)
	}
	if len(position) == 1 && !o.Value {
		sequences = append(sequences, claim.OutcomesOf(o.Misere))
	}
	for _, of := range sequences {
		p := predictor{solver: s, of: of, rules: map[any]*Rule{}}
		entry, err := p.entry(work, position)
		if errors.Is(err, errNoRule) || errors.Is(err, search.ErrLimit) {
			*s = solve.Solver{}
			continue
		}
		if err != nil {
			return nil, err
		}
		a := &solve.Answer{Position: position, Misere: o.Misere, FirstWins: !entry.IsZero(), Basis: claim.Conjectured, Reason: strings.Join(p.texts, "; ")}
		if of == claim.Values {
			a.Value = &entry
		}
		if o.Explain {
			a.Steps = append([]string{"No proof is known to Takeaway. The answer applies what small cases show:"}, p.texts...)
		}
		if a.FirstWins {
			p.addPlays(work, a, o)
		}
		return a, nil
	}
	return nil, errNoRule
}

// addPlays tries the first moves of each state. Only the rules can say which
// moves are legal, and from a huge position they may be unable to list them.
func (p *predictor) addPlays(work *budget.Work, a *solve.Answer, o solve.Options) {
	tries := cmp.Or(o.MaxMoves, solve.DefaultMaxMoves)
	work = briefly(work)
	for play, err := range a.Position.Plays(work) {
		var entry nat.Nat
		if err == nil {
			entry, err = p.entry(work, a.Position.After(play))
		}
		if tries--; err != nil || tries < 0 {
			if a.PlaysCut = len(a.Plays) > 0; !a.PlaysCut {
				a.Reason += "; the moves from here are too many, or outside the pattern, so none is given"
			}
			return
		}
		if entry.IsZero() {
			if a.Plays = append(a.Plays, play); !o.All {
				return
			}
		}
	}
}

// briefly lowers the limits for an attempt that is likely to fail.
func briefly(work *budget.Work) *budget.Work {
	limits := work.Limits
	limits.Memory, limits.Reach = min(limits.Memory, 128<<20), cmp.Or(limits.Reach, 1<<16)
	return budget.Start(work.Context(), limits)
}
