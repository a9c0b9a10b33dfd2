package builtin

import (
	"math/bits"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Prepare fills the table, a quarter larger than is needed if it has had to grow.
func (g *wythoff) Prepare(work *budget.Work, states []game.State) error {
	const defaultReach = 5000
	var smaller, larger nat.Nat
	for _, s := range states {
		smaller = nat.Max(smaller, nat.Min(s[0], s[1]))
		larger = nat.Max(larger, s.Largest())
	}
	if smaller.Clamp() < len(g.values) && larger.Clamp() < len(g.values[0]) {
		return nil
	}
	reach := work.ReachOr(defaultReach)
	if larger.Clamp() > reach {
		return fault.Undecided.Advisef(fault.RaiseReach,
			"the nim values of wythoff have no known formula, and are computed for heaps up to %d", reach)
	}
	type size struct{ rows, columns int }
	needed := size{smaller.Clamp() + 1, larger.Clamp() + 1}
	roomy := needed
	if len(g.values) > 0 {
		roomy = size{max(needed.rows, len(g.values)) * 5 / 4, max(needed.columns, len(g.values[0])) * 5 / 4}
	}
	return grow(work, needed, roomy, func(s size) error {
		values, err := wythoffValues(work, s.rows, s.columns)
		if err == nil {
			g.values = values
		}
		return err
	})
}

// wythoffValues computes a table. Each row, column and diagonal keeps the set of
// values that it has so far, so a cell costs one pass over three bit sets.
func wythoffValues(work *budget.Work, rows, columns int) ([][]int32, error) {
	setWords := (rows+columns)/64 + 1 // no value exceeds the sum of the heaps
	bytes := 4*float64(rows)*float64(columns) + 8*float64(setWords)*float64(rows+2*columns)
	if err := work.Afford(bytes, "a table of wythoff's nim values"); err != nil {
		return nil, err
	}
	values := make([][]int32, rows)
	byColumn := make([]uint64, columns*setWords)
	byDiagonal := make([]uint64, (rows+columns)*setWords)
	for a := range values {
		work.Progress(a, rows)
		if work.Cancelled() {
			return nil, work.Stopped("at row %d of wythoff's nim values", a)
		}
		values[a] = make([]int32, columns)
		inRow := make([]uint64, setWords)
		for b := range columns {
			inColumn, inDiagonal := byColumn[b*setWords:], byDiagonal[(rows+b-a)*setWords:]
			w := 0
			for ^(inRow[w] | inColumn[w] | inDiagonal[w]) == 0 {
				w++
			}
			bit := bits.TrailingZeros64(^(inRow[w] | inColumn[w] | inDiagonal[w]))
			inRow[w] |= 1 << bit
			inColumn[w] |= 1 << bit
			inDiagonal[w] |= 1 << bit
			values[a][b] = int32(64*w + bit)
		}
	}
	return values, nil
}

func (g *wythoff) value(s game.State) nat.Nat {
	a, b := s[0].Clamp(), s[1].Clamp()
	return nat.FromInt(int(g.values[min(a, b)][max(a, b)]))
}

func (g *wythoff) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return nat.Zero, 0, err
	}
	return g.value(s), claim.Computed, nil
}

func (g *wythoff) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	if err := g.Prepare(work, []game.State{s}); err != nil {
		return failedMoves(err)
	}
	return movesLeaving(g.Moves(work, s), func(left game.State) bool { return g.value(left).Equal(value) })
}
