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
type splitting struct {
	name  string
	code  octal.Code
	table *octal.Table
}

var _ interface {
	game.Cacher
	game.Preparer
	game.Tabulator
	game.Valuer
	game.Lister
	game.Periodic
} = (*splitting)(nil)

func named(name string, code octal.Code) func(string) (game.Game, error) {
	return only(&splitting{name: name, code: code})
}

func namedOctal(name, digits string) func(string) (game.Game, error) {
	return func(string) (game.Game, error) {
		code, err := octal.Parse(digits)
		return &splitting{name: name, code: code}, err
	}
}

func parseOctal(text string) (game.Game, error) {
	rules, err := namedOctal(strings.TrimPrefix(text, "0"), text)("")
	if err != nil {
		return nil, fault.Invalid.Errorf("%s is not an octal code: %w", nat.Quote(text), err)
	}
	return rules, nil
}

// CodeOf returns the code of an octal game or of Grundy's game.
func CodeOf(g game.Game) (octal.Code, bool) {
	if s, ok := g.(*splitting); ok {
		return s.code, true
	}
	return octal.Code{}, false
}

func (g *splitting) Name() string      { return g.name }
func (g *splitting) Shape() game.Shape { return game.Heaps }

func (g *splitting) Fresh() game.Game {
	return &splitting{g.name, g.code, &octal.Table{Code: g.code}}
}

// leavesWhole reports whether a take may leave the rest of the heap in one piece, or in none.
func (g *splitting) leavesWhole(take int, rest nat.Nat) bool {
	return g.code.Allows(take, choose[byte](rest.IsZero(), octal.Nothing, octal.OneHeap))
}

func (g *splitting) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for t := range min(g.code.Largest(), s[0].Clamp()) + 1 {
			take := nat.FromInt(t)
			rest := s[0].Sub(take)
			if g.leavesWhole(t, rest) && !yield(game.Taking(s, 0, take)) {
				return
			}
			for a := 1; g.code.Allows(t, octal.TwoHeaps) && a <= g.code.LastSplit(rest.Clamp()); a++ {
				if !yield(game.Splitting(take, nat.FromInt(a), rest.Sub(nat.FromInt(a)))) {
					return
				}
			}
		}
	}
}

func (g *splitting) Legal(s game.State, m game.Move) bool {
	if isSplit(s, m) {
		return g.code.Allows(m.Take.Clamp(), octal.TwoHeaps) && (!g.code.Unequal || !m.Left[0].Equal(m.Left[1]))
	}
	return isTaking(s, m) && g.leavesWhole(m.Take.Clamp(), m.Left[0][0])
}

// cover computes up to heap n, or until a period covers it.
func (g *splitting) cover(work *budget.Work, n nat.Nat) error {
	// A short search comes first, so that a small heap of a solved game is proven too.
	const atLeast = 1 << 10
	if g.table.Cycle.Period > 0 || n.Clamp() < g.table.Len() {
		return nil
	}
	limits := work.Limits
	last := min(max(n.Clamp(), atLeast), limits.ReachOr(octal.DefaultReach))
	if err := g.table.Extend(work, last, limits.Reach == 0 && limits.Listed == 0); err != nil {
		return err
	}
	if n.Clamp() >= g.table.Len() {
		g.table.Prove()
	}
	if g.table.Cycle.Period == 0 && n.Clamp() >= g.table.Len() {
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
	return choose(g.table.Cycle.Period > 0, claim.Proven, claim.Computed)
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

func (g *splitting) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	if err := g.cover(work, s[0]); err != nil {
		return failing(err)
	}
	return unfailing(func(yield func(game.Move) bool) {
		n, cycle := g.standIn(s[0]), g.table.Cycle
		for t := range min(g.code.Largest(), n) + 1 {
			take := nat.FromInt(t)
			rest := s[0].Sub(take)
			if g.leavesWhole(t, rest) && value.Is(uint64(g.table.Value(n-t))) && !yield(game.Taking(s, 0, take)) {
				return
			}
			// Past the preperiod the splits repeat, so a whole period with none ends the search.
			for a, since := 1, cycle.Preperiod; g.code.Allows(t, octal.TwoHeaps) && a <= g.code.LastSplit(n-t) && (cycle.Period == 0 || a <= since+cycle.Period); a++ {
				if value.Is(uint64(g.table.Value(a) ^ g.table.Value(n-t-a))) {
					if since = max(since, a); !yield(game.Splitting(take, nat.FromInt(a), rest.Sub(nat.FromInt(a)))) {
						return
					}
				}
			}
		}
	})
}

func (g *splitting) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	if misere {
		return 0, errors.ErrUnsupported
	}
	if err := g.cover(work, to); err != nil {
		return 0, err
	}
	if cycle := g.table.Cycle; cycle.Period > 0 && !slices.Contains(g.outcomes(), 0) {
		to = nat.Min(to, nat.FromInt(cycle.Preperiod))
	}
	losingWhere(from, to, func(heap nat.Nat) bool { return g.table.Value(g.standIn(heap)) == 0 }, yield)
	return g.basis(), nil
}

// outcomes returns one period of who wins: 0 for a loss and 1 for a win.
func (g *splitting) outcomes() []uint8 {
	cycle := g.table.Cycle
	outcomes := make([]uint8, cycle.Period)
	for i := range outcomes {
		outcomes[i] = uint8(min(g.table.Value(cycle.Preperiod+i), 1))
	}
	return outcomes
}

func (g *splitting) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	if of == claim.MisereOutcomes {
		return game.Period{}, errors.ErrUnsupported
	}
	if err := g.cover(work, nat.FromInt(math.MaxInt)); err != nil {
		return game.Period{}, err
	}
	c := g.table.Cycle
	proof := fmt.Sprintf("the values of heaps %d to %d come again %d heaps later, which by the theorem of Guy and Smith is enough", c.From, c.To-1, c.Period)
	start, length := c.Preperiod, c.Period
	if of == claim.Outcomes {
		twice := slices.Repeat(g.outcomes(), 2)
		_, length, _ = period.OfTail(twice, c.Period)
		for start > 0 && (g.table.Value(start-1) == 0) == (g.table.Value(start-1+length) == 0) {
			start--
		}
		proof += "; the winners follow from the values"
	}
	return game.Period{Basis: claim.Proven, Preperiod: nat.FromInt(start), Period: nat.FromInt(length), Proof: proof}, nil
}
