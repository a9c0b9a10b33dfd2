// Package gen makes seeded tests for a problem. Random input almost never holds
// a losing position, so about half of the cases are built to lose.
package gen

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
)

// Kinds are the kinds of test.
var Kinds = []string{"smallest", "nasty", "random", "largest"}

// DefaultTests is how many tests a set has unless the user says otherwise.
const DefaultTests = 40

// mostNumbers bounds a test where the limits would allow a gigabyte.
const mostNumbers = 1_000_000

// Test is one input.
type Test struct {
	Name  string
	Cases []contest.Case
}

// Generator makes the tests of one problem and seed.
type Generator struct {
	judge  *contest.Judge
	seed   uint64
	random *rand.Rand
	nasty  []contest.Case
	losing []nat.Nat // of single heaps, if the game is fixed
}

// New returns a Generator.
func New(p *contest.Problem, seed uint64) *Generator {
	return &Generator{judge: &contest.Judge{Problem: p}, seed: seed}
}

// KindOf returns the kind of a set's test, counted from 0. Every tenth is large.
func KindOf(index int) string {
	switch {
	case index == 0:
		return "smallest"
	case index%20 >= 18:
		return "largest"
	case index%4 == 1 || index%4 == 2:
		return "nasty"
	}
	return "random"
}

func testName(index int, kind string) string { return fmt.Sprintf("%03d-%s", index+1, kind) }

// Make returns a test. It depends only on the problem, the seed, the index and the kind.
func (g *Generator) Make(work *budget.Work, index int, kind string) (Test, error) {
	if _, err := g.Nasty(work); err != nil {
		return Test{}, err
	}
	g.random = rand.New(rand.NewPCG(g.seed, uint64(index)))
	p := g.judge
	most := min(p.Count.Hi.Value.Clamp(), cmp.Or(p.GenCases, 2*contest.UnboundedCases))
	if p.Count.Hi.Value.Clamp() > 1e9 {
		most = min(most, contest.UnboundedCases/len(p.Fields))
	}
	count := min(most, 1+g.random.IntN(60))
	switch {
	case p.Cases == contest.One || kind == "smallest" || kind == "largest" && index%2 == 1 && slices.ContainsFunc(p.Fields, func(f contest.Field) bool { return f.IsLength }):
		count = 1
	case kind == "largest":
		count = most
	case kind == "nasty":
		count = min(most, max(len(g.nasty), 1))
	}
	count = max(count, p.Count.Lo.Value.Clamp())
	test := Test{Name: testName(index, kind)}
	for i := range count {
		c, err := g.makeCase(work, kind, index, i, count)
		if err != nil {
			return test, err
		}
		test.Cases = append(test.Cases, c)
	}
	// Nasty cases pay no heed to totals, so some may have to go.
	for least := max(p.Count.Lo.Value.Clamp(), 1); p.CheckAll(test.Cases) != nil && len(test.Cases) > least; {
		test.Cases = test.Cases[:max(len(test.Cases)/2, least)]
	}
	if err := p.CheckAll(test.Cases); err != nil && kind == "nasty" {
		return g.Make(work, index, "random")
	} else if err != nil {
		return test, fault.Invalid.Errorf("cannot make a test within the limits: %w", err)
	}
	return test, nil
}

func (g *Generator) makeCase(work *budget.Work, kind string, index, i, count int) (contest.Case, error) {
	if kind == "nasty" && len(g.nasty) > 0 {
		// Nasty tests are two in every four, and go on through the list.
		return g.nasty[((index/4*2+index%4-1+len(g.nasty))*count+i)%len(g.nasty)], nil
	}
	style := style{room: mostNumbers / count, cases: count, size: kind}
	wantLoss := g.random.IntN(2) == 0
	if count == 1 {
		wantLoss = (index+index/4)%2 == 1
	}
	return g.aim(work, style, wantLoss && kind != "smallest", kind == "smallest")
}

// aim draws cases until one has the wanted winner, or can be changed to have it.
func (g *Generator) aim(work *budget.Work, s style, wantLoss, anyWinner bool) (best contest.Case, err error) {
	tries := 25
	if s.size == "largest" {
		tries = 2
	}
	var invalid error
	for try := 0; try < tries || best.Values == nil && try < 500; try++ {
		if work.Cancelled() {
			return best, work.Stopped("while making tests")
		}
		c := g.draw(s)
		if invalid = g.judge.CheckCase(c); invalid != nil {
			if try%10 == 9 {
				s.size = "random"
			}
			continue
		}
		if best = c; anyWinner {
			break
		}
		outcome, err := g.judge.Answer(work, c, 1)
		if err != nil || outcome.FirstWins != wantLoss {
			return c, err
		}
		if wantLoss {
			if lost, found, err := g.makeLost(work, c); found || err != nil {
				return lost, err
			}
		}
	}
	if best.Values == nil {
		return best, fault.Invalid.Errorf("cannot make a case within the limits: %w", invalid)
	}
	return best, nil
}

// style says how a case is drawn.
type style struct {
	size        string // a kind of test
	room, cases int    // the numbers that the case may hold, and the cases that share any total
}

// below returns a random number under n.
func (g *Generator) below(n nat.Nat) nat.Nat {
	var drawn nat.Nat
	for range n.BitLen()/64 + 2 {
		drawn = drawn.Lsh(64).Add(nat.New(g.random.Uint64()))
	}
	return drawn.Mod(n)
}

// number draws from lo to at most 2^bits above it.
func (g *Generator) number(lo, hi nat.Nat, bits int) nat.Nat {
	return lo.Add(g.below(nat.Min(hi.Monus(lo).Inc(), nat.One.Lsh(bits))))
}

func (g *Generator) draw(s style) contest.Case {
	p := g.judge
	c := contest.Case{Values: make([][]nat.Nat, len(p.Fields))}
	if p.RowCount >= 0 && len(p.Row) > 0 {
		s.room /= len(p.Row)
	}
	for _, line := range p.Lines {
		g.drawLine(c, c.Values, line, s)
	}
	for p.RowCount >= 0 && len(c.Rows) < c.Values[p.RowCount][0].Clamp() {
		row := make([][]nat.Nat, len(p.Fields))
		g.drawLine(c, row, p.Row, style{s.size, s.room / c.Values[p.RowCount][0].Clamp(), s.cases})
		c.Rows = append(c.Rows, row)
	}
	if p.Settle(c); p.Twist.Repair != nil {
		p.Twist.Repair(c, g.random.IntN)
	}
	return c
}

func (g *Generator) drawLine(c contest.Case, values [][]nat.Nat, line []int, s style) {
	for _, field := range line {
		f := g.judge.Fields[field]
		lo, hi := f.Lo.At(c), f.Hi.At(c)
		if f.Total > 0 {
			hi = nat.Min(hi, nat.FromInt(f.Total/s.cases))
		}
		if f.IsLength {
			hi = nat.Min(hi, nat.FromInt(s.room))
		}
		hi = nat.Max(hi, lo)
		// Every scale is as likely as any other, but for extra weight on the ends.
		bits := []int{1, 3, g.random.IntN(hi.BitLen() + 1), hi.BitLen(), hi.BitLen()}[g.random.IntN(5)]
		switch {
		case s.size == "smallest":
			bits = 0
		case s.size == "largest" && (f.IsLength || f.Cells):
			lo = hi
		case s.size == "largest" && f.Length < 0:
			lo, bits = hi.Sub(hi.Sub(lo).Rsh(g.random.IntN(8))), hi.BitLen()
		case f.IsLength:
			bits = min(bits, 1+g.random.IntN(5))
		case s.size == "largest" && !slices.Contains(g.judge.Parameters, field):
			bits = hi.BitLen()
		}
		switch {
		case f.Cells:
			rarity := 2 + g.random.IntN(30)
			for range g.number(lo, hi, bits).Clamp() {
				values[field] = append(values[field], nat.FromInt(g.random.IntN(rarity)/(rarity-1)))
			}
		case f.Length >= 0:
			values[field] = g.list(f, values[f.Length][0].Clamp(), lo, hi, bits)
		default:
			values[field] = []nat.Nat{g.number(lo, hi, bits)}
		}
	}
}

func (g *Generator) list(f contest.Field, count int, lo, hi nat.Nat, bits int) (list []nat.Nat) {
	seen := map[string]bool{}
	if f.Distinct {
		count, bits = min(count, hi.Sub(lo).Inc().Clamp()), max(bits, nat.FromInt(count).BitLen())
	}
	for len(list) < count {
		n := g.number(lo, hi, bits)
		if f.HasOne && len(list) == 0 {
			n = nat.One
		}
		if f.Distinct {
			if seen[n.String()] {
				continue
			}
			seen[n.String()] = true
		}
		list = append(list, n)
	}
	if g.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] }); f.Sorted {
		slices.SortFunc(list, nat.Nat.Cmp)
	}
	return list
}
