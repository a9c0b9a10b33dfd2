// Package guess finds the pattern of a game from small cases. It proposes rules,
// simplest first, from a few cases, and keeps the first that also fits at least
// ten times as many that it had not seen.
package guess

import (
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
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
)

// Rule is a pattern. It says what a state's value is, or, for a rule about who
// wins, 0 for a loss and 1 for a win.
type Rule struct {
	Kind, Text string
	// Predict reports false for a state of which the rule says nothing.
	Predict func(game.State) (nat.Nat, bool)
}

// Finding is the result of looking for one rule.
type Finding struct {
	Of     claim.Subject
	Rule   *Rule // nil if nothing was found
	Basis  claim.Basis
	Seen   int    // the cases from which rules were proposed
	Tested int    // the further cases
	Range  string // all the cases, in words
}

// example is a small state with its true entry.
type example struct {
	state game.State
	entry uint32
}

const (
	// The cases are split one to ten.
	shares = 11
	// lastHeap keeps what is seen to 2000 heaps, so that the quiet stretch of
	// Grundy's game after its last known losing heap, 1222, is not taken for a rule.
	lastHeap = 2000*shares - 1
	// searchWork bounds the moves that the search of a user's rules looks at, for each finding.
	searchWork = 4_000_000
)

// Find looks for the rule of one sequence of a game.
func Find(work *budget.Work, s *solve.Solver, g game.Game, of claim.Subject) (Finding, error) {
	if g == builtin.Ring {
		return Finding{}, fault.Invalid.Errorf("a ring has one answer for each start: ask about `ordered`")
	}
	if g.Shape() == game.Row {
		return findForRows(work, s, g, of)
	}
	f, err := findAlong(work, s, g, of, func(heap nat.Nat) game.State { return game.State{heap} })
	if err != nil || game.IsCustom(g) {
		return f, err
	}
	// What is proven outranks what small cases suggest.
	proof, unproven := s.Period(briefly(work), g, of)
	if unproven != nil {
		return f, nil
	}
	if f.Rule == nil || f.Rule.Kind != periodKind || proof.Preperiod.Add(proof.Period.Lsh(1)).Clamp() >= f.Seen+f.Tested {
		text := fmt.Sprintf("the period is %s from heap %s", proof.Period.Brief(), proof.Preperiod.Brief())
		if of != claim.Values && proof.Rule != "" {
			text += "; to win, " + proof.Rule
		}
		f.Rule = &Rule{periodKind, text, func(state game.State) (nat.Nat, bool) {
			entry, err := s.Entry(work, g, of, state)
			return nat.New(uint64(entry)), err == nil && entry < math.MaxUint32
		}}
	}
	f.Basis = proof.Basis
	return f, nil
}

// findAlong looks for a rule in one number.
func findAlong(work *budget.Work, s *solve.Solver, g game.Game, of claim.Subject, stateOf func(nat.Nat) game.State) (Finding, error) {
	last := lastHeap
	if reach := work.Reach; reach > 0 {
		if last = reach; last < 4*shares {
			return Finding{}, fault.Invalid.Errorf("heaps to %d are too few to propose a rule and test it: --to must be at least %d", last, 4*shares)
		}
	}
	moves := int64(searchWork)
	if last != lastHeap {
		moves = math.MaxInt64
	}
	entries, err := s.Entries(work, g, of, last, moves, stateOf)
	if err != nil {
		return Finding{}, err
	}
	seen := entries[:len(entries)/shares]
	f := Finding{Of: of, Basis: claim.Conjectured, Seen: len(seen), Tested: len(entries) - len(seen), Range: fmt.Sprintf("heaps 0 to %d", len(entries)-1)}
	examples := make([]example, len(entries))
	for n, entry := range entries {
		examples[n] = example{game.State{nat.FromInt(n)}, entry}
	}
	if len(seen) >= 4 {
		f.Rule = firstFitting(sequenceRules(seen, of), examples[:len(seen)], examples[len(seen):])
	}
	return f, nil
}

func firstFitting(candidates []Rule, seen, unseen []example) *Rule {
	for _, rule := range candidates {
		wrong := func(e example) bool {
			entry, covered := rule.Predict(e.state)
			return !covered || !entry.Is(uint64(e.entry))
		}
		if !slices.ContainsFunc(seen, wrong) && !slices.ContainsFunc(unseen, wrong) {
			return &rule
		}
	}
	return nil
}

// verdict turns "this state loses" into an entry.
func verdict(loses bool) nat.Nat {
	if loses {
		return nat.Zero
	}
	return nat.One
}

// heapRule makes a Rule about single heaps.
func heapRule(kind, text string, predict func(nat.Nat) (nat.Nat, bool)) Rule {
	return Rule{kind, text, func(s game.State) (nat.Nat, bool) {
		if len(s) != 1 {
			return nat.Zero, false
		}
		return predict(s[0])
	}}
}

// All returns the findings for who loses and, in normal play, for the values.
func All(work *budget.Work, g game.Game, misere bool) (findings []Finding, err error) {
	var s solve.Solver
	sequences := []claim.Subject{claim.Values, claim.Outcomes}
	if misere {
		sequences = []claim.Subject{claim.MisereOutcomes}
	}
	for _, of := range sequences {
		f, err := Find(work, &s, g, of)
		if errors.Is(err, search.ErrLimit) && of == claim.Values {
			continue // who wins is cheaper to search
		}
		if err != nil {
			return nil, err
		}
		findings = append([]Finding{f}, findings...)
	}
	return findings, nil
}
