package builtin

import (
	"math/big"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Fibonacci is Fibonacci Nim, which is times:2.
var Fibonacci = newTimes("fibonacci", fib.Ratio{Num: nat.New(2), Den: nat.One})

// times is the game in which a move takes up to K times the take before it.
type times struct {
	name   string
	ladder fib.Ladder
	table  fib.Table
}

var _ interface {
	game.Aliased
	game.Limiter
	game.Taker
	game.Simplifier
	game.Cacher
	game.Preparer
	game.Valuer
	game.Decider
	game.Theorist
	game.Lister
	game.Periodic
} = (*times)(nil)

func newTimes(name string, k fib.Ratio) game.Game {
	return &times{name: name, ladder: fib.Ladder{K: k}}
}

func parseTimes(k string) (game.Game, error) {
	if strings.Contains(k, ",") {
		return nil, fault.Invalid.Errorf(
			"the K of times:K has a comma in it: write two and a half as 2.5, and a thousand as 1000")
	}
	top, bottom := asFraction(k)
	num, err := parseTimesTerm(top)
	if err != nil {
		return nil, err
	}
	den, err := parseTimesTerm(bottom)
	if err != nil {
		return nil, err
	}
	if den.IsZero() || num.Less(den) {
		return nil, fault.Invalid.Errorf("the K of times:K must be a number of at least 1, and %s is not", nat.Quote(k))
	}
	lowest := new(big.Rat).SetFrac(num.Big(), den.Big())
	ratio := fib.Ratio{Num: nat.FromBig(lowest.Num()), Den: nat.FromBig(lowest.Denom())}
	return newTimes("times:"+lowest.RatString(), ratio), nil
}

// asFraction spells 5/2, 2.5 or 3 as a numerator and a denominator.
func asFraction(k string) (top, bottom string) {
	if top, bottom, isFraction := strings.Cut(k, "/"); isFraction {
		return top, bottom
	}
	whole, decimals, hasPoint := strings.Cut(k, ".")
	if hasPoint && strings.Trim(decimals, "0123456789") == "" {
		return whole + decimals, "1" + strings.Repeat("0", len(decimals))
	}
	return k, "1"
}

func parseTimesTerm(spelling string) (nat.Nat, error) {
	const mostDigits = 1000
	n, err := nat.Parse(spelling)
	if err != nil {
		return n, fault.BadNumberIn("the K of times:K (such as 3, 5/2 or 2.5)", err)
	}
	if nat.New(10).Pow(mostDigits).AtMost(n) {
		return n, fault.TooLarge.Errorf("the K of times:K may have up to %d digits", mostDigits)
	}
	return n, nil
}

func timesFamily(k string, number numberReader) game.Theorist {
	top, bottom := asFraction(k)
	num, numIsGood := number(top)
	den, denIsGood := number(bottom)
	if !numIsGood || !denIsGood || num.List || den.List {
		return nil
	}
	return timesTheorem(num, den)
}

func timesTheorem(num, den pattern.Number) theorist {
	return func(of claim.Subject) (pattern.Pattern, bool) {
		return proven(of, pattern.SmallestTerm{Num: num, Den: den, Misere: of.Misere()}), of != claim.Values
	}
}

func (g *times) Name() string     { return g.name }
func (g *times) Form() game.Form  { return game.Form{Shape: game.Limited, Extras: 1} }
func (g *times) Fresh() game.Game { return newTimes(g.name, g.ladder.K) }

func (g *times) Definition() any { return "times:" + g.multiplier() }

func (g *times) multiplier() string {
	if g.ladder.K.Den.Is(1) {
		return g.ladder.K.Num.String()
	}
	return g.ladder.K.Num.String() + "/" + g.ladder.K.Den.String()
}

func (g *times) Rules() string {
	return "Take from 1 chip up to " + g.multiplier() + " times what the other player just took. " +
		"The opening move may not take everything."
}

func (g *times) Limit(s game.State) nat.Nat { return pattern.MostTaken(s) }

// Simplest drops the part of a limit that exceeds the heap.
func (g *times) Simplest(s game.State) game.State { return game.State{s[0], g.Limit(s)} }

func (g *times) Taking(s game.State, _ int, take nat.Nat) game.Move {
	return game.Move{Take: take, Left: []game.State{{s[0].Sub(take), g.ladder.K.Times(take)}}}
}

func (g *times) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for take := range between(nat.One, g.Limit(s)) {
			if !yield(g.Taking(s, 0, take), nil) {
				return
			}
		}
	}
}

func (g *times) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	withinLimit := m.Heap == 0 && !m.Take.IsZero() && m.Take.AtMost(g.Limit(s))
	return withinLimit && game.SameResult(m, g.Taking(s, 0, m.Take)), nil
}

func (g *times) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return timesTheorem(pattern.Fixed(g.ladder.K.Num), pattern.Fixed(g.ladder.K.Den))(of)
}

// Decide applies the theorem that pattern.SmallestTerm states.
func (g *times) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s := states[0]
	story := timesStory{times: g, heap: s[0], most: g.Limit(s), opening: len(s) == 1, misere: misere}
	if misere {
		story.heap = story.heap.Dec()
	}
	if err := g.ladder.Reach(work, story.heap); err != nil {
		return nil, err
	}
	story.smallest = g.ladder.Smallest(story.heap)
	moves := func(yield func(game.Move, error) bool) {
		// The first move is at hand, and the others cost a second pass.
		if !story.won() || !yield(g.Taking(s, 0, story.smallest), nil) {
			return
		}
		for take := range g.ladder.WinningTakes(work, story.heap) {
			if story.most.Less(take) || story.smallest.Less(take) && !yield(g.Taking(s, 0, take), nil) {
				return
			}
		}
		if work.Cancelled() {
			yield(game.Move{}, work.Stopped("while listing the winning moves"))
		}
	}
	return &game.Verdict{
		FirstWins: story.won(),
		Basis:     claim.Proven,
		Reason:    story.reason(),
		Moves:     moves,
		Explain:   story.explain,
	}, nil
}

func (g *times) Prepare(work *budget.Work, states []game.State) error {
	needed := 0
	for _, s := range states {
		needed = max(needed, s[0].Clamp())
	}
	if needed < g.table.Heaps() {
		return nil
	}
	return grow(work, needed, max(needed, g.table.Heaps()*3/2), func(last int) (err error) {
		g.table, err = fib.NewTable(work, g.ladder.K, last)
		return err
	})
}

func (g *times) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return nat.Zero, 0, err
	}
	return nat.FromInt(g.table.Value(s[0].Clamp(), g.Limit(s).Clamp())), claim.Computed, nil
}

func (g *times) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return failedMoves(err)
	}
	return func(yield func(game.Move, error) bool) {
		for take := range between(nat.One, g.Limit(s)) {
			left := g.table.Value(s[0].Sub(take).Clamp(), g.ladder.K.Times(take).Clamp())
			if left == value.Clamp() && !yield(g.Taking(s, 0, take), nil) {
				return
			}
		}
	}
}

// Losing yields the losing openings. In misère play there are none: heaps 0
// and 1 have no move, and from any other the first player leaves one chip.
func (g *times) Losing(
	work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	if misere || from.IsZero() && !yield(game.State{nat.Zero}) {
		return claim.Proven, nil
	}
	for rung := range g.ladder.K.Rungs {
		if work.Cancelled() {
			return 0, work.Stopped("at heap %s", rung.Brief())
		}
		if to.Less(rung) || from.AtMost(rung) && !yield(game.State{rung}) {
			break
		}
	}
	return claim.Proven, nil
}

func (g *times) Period(_ *budget.Work, of claim.Subject) (game.Period, error) {
	if of.Misere() {
		const proof = "the first player wins every opening"
		return game.Period{Period: nat.One, Basis: claim.Proven, Proof: proof, Rule: "leave 1"}, nil
	}
	return game.Period{}, fault.Invalid.Advisef(fault.ListLosing,
		"%s has no period, since its losing openings never end and the gaps between them grow without bound", g.name)
}
