package solve_test

import (
	"errors"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

// Each of these is nim, with one thing that it knows but for which it forgets to give a basis.
type (
	forgetfulValuer    struct{ rulesAlone }
	forgetfulTabulator struct{ forgetfulValuer }
	forgetfulDecider   struct{ forgetfulValuer }
	forgetfulLister    struct{ rulesAlone }
	forgetfulPeriodic  struct{ rulesAlone }
	forgetfulTheorist  struct{ rulesAlone }
)

func (forgetfulValuer) Value(_ *budget.Work, s game.State) (value nat.Nat, forgotten claim.Basis, err error) {
	return s[0], forgotten, nil
}

func (forgetfulValuer) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return builtin.Nim.(game.Valuer).MovesTo(work, s, value)
}

// Tabulate forgets only for the first run, which a later one must not hide.
func (forgetfulTabulator) Tabulate(first nat.Nat, _ []uint32) (forgotten claim.Basis) {
	if first.IsZero() {
		return forgotten
	}
	return claim.Proven
}

func (forgetfulDecider) Decide(*budget.Work, []game.State, bool) (*game.Verdict, error) {
	return &game.Verdict{}, nil
}

func (forgetfulLister) Losing(*budget.Work, nat.Nat, nat.Nat, bool, func(game.State) bool) (claim.Basis, error) {
	return 0, nil
}

func (forgetfulPeriodic) Period(*budget.Work, claim.Subject) (game.Period, error) {
	return game.Period{Period: nat.One, Saltus: nat.One}, nil
}

// Period is proven, and too long for small cases to show, so that Guess turns to the theorem.
func (forgetfulTheorist) Period(*budget.Work, claim.Subject) (game.Period, error) {
	return game.Period{Period: nat.New(1000), Basis: claim.Proven}, nil
}

func (forgetfulTheorist) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return pattern.Pattern{Of: of, Rule: pattern.Size()}, true
}

func errorOf[T any](_ T, err error) error { return err }

func firstError(patterns solve.PatternSeq) error {
	for _, err := range patterns {
		return err
	}
	return nil
}

func TestAForgottenBasisIsAnError(t *testing.T) {
	nim := rulesAlone{builtin.Nim}
	valuer, decider := forgetfulValuer{nim}, forgetfulDecider{forgetfulValuer{nim}}
	lister, periodic, theorist := forgetfulLister{nim}, forgetfulPeriodic{nim}, forgetfulTheorist{nim}
	var s solve.Solver
	work, heaps, values := tightLimits(t), between(0, 9), allSubjects[:1]
	solving := func(p game.Position, o solve.Options) error { return errorOf(s.Solve(work, p, o)) }
	losing := func(g game.Game) error {
		return errorOf(s.Losing(work, g, heaps, false, func(game.State) bool { return true }))
	}
	listing := func(v solve.HeapValue) bool {
		t.Errorf("heap %v was given the basis %s", v.Heap, v.Basis)
		return true
	}
	listingRows := func(nat.Nat, []nat.Nat) bool { return true }
	beside := func(p game.Position) game.Position { return append(p, positionOf(t, "nim 5")...) }
	huge := withoutTheory(positionOf(t, "take:1-3 10^20"))
	tables := solve.Scope{Subjects: allSubjects, Largest: &heaps.To, MostEntries: 99}
	_, _, valueErr := s.Value(work, valuer, testkit.Tuple(3))
	_, _, choiceErr := s.Choose(work, withHeaps(t, valuer, "3"), false)
	referee, err := s.Referee(work, valuer, solve.Workload{Largest: 3})
	testkit.Check(t, err)

	for name, err := range map[string]error{
		"Referee":               errorOf(referee(testkit.Tuple(3))),
		"Solve by values":       solving(withHeaps(t, valuer, "3"), solve.Options{}),
		"Solve beside a proof":  solving(beside(withHeaps(t, valuer, "3")), solve.Options{}),
		"Solve by a verdict":    solving(withHeaps(t, decider, "3"), solve.Options{}),
		"Solve by a conjecture": solving(append(huge, withHeaps(t, valuer, "3")...), solve.Options{Conjecture: true}),
		"Choose":                choiceErr,
		"Value":                 valueErr,
		"Values":                errorOf(s.Values(work, valuer, heaps, listing)),
		"Table":                 errorOf(s.Table(work, valuer, heaps, listingRows)),
		"Totals by values":      errorOf(s.Totals(work, valuer, heaps)),
		"Totals by runs":        errorOf(s.Totals(work, forgetfulTabulator{valuer}, between(0, 9999))),
		"Losing by a list":      losing(lister),
		"Losing by trial":       losing(decider),
		"Period":                errorOf(s.Period(work, periodic, claim.Values)),
		"Pattern by a period":   errorOf(s.Pattern(work, periodic, values, false)),
		"Pattern by a theorem":  errorOf(s.Pattern(work, theorist, values, false)),
		"Patterns by a table":   firstError(s.Patterns(work, valuer, tables)),
		"Theorems":              firstError(solve.Theorems(theorist, tables)),
		"Guess by a period":     errorOf(s.Guess(work, periodic, false)),
		"Guess by a theorem":    errorOf(s.Guess(work, theorist, false)),
		"Guess by verdicts":     errorOf(s.Guess(work, decider, true)),
	} {
		if !errors.Is(err, claim.ErrNoBasis) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnAnswerHasTheBasisOfItsWeakestPart(t *testing.T) {
	for _, c := range []struct {
		position string
		options  solve.Options
		want     claim.Basis
	}{
		{"nim 3 + kayles 9 + take:2,4,7 10^9", solve.Options{}, claim.Proven},
		{"nim 3 + grundy 9", solve.Options{}, claim.Computed},
		{"fibonacci 20", solve.Options{}, claim.Proven},
		{"fibonacci 20", solve.Options{Value: true}, claim.Computed},
		{"nim 3 4", solve.Options{Misere: true}, claim.Proven},
		{"kayles 9", solve.Options{Misere: true}, claim.Computed},
		{"take:squares 30", solve.Options{Conjecture: true}, claim.Computed},
	} {
		got := answerOf(t, new(solve.Solver), positionOf(t, c.position), c.options).Basis
		if got != c.want {
			t.Errorf("%s %+v is %s, want %s", c.position, c.options, got, c.want)
		}
	}
}
