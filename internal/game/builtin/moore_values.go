package builtin

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

func nonEmpty(s game.State) game.State { return slices.DeleteFunc(slices.Clone(s), nat.Nat.IsZero) }

// Covers reports whether a formula gives the value: for K = 1, and for at most K+1 heaps.
func (g moore) Covers(s game.State) bool { return g.k.Is(1) || len(nonEmpty(s))-1 <= g.k.Clamp() }

// value is the nim sum for K = 1, and the total if every heap may be played.
// For K+1 heaps it is the formula of Jenkyns and Mayberry (1980).
func (g moore) value(s game.State) (total nat.Nat) {
	if g.k.Is(1) {
		return s.Xor()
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
		return theseMoves()
	case g.k.Is(1):
		return changingNimSum(s, own.Xor(value))
	case len(nonEmpty(s)) <= g.k.Clamp():
		return takingInAll(s, own.Monus(value))
	}
	// The formula for K+1 heaps has no known inverse, so each move is tried.
	const bytesPerTry = 64 // for each heap, as in a search
	triesLeft := work.Memory / bytesPerTry / int64(len(s))
	return game.Where(g.Moves(work, s), func(m game.Move) (bool, error) {
		triesLeft--
		if triesLeft < 0 {
			return false, fault.Undecided.Advisef(fault.RaiseSteps,
				"this part of moore has too many moves to try in a sum")
		}
		if work.Cancelled() {
			return false, work.Stopped("among the moves of %s", g.Name())
		}
		return g.value(m.Left[0]).Equal(value), nil
	})
}

// changingNimSum yields the moves in one heap that change the given bits of the nim sum.
func changingNimSum(s game.State, change nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for i, heap := range s {
			left := heap.Xor(change)
			if left.Less(heap) && !yield(game.Taking(s, i, heap.Sub(left)), nil) {
				return
			}
		}
	}
}

// takingInAll yields the moves that take a total from any heaps.
//
// For each first heap it starts with the takes as late as they can be. The next move
// takes one more from the last heap that has room and something behind it, and again
// leaves the rest as late as it can.
func takingInAll(s game.State, total nat.Nat) game.MoveSeq {
	from := make([]nat.Nat, len(s)+1) // the sum of the heaps from each on
	for i, heap := range slices.Backward(s) {
		from[i] = from[i+1].Add(heap)
	}
	return func(yield func(game.Move, error) bool) {
		takes := make([]nat.Nat, len(s))
		takeLate := func(i int, amount nat.Nat) {
			for ; i < len(s); i++ {
				takes[i] = amount.Monus(from[i+1])
				amount = amount.Sub(takes[i])
			}
		}
		advance := func(first int) bool {
			var behind nat.Nat
			for i := len(s) - 1; i >= first; i-- {
				if !behind.IsZero() && takes[i].Less(s[i]) {
					takes[i] = takes[i].Inc()
					takeLate(i+1, behind.Dec())
					return true
				}
				behind = behind.Add(takes[i])
			}
			return false
		}
		for first := 0; !total.IsZero() && first < len(s) && total.AtMost(from[first]); first++ {
			if s[first].IsZero() {
				continue
			}
			clear(takes)
			takes[first] = nat.Max(total.Monus(from[first+1]), nat.One)
			takeLate(first+1, total.Sub(takes[first]))
			for more := true; more; more = advance(first) {
				if !yield(game.TakingEach(s, takes), nil) {
					return
				}
			}
		}
	}
}
