package builtin

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/game"
)

// splitting is an octal game or Grundy's game.
//
// Its table holds the values of the heaps from 0 up, and only grows. Every question first
// calls cover, after which either the table reaches the heap, and the answer is computed,
// or the table has a proven period, and the answer is proven for a heap of any size.
type splitting struct {
	name, rules string
	code        octal.Code
	table       *octal.Table
}

var _ interface {
	game.Aliased
	game.Coded
	game.Cacher
	game.Preparer
	game.Tabulator
	game.Valuer
	game.Lister
	game.Periodic
} = (*splitting)(nil)

const octalRules = "An octal game. Digit i says what may be left after taking i: add 1 for nothing, " +
	"2 for one heap, 4 for two heaps. A leading 4. allows a split with no take."

func parseOctal(name string) (game.Game, error) {
	code, err := octal.Parse(name)
	if err != nil {
		return nil, fault.Invalid.Errorf("%s is not an octal code: %w", nat.Quote(name), err)
	}
	return &splitting{name: strings.TrimPrefix(name, "0"), rules: octalRules, code: code}, nil
}

func (g *splitting) Name() string     { return g.name }
func (g *splitting) Rules() string    { return g.rules }
func (g *splitting) Form() game.Form  { return game.Form{Shape: game.Heaps, MaySplit: true} }
func (g *splitting) Definition() any  { return g.code }
func (g *splitting) Code() octal.Code { return g.code }

func (g *splitting) Fresh() game.Game {
	return &splitting{g.name, g.rules, g.code, &octal.Table{Code: g.code}}
}

// leavesWhole reports whether a take may leave the rest of the heap in one piece, or in none.
func (g *splitting) leavesWhole(take int, rest nat.Nat) bool {
	if rest.IsZero() {
		return g.code.Allows(take, octal.Nothing)
	}
	return g.code.Allows(take, octal.OneHeap)
}

// lastSplit returns the largest smaller heap that a take may split from the rest, or 0.
func (g *splitting) lastSplit(take, rest int) int {
	if !g.code.Allows(take, octal.TwoHeaps) {
		return 0
	}
	return g.code.LastSplit(rest)
}

// splitOff returns the move that takes an amount from a heap, and splits a smaller heap from the rest.
func splitOff(heap nat.Nat, take, smaller int) game.Move {
	larger := heap.Sub(nat.FromInt(take + smaller))
	return game.Splitting(nat.FromInt(take), nat.FromInt(smaller), larger)
}

func (g *splitting) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for take := range min(g.code.Largest(), s[0].Clamp()) + 1 {
			rest := s[0].Sub(nat.FromInt(take))
			if g.leavesWhole(take, rest) && !yield(game.Taking(s, 0, nat.FromInt(take)), nil) {
				return
			}
			for a, last := 1, g.lastSplit(take, rest.Clamp()); a <= last; a++ {
				if !yield(splitOff(s[0], take, a), nil) {
					return
				}
			}
		}
	}
}

func (g *splitting) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	if isSplit(s, m) {
		tooEven := g.code.Unequal && m.Left[0].Equal(m.Left[1])
		return g.code.Allows(m.Take.Clamp(), octal.TwoHeaps) && !tooEven, nil
	}
	return isTaking(s, m) && g.leavesWhole(m.Take.Clamp(), m.Left[0][0]), nil
}

func (g *splitting) hasPeriod() bool { return g.table.Cycle.Period > 0 }

func (g *splitting) covers(n nat.Nat) bool { return g.hasPeriod() || n.Clamp() < g.table.Len() }

// cover computes up to heap n, or until a period covers it.
func (g *splitting) cover(work *budget.Work, n nat.Nat) error {
	// A short search comes first, so that a small heap of a solved game is proven too.
	const atLeast = 1 << 10
	if g.covers(n) {
		return nil
	}
	last := min(max(n.Clamp(), atLeast), work.ReachOr(octal.DefaultReach))
	byDefault := work.Reach == 0 && work.Listed == 0
	if err := g.table.Extend(work, last, byDefault); err != nil {
		return err
	}
	if !g.covers(n) {
		g.table.Prove()
	}
	if !g.covers(n) {
		return fault.NoPeriod(g.table.Len() - 1)
	}
	return nil
}

// standIn returns an int that the period makes alike to n, and that is as good
// as endless when n is.
func (g *splitting) standIn(n nat.Nat) int {
	const huge = 1 << 60
	if n.Clamp() <= huge {
		return n.Clamp()
	}
	return huge + n.Sub(nat.New(huge)).Mod(nat.FromInt(g.table.Cycle.Period)).Clamp()
}

func (g *splitting) basis() claim.Basis {
	if g.hasPeriod() {
		return claim.Proven
	}
	return claim.Computed
}

func (g *splitting) Prepare(work *budget.Work, states []game.State) error {
	return g.cover(work, largestHeap(states))
}

func (g *splitting) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if err := g.cover(work, s[0]); err != nil {
		return nat.Zero, 0, err
	}
	return nat.New(uint64(g.table.Value(g.standIn(s[0])))), g.basis(), nil
}

func (g *splitting) Tabulate(first nat.Nat, values []uint32) claim.Basis {
	start := g.standIn(first)
	for i := range values {
		values[i] = g.table.Value(start + i)
	}
	return g.basis()
}

// MovesTo finds the moves on the heap's stand-in, and makes them on the heap.
func (g *splitting) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	if err := g.cover(work, s[0]); err != nil {
		return failedMoves(err)
	}
	return func(yield func(game.Move, error) bool) {
		n := g.standIn(s[0])
		for take := range min(g.code.Largest(), n) + 1 {
			whole := g.leavesWhole(take, nat.FromInt(n-take)) && value.Is(uint64(g.table.Value(n-take)))
			if whole && !yield(game.Taking(s, 0, nat.FromInt(take)), nil) {
				return
			}
			for a := range g.splitsTo(take, n-take, value) {
				if !yield(splitOff(s[0], take, a), nil) {
					return
				}
			}
		}
	}
}

// splitsTo yields the smaller heaps of the splits that have a value. Past the preperiod
// the splits repeat, so a whole period with none ends the search.
func (g *splitting) splitsTo(take, rest int, value nat.Nat) iter.Seq[int] {
	return func(yield func(int) bool) {
		cycle := g.table.Cycle
		quietSince := cycle.Preperiod
		for a, last := 1, g.lastSplit(take, rest); a <= last; a++ {
			if cycle.Period > 0 && a > quietSince+cycle.Period {
				return
			}
			if value.Is(uint64(g.table.Value(a) ^ g.table.Value(rest-a))) {
				quietSince = max(quietSince, a)
				if !yield(a) {
					return
				}
			}
		}
	}
}

// Losing stops at the preperiod if the period has no losing heap, so that an endless range ends.
func (g *splitting) Losing(
	work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	if misere {
		return 0, errors.ErrUnsupported
	}
	if err := g.cover(work, to); err != nil {
		return 0, err
	}
	if g.hasPeriod() && !slices.Contains(g.outcomesOfPeriod(), 0) {
		to = nat.Min(to, nat.FromInt(g.table.Cycle.Preperiod))
	}
	yieldHeaps(from, to, func(heap nat.Nat) bool { return g.table.Value(g.standIn(heap)) == 0 }, yield)
	return g.basis(), nil
}

func (g *splitting) outcome(heap int) uint8 { return uint8(min(g.table.Value(heap), 1)) }

func (g *splitting) outcomesOfPeriod() []uint8 {
	cycle := g.table.Cycle
	outcomes := make([]uint8, cycle.Period)
	for i := range outcomes {
		outcomes[i] = g.outcome(cycle.Preperiod + i)
	}
	return outcomes
}

// Period finds that of the winners within that of the values, which it must divide. The
// winners may settle before the values do, so their start is moved back while the heap
// before it agrees with the heap one period later.
func (g *splitting) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	if of.Misere() {
		return game.Period{}, errors.ErrUnsupported
	}
	if err := g.cover(work, nat.FromInt(math.MaxInt)); err != nil {
		return game.Period{}, err
	}
	c := g.table.Cycle
	proof := fmt.Sprintf("the values of heaps %d to %d come again %d heaps later, "+
		"which by the theorem of Guy and Smith is enough", c.From, c.To-1, c.Period)
	start, length := c.Preperiod, c.Period
	if of == claim.Outcomes {
		_, length, _ = period.OfTail(slices.Repeat(g.outcomesOfPeriod(), 2), c.Period)
		for start > 0 && g.outcome(start-1) == g.outcome(start-1+length) {
			start--
		}
		proof += "; the winners follow from the values"
	}
	return game.Period{
		Preperiod: nat.FromInt(start),
		Period:    nat.FromInt(length),
		Basis:     claim.Proven,
		Proof:     proof,
	}, nil
}
