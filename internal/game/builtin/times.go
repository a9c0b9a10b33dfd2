package builtin

import (
	"iter"
	"math/big"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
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
	game.Taker
	game.Cacher
	game.Simplifier
	game.Preparer
	game.Valuer
	game.Decider
	game.Lister
	game.Periodic
} = (*times)(nil)

func newTimes(name string, k fib.Ratio) game.Game {
	return &times{name: name, ladder: fib.Ladder{K: k}}
}

// Times returns the game whose multiplier is num/den, which must be at least 1.
func Times(num, den nat.Nat) game.Game {
	k := new(big.Rat).SetFrac(num.Big(), den.Big())
	return newTimes("times:"+k.RatString(), fib.Ratio{Num: nat.FromBig(k.Num()), Den: nat.FromBig(k.Denom())})
}

func parseTimes(text string) (game.Game, error) {
	const mostDigits = 1000
	if strings.Contains(text, ",") {
		return nil, fault.Invalid.Errorf("the K of times:K has a comma in it: write two and a half as 2.5, and a thousand as 1000")
	}
	top, bottom, isFraction := strings.Cut(text, "/")
	if !isFraction {
		bottom = "1"
		if whole, decimals, found := strings.Cut(text, "."); found && strings.Trim(decimals, "0123456789") == "" {
			top, bottom = whole+decimals, "1"+strings.Repeat("0", len(decimals))
		}
	}
	var k [2]nat.Nat
	for i, text := range []string{top, bottom} {
		var err error
		if k[i], err = nat.Parse(text); err != nil {
			return nil, fault.BadNumberIn("the K of times:K (such as 3, 5/2 or 2.5)", err)
		}
		if nat.New(10).Pow(mostDigits).AtMost(k[i]) {
			return nil, fault.TooLarge.Errorf("the K of times:K may have up to %d digits", mostDigits)
		}
	}
	if k[1].IsZero() || k[0].Less(k[1]) {
		return nil, fault.Invalid.Errorf("the K of times:K must be a number of at least 1, and %s is not", nat.Quote(text))
	}
	return Times(k[0], k[1]), nil
}

func (g *times) Name() string      { return g.name }
func (g *times) Shape() game.Shape { return game.Limited }
func (g *times) Fresh() game.Game  { return newTimes(g.name, g.ladder.K) }

// mostTaken returns the largest legal take. An opening may not take everything.
func mostTaken(s game.State) nat.Nat {
	if len(s) == 1 {
		return s[0].Monus(nat.One)
	}
	return nat.Min(s[0], s[1])
}

func (g *times) taking(s game.State, take nat.Nat) game.Move {
	return game.Move{Take: take, Left: []game.State{{s[0].Sub(take), g.ladder.K.Times(take)}}}
}

func (g *times) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for take := range between(nat.One, mostTaken(s)) {
			if !yield(g.taking(s, take)) {
				return
			}
		}
	}
}

func (g *times) Legal(s game.State, m game.Move) bool {
	return m.Heap == 0 && !m.Take.IsZero() && m.Take.AtMost(mostTaken(s)) && game.SameResult(m, g.taking(s, m.Take))
}

// Decide applies the theorem of Whinihan and Schwenk: the player to move wins
// when the smallest term of the heap's greedy sum may be taken. In misère play
// the aim is to leave the last chip, so the same holds for a heap one smaller.
func (g *times) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s, most := states[0], mostTaken(states[0])
	if most.IsZero() {
		return nil, nil
	}
	heap := choose(misere, s[0].Dec(), s[0])
	if err := g.ladder.Reach(work, heap); err != nil {
		return nil, err
	}
	smallest := g.ladder.Smallest(heap)
	story := timesStory{g, heap, most, smallest, len(s) == 1, misere}
	v := &game.Verdict{Basis: claim.Proven, FirstWins: story.won(), Reason: story.reason(), Explain: story.explain}
	v.Moves = func(yield func(game.Move, error) bool) {
		// The first move is at hand, and the others cost a second pass.
		if !story.won() || !yield(g.taking(s, smallest), nil) {
			return
		}
		for take := range g.ladder.WinningTakes(work, heap) {
			if most.Less(take) || smallest.Less(take) && !yield(g.taking(s, take), nil) {
				return
			}
		}
		if work.Cancelled() {
			yield(game.Move{}, work.Stopped("while listing the winning moves"))
		}
	}
	return v, nil
}

func (g *times) Prepare(work *budget.Work, states []game.State) (err error) {
	last := 0
	for _, s := range states {
		last = max(last, s[0].Clamp())
	}
	if last >= g.table.Heaps() {
		// Growing by half keeps a run of rising heaps linear in all.
		g.table, err = fib.NewTable(work, g.ladder.K, max(last, g.table.Heaps()*3/2))
	}
	return err
}

func (g *times) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return nat.Zero, 0, err
	}
	return nat.FromInt(g.table.Value(s[0].Clamp(), mostTaken(s).Clamp())), claim.Computed, nil
}

func (g *times) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		if err := g.Prepare(work, []game.State{s}); err != nil {
			yield(game.Move{}, err)
			return
		}
		for take := range between(nat.One, mostTaken(s)) {
			if g.table.Value(s[0].Sub(take).Clamp(), g.ladder.K.Times(take).Clamp()) == value.Clamp() && !yield(g.taking(s, take), nil) {
				return
			}
		}
	}
}

// Losing yields the losing openings. In misère play there are none: heaps 0
// and 1 have no move, and from any other the first player leaves one chip.
func (g *times) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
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
	if of == claim.MisereOutcomes {
		return game.Period{Basis: claim.Proven, Period: nat.One, Proof: "the first player wins every opening", Rule: "leave 1"}, nil
	}
	return game.Period{}, fault.Invalid.Errorf("%s has no period: its losing openings never end, and the gaps between them grow without bound (`takeaway losing %[1]s --to 1000` lists them)", g.name)
}

// Simplest drops the part of a limit that exceeds the heap.
func (g *times) Simplest(s game.State) game.State { return game.State{s[0], mostTaken(s)} }

func (g *times) Taking(s game.State, _ int, take nat.Nat) game.Move { return g.taking(s, take) }

// LadderOf returns the losing openings of a game of times:K, not yet computed.
func LadderOf(g game.Game) *fib.Ladder { return &fib.Ladder{K: g.(*times).ladder.K} }
