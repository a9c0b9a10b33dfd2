// Package gen makes seeded tests for a problem. Random input almost never holds
// a losing position, so about half of the cases are built to lose.
//
// A seed's tests follow from the order of the random draws. To add, drop or move a
// draw changes them, even where its result is not used.
package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
)

const (
	smallestKind = "smallest"
	nastyKind    = "nasty"
	randomKind   = "random"
	largestKind  = "largest"
)

// Kinds are the kinds of test.
var Kinds = []string{smallestKind, nastyKind, randomKind, largestKind}

// DefaultTests is how many tests a set has unless the user says otherwise.
const DefaultTests = 40

const (
	// mostNumbers bounds a test where the limits would allow a gigabyte.
	mostNumbers = 1_000_000
	// mostCases bounds a test's cases where the problem has no GenCases.
	mostCases = 2 * contest.UnboundedCases
	// mostRandomCases keeps a random test small enough to read.
	mostRandomCases = 60
	// A limit on the number of cases that is above noRealLimit counts as none.
	noRealLimit = 1_000_000_000
)

// Test is one input.
type Test struct {
	Name  string
	Cases []contest.Case
}

// Generator makes the tests of one problem and seed. It is not safe for concurrent use.
type Generator struct {
	judge  *contest.Judge
	seed   uint64
	random *rand.Rand     // a stream of its own for each test, and one for the nasty cases
	nasty  []contest.Case // nil until they are found
	losing []nat.Nat      // the first losing heaps, if the game is fixed and has a single heap
}

// New returns a Generator.
func New(p *contest.Problem, seed uint64) *Generator {
	return &Generator{judge: &contest.Judge{Problem: p}, seed: seed}
}

// KindOf returns the kind of a set's test, counted from 0. The last two in every
// twenty are large. Of the others, the middle two in every four are nasty.
func KindOf(index int) string {
	switch {
	case index == 0:
		return smallestKind
	case index%20 >= 18:
		return largestKind
	case index%4 == 1 || index%4 == 2:
		return nastyKind
	}
	return randomKind
}

func testName(index int, kind string) string { return fmt.Sprintf("%03d-%s", index+1, kind) }

// Make returns a test. It depends only on the problem, the seed, the index and the kind.
func (g *Generator) Make(work *budget.Work, index int, kind string) (Test, error) {
	if _, err := g.Nasty(work); err != nil {
		return Test{}, err
	}
	g.random = rand.New(rand.NewPCG(g.seed, uint64(index)))
	count := g.caseCount(index, kind)
	var cases []contest.Case
	if kind == nastyKind && len(g.nasty) > 0 {
		cases = g.dealNasty(index, count)
	} else {
		for range count {
			c, err := g.makeCase(work, index, kind, count)
			if err != nil {
				return Test{}, err
			}
			cases = append(cases, c)
		}
	}
	cases, err := g.fitLimits(cases)
	if err != nil && kind == nastyKind {
		return g.Make(work, index, randomKind)
	}
	if err != nil {
		return Test{}, fault.Invalid.Errorf("cannot make a test within the limits: %w", err)
	}
	return Test{Name: testName(index, kind), Cases: cases}, nil
}

// caseCount chooses how many cases a test has. Where a case has a length, large
// tests take turns between the most cases and one case that is as long as can be.
func (g *Generator) caseCount(index int, kind string) int {
	p := g.judge.Problem
	most := caseLimit(p)
	count := min(most, 1+g.random.IntN(mostRandomCases))
	hasLength := slices.ContainsFunc(p.Fields, func(f contest.Field) bool { return f.IsLength })
	switch {
	case p.Cases == contest.One, kind == smallestKind:
		count = 1
	case kind == largestKind && hasLength && index%2 == 1:
		count = 1
	case kind == largestKind:
		count = most
	case kind == nastyKind:
		count = min(most, max(len(g.nasty), 1))
	}
	return max(count, p.Count.Lo.Value.Clamp())
}

// caseLimit returns the most cases that a test of the problem is given.
func caseLimit(p *contest.Problem) int {
	most := mostCases
	if p.GenCases != 0 {
		most = p.GenCases
	}
	stated := p.Count.Hi.Value.Clamp()
	if stated > noRealLimit {
		return min(most, contest.UnboundedCases/len(p.Fields))
	}
	return min(most, stated)
}

// dealNasty returns the cases of a nasty test. Such tests are two in every four, and
// each goes on round the list from where the one before it stopped.
func (g *Generator) dealNasty(index, count int) []contest.Case {
	earlierTests := index/4*2 + index%4 - 1 // -1 if a user asks for the first test to be nasty
	start := (earlierTests + len(g.nasty)) * count
	cases := make([]contest.Case, count)
	for i := range cases {
		cases[i] = g.nasty[(start+i)%len(g.nasty)]
	}
	return cases
}

// makeCase makes one of a test's count cases, with a winner by the toss of a coin.
func (g *Generator) makeCase(work *budget.Work, index int, kind string, count int) (contest.Case, error) {
	wantLoss := g.random.IntN(2) == 0
	if count == 1 {
		// Too few for a coin to even out, so the winners take turns. Kinds recur every
		// four tests, and the turns slip by one as often, so that each kind gets both.
		wantLoss = (index+index/4)%2 == 1
	}
	wanted := firstWins
	switch {
	case kind == smallestKind:
		wanted = eitherWins
	case wantLoss:
		wanted = secondWins
	}
	return g.aim(work, style{kind: kind, room: mostNumbers / count, cases: count}, wanted)
}

// fitLimits halves a test's cases until they keep the limits, or no more may go.
// Nasty cases need that, since they pay no heed to totals.
func (g *Generator) fitLimits(cases []contest.Case) ([]contest.Case, error) {
	fewest := max(g.judge.Count.Lo.Value.Clamp(), 1)
	for {
		err := g.judge.CheckAll(cases)
		if err == nil || len(cases) <= fewest {
			return cases, err
		}
		cases = cases[:max(len(cases)/2, fewest)]
	}
}
