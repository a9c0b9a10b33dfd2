package builtin

import (
	"iter"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// endlessSet is the rules of take:SET for a set with no end.
type endlessSet struct {
	word  string
	takes iter.Seq[nat.Nat]
	has   func(nat.Nat) bool
	// values is the set's formula, or nil.
	values closedForm
	// Otherwise, the largest heaps that are sieved by default, each in well under a minute.
	outcomesReach, valuesReach int
}

func endlessSets() []*endlessSet {
	return []*endlessSet{
		{word: "squares", takes: squares, has: isSquare, outcomesReach: 100_000_000, valuesReach: 5_000_000},
		{word: "primes", takes: primes, has: isPrime, outcomesReach: 4_000_000, valuesReach: 1_000_000},
		{
			word: "fibonacci", takes: fib.Ratio{Num: nat.New(2), Den: nat.One}.Rungs, has: fib.IsFibonacciNat,
			outcomesReach: 500_000_000, valuesReach: 100_000_000,
		},
		{
			word: "powers-of-2", takes: fib.Ratio{Num: nat.One, Den: nat.One}.Rungs, has: isPowerOfTwo,
			// No power of two is a multiple of 3, so each acts as a take of 1 or 2.
			values: pattern.Blocks{Lo: pattern.Fixed(nat.One), Hi: pattern.Fixed(nat.New(2))},
		},
	}
}

func isSquare(n nat.Nat) bool     { return n.Sqrt().Pow(2).Equal(n) }
func isPrime(n nat.Nat) bool      { return n.Big().ProbablyPrime(20) }
func isPowerOfTwo(n nat.Nat) bool { return n.And(n.Dec()).IsZero() }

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
			firstMultiple := max(factor, (from+factor-1)/factor) * factor
			for n := firstMultiple; n < 2*from; n += factor {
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
	var known []string
	for _, set := range endlessSets() {
		switch {
		case set.word != word:
			known = append(known, set.word)
		case set.values != nil:
			return formula{set, set.values}, nil
		default:
			return &sieved{endlessSet: set}, nil
		}
	}
	if nearest, found := words.Nearest(word, known); found {
		return nil, fault.Misspelt("set", word, takePrefix+nearest)
	}
	return nil, fault.Invalid.Errorf("unknown set %s: give numbers such as 1,3,7, or one of %s",
		nat.Quote(word), strings.Join(known, ", "))
}

func (g *endlessSet) Name() string    { return takePrefix + g.word }
func (g *endlessSet) Rules() string   { return takeRules(g.Name()) }
func (g *endlessSet) Form() game.Form { return game.Form{Shape: game.Heaps} }

func (g *endlessSet) Takes(yield func(nat.Nat) bool) { g.takes(yield) }

func (g *endlessSet) Moves(_ *budget.Work, s game.State) game.MoveSeq { return subtracting(g.takes, s) }

func (g *endlessSet) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	return isTaking(s, m) && g.has(m.Take), nil
}
