package builtin

import (
	"fmt"
	"iter"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/engine/sieve"
	"example.com/takeaway/internal/game"
)

// endlessSet is the rules of take:SET for a set with no end.
type endlessSet struct {
	word  string
	takes func(yield func(nat.Nat) bool)
	has   func(nat.Nat) bool
	// The largest heaps that are sieved by default, each in well under a minute.
	outcomesReach, valuesReach int
}

func endlessSets() []*endlessSet {
	return []*endlessSet{
		{"squares", squares, func(n nat.Nat) bool { return n.Sqrt().Pow(2).Equal(n) }, 100_000_000, 5_000_000},
		{"primes", primes, func(n nat.Nat) bool { return n.Big().ProbablyPrime(20) }, 4_000_000, 1_000_000},
		{"fibonacci", fib.Ratio{Num: nat.New(2), Den: nat.One}.Rungs, fib.IsFibonacciNat, 500_000_000, 100_000_000},
		{"powers-of-2", fib.Ratio{Num: nat.One, Den: nat.One}.Rungs, func(n nat.Nat) bool { return n.And(n.Dec()).IsZero() }, 0, 0},
	}
}

func squares(yield func(nat.Nat) bool) {
	for root := nat.One; yield(root.Mul(root)); {
		root = root.Inc()
	}
}

// primes sieves ranges that double in length.
func primes(yield func(nat.Nat) bool) {
	for from := 2; ; from *= 2 {
		composite := make([]bool, from)
		for factor := 2; factor*factor < 2*from; factor++ {
			for n := max(factor, (from+factor-1)/factor) * factor; n < 2*from; n += factor {
				composite[n-from] = true
			}
		}
		for i, struck := range composite {
			if !struck && !yield(nat.FromInt(from+i)) {
				return
			}
		}
	}
}

func parseEndless(word string) (game.Game, error) {
	var names []string
	for _, set := range endlessSets() {
		switch {
		case set.word != word:
			names = append(names, set.word)
		case set.outcomesReach == 0:
			return moduloThree(set), nil
		default:
			return &sieved{endlessSet: set}, nil
		}
	}
	if nearest, found := words.Nearest(word, names); found {
		return nil, fault.Invalid.Errorf("unknown set %s: did you mean take:%s?", nat.Quote(word), nearest)
	}
	return nil, fault.Invalid.Errorf("unknown set %s: give numbers such as 1,3,7, or one of %s", nat.Quote(word), strings.Join(names, ", "))
}

func (g *endlessSet) Name() string      { return "take:" + g.word }
func (g *endlessSet) Shape() game.Shape { return game.Heaps }

func (g *endlessSet) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		g.takes(func(take nat.Nat) bool { return take.AtMost(s[0]) && yield(game.Taking(s, 0, take)) })
	}
}

func (g *endlessSet) Legal(s game.State, m game.Move) bool { return isTaking(s, m) && g.has(m.Take) }

// sieved is an endless set with no known rule, computed up to the heap.
type sieved struct {
	*endlessSet
	losing    sieve.Bits
	losingLen int
	values    []uint32
}

var _ interface {
	game.Cacher
	game.Preparer
	game.Valuer
	game.Decider
	game.Lister
} = (*sieved)(nil)

func (g *sieved) Fresh() game.Game { return &sieved{endlessSet: g.endlessSet} }

// plan returns how far to sieve for heap n, and the takes up to there.
func (g *sieved) plan(work *budget.Work, n nat.Nat, have, reach int, bytesPerHeap float64) (takes []int, last int, err error) {
	if reach = work.ReachOr(reach); n.Clamp() > reach {
		return nil, 0, fault.Undecided.Errorf("no rule is known for %s, and heap %s is beyond the %d that are sieved for this question: raise --to", g.Name(), n.Brief(), reach)
	}
	last = max(n.Clamp(), min(2*have, reach))
	if err := work.Afford(float64(last)*bytesPerHeap, fmt.Sprintf("a sieve up to %d", last)); err != nil {
		return nil, 0, err
	}
	return TakesUpTo(g, last), last, nil
}

// TakesUpTo returns the takes of a subtraction game that do not exceed last, in rising order.
func TakesUpTo(g game.Game, last int) (takes []int) {
	for move := range g.Moves(game.State{nat.FromInt(last)}) {
		takes = append(takes, move.Take.Clamp())
	}
	return takes
}

func (g *sieved) Prepare(work *budget.Work, states []game.State) error {
	n := largestHeap(states)
	if n.Clamp() < len(g.values) {
		return nil
	}
	takes, last, err := g.plan(work, n, len(g.values), g.valuesReach, 5)
	if err == nil {
		g.values, err = sieve.Values(work, takes, last)
	}
	return err
}

func (g *sieved) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return nat.Zero, 0, err
	}
	return nat.New(uint64(g.values[s[0].Clamp()])), claim.Computed, nil
}

func (g *sieved) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return failing(err)
	}
	return those(g.Moves(s), func(m game.Move) bool { return value.Is(uint64(g.values[m.Left[0][0].Clamp()])) })
}

// losingTest sieves up to n. A heap is lost in misère play when the smallest
// take leads to a normal loss (Ferguson 1974).
func (g *sieved) losingTest(work *budget.Work, n nat.Nat, misere bool) (func(nat.Nat) bool, error) {
	if n.Clamp() >= g.losingLen {
		takes, last, err := g.plan(work, n, g.losingLen, g.outcomesReach, 0.5)
		if err != nil {
			return nil, err
		}
		losing, err := sieve.Losing(work, takes, last)
		if err != nil {
			return nil, err
		}
		g.losing, g.losingLen = losing, last+1
	}
	shift := 0
	if misere {
		g.takes(func(take nat.Nat) bool { shift = take.Clamp(); return false })
	}
	return func(heap nat.Nat) bool { return heap.Clamp() >= shift && g.losing.Has(heap.Clamp()-shift) }, nil
}

func (g *sieved) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	n := states[0][0]
	loses, err := g.losingTest(work, n, misere)
	if err != nil {
		return nil, err
	}
	return &game.Verdict{
		FirstWins: !loses(n), Basis: claim.Computed,
		Reason: fmt.Sprintf("a sieve of all the heaps up to %s finds %s losing heap one move below it", n, choose(loses(n), "no", "a")),
		Moves:  those(g.Moves(states[0]), func(m game.Move) bool { return loses(m.Left[0][0]) }),
	}, nil
}

func (g *sieved) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	loses, err := g.losingTest(work, to, misere)
	if err == nil {
		losingWhere(from, to, loses, yield)
	}
	return claim.Computed, err
}
