package builtin

import (
	"fmt"
	"iter"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// moore is the game in which a move takes any amounts from up to K heaps.
type moore struct{ k nat.Nat }

var _ interface {
	game.PartValuer
	game.Decider
	game.Periodic
} = moore{}

func parseMoore(text string) (game.Game, error) {
	k, err := nat.Parse(text)
	if err != nil {
		return nil, fault.BadNumberIn("the K of moore:K", err)
	}
	if k.IsZero() {
		return nil, fault.Invalid.Errorf("the K of moore:K must be at least 1")
	}
	return moore{k}, nil
}

func (g moore) Name() string    { return "moore:" + g.k.String() }
func (moore) Shape() game.Shape { return game.Row }

func (g moore) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for first := range s {
			if s[first].IsZero() {
				continue
			}
			takes, played := make([]nat.Nat, len(s)), 1
			takes[first] = nat.One
			// Count upwards, with the last heap as the lowest digit.
			for i := first; i >= first; {
				if !yield(game.TakingEach(s, takes)) {
					return
				}
				for i = len(s) - 1; i >= first; i-- {
					if takes[i].Less(s[i]) && (!takes[i].IsZero() || played < g.k.Clamp()) {
						played, takes[i] = played+choose(takes[i].IsZero(), 1, 0), takes[i].Inc()
						break
					}
					played, takes[i] = played-choose(takes[i].IsZero(), 0, 1), nat.Zero
				}
			}
		}
	}
}

func (g moore) Legal(s game.State, m game.Move) bool {
	_, played := takesOf(s, m)
	return played >= 1 && played <= g.k.Clamp()
}

func nonEmpty(s game.State) game.State { return slices.DeleteFunc(slices.Clone(s), nat.Nat.IsZero) }

// Covers reports whether a formula gives the value: for K = 1, and for at most K+1 heaps.
func (g moore) Covers(s game.State) bool { return g.k.Is(1) || len(nonEmpty(s))-1 <= g.k.Clamp() }

// value is the nim sum for K = 1, and the total if every heap may be played.
// For K+1 heaps it is the formula of Jenkyns and Mayberry (1980).
func (g moore) value(s game.State) (total nat.Nat) {
	if g.k.Is(1) {
		return NimSum(s)
	}
	s = nonEmpty(s)
	for _, heap := range s {
		total = total.Add(heap)
	}
	if len(s) <= g.k.Clamp() {
		return total
	}
	least := slices.MinFunc(s, nat.Nat.Cmp)
	excess := total.Sub(least.Mul(nat.FromInt(len(s))))
	triangle := excess.Mul(excess.Inc()).Rsh(1)
	if least.AtMost(triangle) {
		return total
	}
	return triangle.Add(least.Sub(triangle).Dec().Mod(excess.Inc()))
}

func (g moore) Value(_ *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	return g.value(s), claim.Proven, nil
}

func (g moore) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	own := g.value(s)
	switch {
	case own.Equal(value):
		return listed()
	case g.k.Is(1):
		return func(yield func(game.Move, error) bool) {
			for i, heap := range s {
				for move, err := range leaving(s, i, heap.Xor(own).Xor(value)) {
					if !yield(move, err) {
						return
					}
				}
			}
		}
	case len(nonEmpty(s)) <= g.k.Clamp():
		return unfailing(takingInAll(s, own.Monus(value)))
	}
	return func(yield func(game.Move, error) bool) {
		tries := work.Memory / 64 / int64(len(s))
		for move := range g.Moves(s) {
			if tries--; tries < 0 || work.Cancelled() {
				yield(game.Move{}, choose(tries < 0, errMooreMoves, work.Stopped("among the moves of %s", g.Name())))
				return
			}
			if g.value(move.Left[0]).Equal(value) && !yield(move, nil) {
				return
			}
		}
	}
}

var errMooreMoves = fault.Undecided.Errorf("this part of moore has too many moves to try in a sum: raise --memory, which also allows more steps")

// takingInAll yields the moves that take a total from any heaps.
func takingInAll(s game.State, total nat.Nat) iter.Seq[game.Move] {
	behind := make([]nat.Nat, len(s)+1)
	for i, heap := range slices.Backward(s) {
		behind[i] = behind[i+1].Add(heap)
	}
	return func(yield func(game.Move) bool) {
		takes := make([]nat.Nat, len(s))
		// fill takes the amount from heap i on, as late as it can.
		fill := func(i int, amount nat.Nat) {
			for ; i < len(s); i++ {
				takes[i] = amount.Monus(behind[i+1])
				amount = amount.Sub(takes[i])
			}
		}
		for first := 0; !total.IsZero() && first < len(s) && total.AtMost(behind[first]); first++ {
			if s[first].IsZero() {
				continue
			}
			clear(takes)
			takes[first] = nat.Max(total.Monus(behind[first+1]), nat.One)
			fill(first+1, total.Sub(takes[first]))
			for i := first; i >= first; {
				if !yield(game.TakingEach(s, takes)) {
					return
				}
				var later nat.Nat
				for i = len(s) - 1; i >= first && (later.IsZero() || takes[i].Equal(s[i])); i-- {
					later = later.Add(takes[i])
				}
				if i >= first {
					takes[i] = takes[i].Inc()
					fill(i+1, later.Dec())
				}
			}
		}
	}
}

// Decide applies Moore's theorem (1910): a position is lost when every binary
// column sums to a multiple of K+1. In misère play, when no heap is above 1, it
// is lost when the ones number 1 more than such a multiple.
func (g moore) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s := states[0]
	counts := make([]int, largestHeap(states).BitLen())
	for _, heap := range s {
		for column := range heap.BitLen() {
			counts[column] += choose(heap.Bit(column), 1, 0)
		}
	}
	modulus := min(g.k.Clamp(), len(s)) + 1 // a larger K allows nothing more
	v := &game.Verdict{Basis: claim.Proven, Reason: "every binary column sums to a multiple of " + g.k.Inc().Brief()}
	for column, count := range counts {
		if count%modulus != 0 {
			v.FirstWins, v.Reason = true, fmt.Sprintf("the binary column for 2^%d sums to %d, not a multiple of %s", column, count, g.k.Inc().Brief())
		}
	}
	if misere && len(counts) == 1 {
		v.FirstWins = counts[0]%modulus != 1
		v.Reason = fmt.Sprintf("no heap is above 1, and the number of heaps of 1 is %d modulo %s, where 1 loses", counts[0]%modulus, g.k.Inc().Brief())
	}
	if !misere && g.Covers(s) {
		v.Value = new(g.value(s))
	}
	v.Moves = mooreMoves(work, s, modulus-1, misere)
	v.Explain = func() (game.Explanation, error) {
		table, fits := binaryTable(s, "sum", func(column int) string { return fmt.Sprint(counts[column]) })
		steps := slices.Concat([]string{"Write the heaps in binary and count the ones in each column."}, table, []string{
			fmt.Sprintf("Leave a multiple of %s in every column. A move changes the highest column that it touches by 1 to %s, so it always spoils that; and working down from the highest column, so many heaps are enough to mend them all.", g.k.Inc().Brief(), g.k.Brief())})
		if misere {
			steps = append(steps, "In misère play, if that would leave no heap above 1, leave one more heap of 1 than such a multiple instead.")
		}
		return game.Explanation{Steps: steps, Truncated: !fits}, nil
	}
	return v, nil
}

// Period speaks of a single heap, which is a nim heap.
func (moore) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	return nim{}.Period(work, of)
}
