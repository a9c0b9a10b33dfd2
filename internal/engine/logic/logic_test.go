package logic

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/testkit"
)

func systems(t *testing.T) []*numeral.System {
	tribonacci, err := numeral.FromRecurrence([]int64{1, 2, 4}, []int64{1, 1, 1})
	testkit.Check(t, err)
	return []*numeral.System{
		numeral.Binary, numeral.InBase(3), numeral.Zeckendorf, numeral.Pell,
		numeral.Ostrowski(1, 2), numeral.Ostrowski(2, 3), numeral.Fraenkel(2, 2), tribonacci,
	}
}

func solving(t *testing.T, system *numeral.System, job func(*Solver)) {
	t.Helper()
	meter := &automaton.Meter{Work: testkit.Work(t), Steps: automaton.Unbounded}
	testkit.Check(t, meter.Run(func() { job(NewSolver(system, meter)) }))
}

// twin is a formula with its plain meaning.
type twin struct {
	*Formula
	holds func(values []int64) bool
}

func randomAtom(random *rand.Rand, vars int, largest int64) twin {
	term := Number(random.Int64N(2*largest+1) - largest)
	for v := range Var(vars) {
		term = term.Plus(v.Term().Times(random.Int64N(5) - 2))
	}
	switch modulus := 2 + random.Int64N(3); random.IntN(3) {
	case 0:
		return twin{AtMost(term, Term{}), func(v []int64) bool { return term.At(v) <= 0 }}
	case 1:
		return twin{Equal(term, Term{}), func(v []int64) bool { return term.At(v) == 0 }}
	default:
		return twin{Multiple(term, modulus), func(v []int64) bool { return term.At(v)%modulus == 0 }}
	}
}

func randomFormula(random *rand.Rand, vars, depth int) twin {
	if depth == 0 {
		return randomAtom(random, vars, 9)
	}
	if vars == 2 && random.IntN(2) == 0 {
		inner, bound := randomFormula(random, 3, depth-1), Var(0).Term().Times(2).Add(3)
		return twin{Exists([]Var{2}, And(AtMost(Var(2).Term(), bound), inner.Formula)), func(v []int64) bool {
			for k := range bound.At(v) + 1 {
				if inner.holds([]int64{v[0], v[1], k}) {
					return true
				}
			}
			return false
		}}
	}
	a, b := randomFormula(random, vars, depth-1), randomFormula(random, vars, depth-1)
	if random.IntN(2) == 0 {
		return twin{And(a.Formula, Not(b.Formula)), func(v []int64) bool { return a.holds(v) && !b.holds(v) }}
	}
	return twin{Or(a.Formula, b.Formula), func(v []int64) bool { return a.holds(v) || b.holds(v) }}
}

func TestAnAutomatonHasTheSolutionsOfItsFormula(t *testing.T) {
	for i, system := range systems(t) {
		random := rand.New(rand.NewPCG(7, uint64(i)))
		depth := min(2, 1+14/system.Letters(system.Order())/system.Phases()/2)
		solving(t, system, func(s *Solver) {
			for trial := range 12 {
				f := randomFormula(random, 2, min(depth, 5-system.Order()-2*(system.Order()/3)))
				set := s.Over(FirstVars(2), f.Formula)
				for n := range int64(30 * 30) {
					values := []int64{n / 30, n % 30}
					word := system.AppendWord(make([]int32, n%3), values)
					if (set.Run(word) == 1) != f.holds(values) {
						t.Fatalf("%s, formula %d is wrong at %v", system.Name, trial, values)
					}
				}
			}
		})
	}
}

func TestALargeConstantIsExactAndTakesFewStates(t *testing.T) {
	const constant = 987_654_321_012
	x, y := Var(0).Term(), Var(1).Term()
	for _, system := range systems(t) {
		solving(t, system, func(s *Solver) {
			equal, atMost := s.Solve(Equal(x, y.Add(constant))), s.Solve(AtMost(x, y.Add(constant)))
			for _, low := range []int64{0, 1, 12345, constant, 1 << 50} {
				for gap := int64(-2); gap <= 2; gap++ {
					word := system.AppendWord(nil, []int64{low + constant + gap, low})
					if (equal.Run(word) == 1) != (gap == 0) || (atMost.Run(word) == 1) != (gap <= 0) {
						t.Errorf("%s is wrong at %d and a gap of %d", system.Name, low, gap)
					}
				}
			}
			if equal.States() > 20_000 {
				t.Errorf("%s takes %d states", system.Name, equal.States())
			}
		})
	}
}

func TestOnlyGreedyDigitsAreAccepted(t *testing.T) {
	for _, system := range systems(t) {
		solving(t, system, func(s *Solver) {
			word := make([]int32, 6)
			for n := range system.Letters(len(word)) {
				for i := range word {
					word[i] = int32(n / system.Letters(i) % system.Base)
				}
				if (s.Greedy(1).Run(word) == 1) != system.ReadWord(word, []int64{0}) {
					t.Fatalf("%s is wrong about %v", system.Name, word)
				}
			}
		})
	}
}

func TestTheCasesOfAFormulaHoldWhereItDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		f := randomFormula(random, 3, 3)
		cases, found := f.Cases(10_000)
		values := []int64{random.Int64N(6), random.Int64N(6), random.Int64N(6)}
		holds := slices.ContainsFunc(cases, func(c Case) bool {
			return !slices.ContainsFunc(c.bounds(), func(t Term) bool { return t.At(values) > 0 }) &&
				!slices.ContainsFunc(c.Remainders, func(r Remainder) bool {
					return (r.Term.At(values)%r.Modulus == 0) != r.IsMultiple
				})
		})
		if !found || holds != f.holds(values) {
			t.Fatalf("the cases %+v are wrong at %v", cases, values)
		}
	}
}

func TestATermThatOverflowsDecidesNothing(t *testing.T) {
	x := Var(0).Term()
	for _, term := range []Term{
		x.Times(1 << 19).Times(1 << 45), x.Add(1 << 52).Add(1 << 52), Number(1 << 40).Times(1 << 40),
	} {
		meter := &automaton.Meter{Work: testkit.Work(t), Steps: automaton.Unbounded}
		err := meter.Run(func() { NewSolver(numeral.Binary, meter).Solve(Not(AtMost(term, x))) })
		if !errors.Is(err, fault.Undecided) {
			t.Errorf("%+v gives %v", term, err)
		}
	}
}
