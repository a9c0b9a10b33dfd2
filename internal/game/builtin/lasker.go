package builtin

import (
	"fmt"
	"iter"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Lasker is nim in which a move may instead split a heap in two.
var Lasker game.Game = lasker{}

type lasker struct{}

var _ interface {
	game.Valuer
	game.Decider
	game.Lister
	game.Periodic
} = lasker{}

func (lasker) Name() string      { return "lasker" }
func (lasker) Shape() game.Shape { return game.Heaps }

func (lasker) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for a := range between(nat.One, s[0].Rsh(1)) {
			if !yield(game.Splitting(nat.Zero, a, s[0].Sub(a))) {
				return
			}
		}
		takings(s, 0, nat.One, s[0])(yield)
	}
}

func (lasker) Legal(s game.State, m game.Move) bool {
	return isTaking(s, m) || isSplit(s, m) && m.Take.IsZero()
}

const laskerTheorem = "a heap's nim value is its size, except that 4k+3 and 4k+4 swap"

// LaskerValue returns a heap's nim value, and equally the heap that has a value.
func LaskerValue(n nat.Nat) nat.Nat {
	switch {
	case n.IsZero() || n.Bit(0) != n.Bit(1):
		return n
	case n.Bit(0):
		return n.Inc()
	}
	return n.Dec()
}

func (lasker) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return LaskerValue(s[0]), claim.Proven, nil
}

func (lasker) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for a := range laskerSplits(s[0], value) {
			if !yield(game.Splitting(nat.Zero, a, s[0].Sub(a)), nil) {
				return
			}
		}
		leaving(s, 0, LaskerValue(value))(yield)
	}
}

// laskerSplits yields, in rising order, the smaller heaps a of the splits of n
// that have the given value.
//
// Fix a modulo 4. That fixes the sum of the two values x and y, and x + y =
// (x XOR y) + 2(x AND y) then fixes the bits that they share. So x is those bits
// and any of the bits of the value, with its last two given.
func laskerSplits(n, value nat.Nat) iter.Seq[nat.Nat] {
	return func(yield func(nat.Nat) bool) {
		free := value.Rsh(2).Lsh(2)
		type run struct{ fixed, chosen, heap nat.Nat }
		var runs []run
		// advance moves a run to its next choice of free bits.
		advance := func(i int) {
			r := &runs[i]
			if r.chosen.Equal(free) {
				runs = slices.Delete(runs, i, i+1)
				return
			}
			r.chosen = r.chosen.Add(nat.One.Lsh(free.BitLen())).Sub(free).And(free)
			r.heap = LaskerValue(r.fixed.Add(r.chosen))
		}
		for a := range between(nat.One, nat.Min(nat.New(4), n.Rsh(1))) {
			x := LaskerValue(a)
			sum, low := x.Add(LaskerValue(n.Sub(a))), x.And(three)
			shared := sum.Monus(value).Rsh(1)
			if shared.Lsh(1).Add(value).Equal(sum) && shared.And(value).IsZero() && low.Xor(low.And(value)).Equal(shared.And(three)) {
				fixed := shared.Rsh(2).Lsh(2).Add(low)
				if runs = append(runs, run{fixed: fixed, heap: LaskerValue(fixed)}); fixed.IsZero() {
					advance(len(runs) - 1)
				}
			}
		}
		for len(runs) > 0 {
			slices.SortFunc(runs, func(a, b run) int { return a.heap.Cmp(b.heap) })
			if n.Rsh(1).Less(runs[0].heap) || !yield(runs[0].heap) {
				return
			}
			advance(0)
		}
	}
}

// Decide adds the theorem's words to a single heap. Sums go by values.
func (g lasker) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 || misere {
		return nil, nil
	}
	value := LaskerValue(states[0][0])
	return &game.Verdict{
		Basis:     claim.Proven,
		FirstWins: true, Value: &value, Moves: g.MovesTo(work, states[0], nat.Zero),
		Reason:  fmt.Sprintf("the nim value is %s: %s", value.Brief(), laskerTheorem),
		Explain: saying("Take the whole heap, or split it into two equal heaps and then copy each move in the other."),
	}, nil
}

func (lasker) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	return nim{}.Losing(work, from, to, misere, yield)
}

func (lasker) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	if of != claim.Values {
		return nim{}.Period(work, of)
	}
	return game.Period{Basis: claim.Proven, Preperiod: nat.One, Period: nat.New(4), Saltus: nat.New(4), Proof: laskerTheorem}, nil
}
