package builtin

import (
	"fmt"
	"iter"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Lasker is nim in which a move may instead split a heap in two.
var Lasker game.Game = lasker{}

// A single heap is won or lost as in nim, though its value may differ.
type lasker struct{ likeNimHeap }

var _ interface {
	game.Valuer
	game.Decider
	game.Theorist
	game.Lister
	game.Periodic
} = lasker{}

func (lasker) Name() string    { return "lasker" }
func (lasker) Rules() string   { return "Take any amount from a heap, or split it in two." }
func (lasker) Form() game.Form { return game.Form{Shape: game.Heaps, MaySplit: true} }

func (lasker) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for a := range between(nat.One, s[0].Rsh(1)) {
			if !yield(game.Splitting(nat.Zero, a, s[0].Sub(a)), nil) {
				return
			}
		}
		takings(s, 0, nat.One, s[0])(yield)
	}
}

func (lasker) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	return isTaking(s, m) || isSplit(s, m) && m.Take.IsZero(), nil
}

const laskerTheorem = "a heap's nim value is its size, except that 4k+3 and 4k+4 swap"

// laskerValue returns a heap's nim value, and equally the heap that has a value.
func laskerValue(n nat.Nat) nat.Nat {
	switch {
	case n.IsZero() || n.Bit(0) != n.Bit(1):
		return n
	case n.Bit(0):
		return n.Inc()
	}
	return n.Dec()
}

func (lasker) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return normalTheorem(of, pattern.Periodic{Start: []uint32{0}, Cycle: []uint32{1, 2, 4, 3}, Saltus: 4})
}

func (lasker) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return laskerValue(s[0]), claim.Proven, nil
}

func (lasker) MovesTo(_ *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for a := range laskerSplits(s[0], value) {
			if !yield(game.Splitting(nat.Zero, a, s[0].Sub(a)), nil) {
				return
			}
		}
		loweringTo(s, 0, laskerValue(value))(yield)
	}
}

// laskerSplits yields, in rising order, the smaller heaps a of the splits of n
// that have the given value.
//
// Fix a modulo 4. That fixes the sum of the two values x and y, and x + y =
// (x XOR y) + 2(x AND y) then fixes the bits that they share. So x is those bits
// and any of the bits of the value, with its last two given. Each residue thus has
// a rising run of heaps, and the runs are merged.
func laskerSplits(n, value nat.Nat) iter.Seq[nat.Nat] {
	return func(yield func(nat.Nat) bool) {
		half := n.Rsh(1)
		var runs []splitRun
		for a := range between(nat.One, nat.Min(nat.New(4), half)) {
			if run, found := firstOfRun(n, a, value); found {
				runs = append(runs, run)
			}
		}
		for len(runs) > 0 {
			slices.SortFunc(runs, func(a, b splitRun) int { return a.heap.Cmp(b.heap) })
			if half.Less(runs[0].heap) || !yield(runs[0].heap) {
				return
			}
			if !runs[0].advance() {
				runs = runs[1:]
			}
		}
	}
}

// splitRun is the heaps whose values have the fixed bits and some of the free ones.
type splitRun struct {
	fixed, free, chosen nat.Nat
	heap                nat.Nat // the one whose value is fixed + chosen
}

// firstOfRun starts the run of the splits of n whose first heap is a modulo 4.
func firstOfRun(n, a, value nat.Nat) (run splitRun, found bool) {
	lastTwo := func(bits nat.Nat) nat.Nat { return bits.And(nat.New(3)) }
	x := laskerValue(a)
	sum := x.Add(laskerValue(n.Sub(a)))
	shared := sum.Monus(value).Rsh(1)
	addsUp := shared.Lsh(1).Add(value).Equal(sum) && shared.And(value).IsZero()
	endsRight := lastTwo(x.Xor(x.And(value))).Equal(lastTwo(shared))
	if !addsUp || !endsRight {
		return run, false
	}
	run.fixed = shared.Sub(lastTwo(shared)).Add(lastTwo(x))
	run.free = value.Sub(lastTwo(value))
	run.heap = laskerValue(run.fixed)
	found = !run.heap.IsZero() || run.advance() // a split leaves no empty heap
	return run, found
}

// advance moves on to the next larger choice of free bits, and reports false after the last.
func (r *splitRun) advance() bool {
	if r.chosen.Equal(r.free) {
		return false
	}
	// Subtracting the free bits adds one with all the other bits set, so the carry passes over them.
	wrap := nat.One.Lsh(r.free.BitLen())
	r.chosen = r.chosen.Add(wrap).Sub(r.free).And(r.free)
	r.heap = laskerValue(r.fixed.Add(r.chosen))
	return true
}

// Decide adds the theorem's words to a single heap. Sums go by values.
func (g lasker) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 || misere {
		return nil, nil
	}
	value := laskerValue(states[0][0])
	return &game.Verdict{
		FirstWins: true,
		Basis:     claim.Proven,
		Reason:    fmt.Sprintf("the nim value is %s: %s", value.Brief(), laskerTheorem),
		Value:     &value,
		Moves:     g.MovesTo(work, states[0], nat.Zero),
		Explain: alreadyWritten(
			"Take the whole heap, or split it into two equal heaps and then copy each move in the other."),
	}, nil
}

func (g lasker) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	if of != claim.Values {
		return g.likeNimHeap.Period(work, of)
	}
	four := nat.New(4)
	return game.Period{Preperiod: nat.One, Period: four, Saltus: four, Basis: claim.Proven, Proof: laskerTheorem}, nil
}
