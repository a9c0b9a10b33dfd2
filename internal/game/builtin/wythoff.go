package builtin

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Wythoff is the game in which a move takes from one of two heaps, or equally from both.
var Wythoff game.Game = &wythoff{}

// wythoff's nim values have no known formula, so sums use a table.
type wythoff struct {
	values [][]int32 // by the smaller heap, then the larger
}

var _ interface {
	game.Sized
	game.Cacher
	game.Preparer
	game.Valuer
	game.Decider
	game.Lister
} = (*wythoff)(nil)

func (*wythoff) Name() string      { return "wythoff" }
func (*wythoff) Shape() game.Shape { return game.Row }
func (*wythoff) Size() int         { return 2 }
func (*wythoff) Fresh() game.Game  { return &wythoff{} }

func (*wythoff) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for take := range between(nat.One, s[0]) {
			if !yield(game.Taking(s, 0, take)) || take.AtMost(s[1]) && !yield(game.TakingEach(s, []nat.Nat{take, take})) {
				return
			}
		}
		takings(s, 1, nat.One, s[1])(yield)
	}
}

func (*wythoff) Legal(s game.State, m game.Move) bool {
	takes, played := takesOf(s, m)
	return played == 1 || played == 2 && takes[0].Equal(takes[1])
}

// goldenFloor returns ⌊kφ⌋ exactly.
func goldenFloor(k nat.Nat) nat.Nat { return k.Add(k.Mul(k).Mul(nat.New(5)).Sqrt()).Rsh(1) }

// WythoffPair returns the losing pair whose heaps differ by k: ⌊kφ⌋ and ⌊kφ⌋+k
// (Wythoff 1907). Misère play has 2 2 and 0 1 in place of 0 0 and 1 2.
func WythoffPair(k nat.Nat, misere bool) (lower, upper nat.Nat) {
	if lower = goldenFloor(k); misere && k.AtMost(nat.One) {
		lower = choose(k.IsZero(), nat.New(2), nat.Zero)
	}
	return lower, lower.Add(k)
}

// partner returns the other heap of the one losing pair that holds n.
func partner(n nat.Nat, misere bool) nat.Nat {
	if misere && n.Less(three) {
		return choose(n.Is(2), n, n.Xor(nat.One))
	}
	k := goldenFloor(n.Inc()).Sub(n.Inc()) // ⌊(n+1)/φ⌋
	return choose(goldenFloor(k).Equal(n), n.Add(k), k)
}

func (*wythoff) Decide(_ *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s := states[0]
	smaller := nat.Min(s[0], s[1])
	k := nat.Max(s[0], s[1]).Sub(smaller)
	lower, upper := WythoffPair(k, misere)
	moves := func(yield func(game.Move) bool) {
		var found []game.Move
		for i := range s {
			if left := partner(s[1-i], misere); left.Less(s[i]) {
				found = append(found, game.Taking(s, i, s[i].Sub(left)))
			}
		}
		if lower.Less(smaller) {
			found = append(found, game.TakingEach(s, slices.Repeat([]nat.Nat{smaller.Sub(lower)}, 2)))
		}
		slices.SortFunc(found, game.CompareMoves)
		slices.Values(found)(yield)
	}
	return &game.Verdict{
		Basis:     claim.Proven,
		FirstWins: !lower.Equal(smaller),
		Reason:    fmt.Sprintf("the losing pair with a difference of %s is %s and %s", k.Brief(), lower.Brief(), upper.Brief()),
		Moves:     unfailing(moves),
		Explain: saying(
			"The losing pairs are ⌊kφ⌋ and ⌊kφ⌋ + k, where φ is the golden ratio: "+choose(misere, "3 5, 4 7, 6 10, …, and in misère play 0 1 and 2 2 before them.", "0 0, 1 2, 3 5, 4 7, 6 10, …"),
			"Each number is in one pair, and each difference belongs to one pair. A move keeps a heap or keeps the difference, so none leads from a losing pair to another.",
			"From anywhere else, lower one heap to the other's partner, or lower both to the pair with the same difference."),
	}, nil
}

// Losing lists each pair once, with the smaller heap first.
func (*wythoff) Losing(_ *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	for heap := range between(from, to) {
		other := partner(heap, misere)
		if to.Less(other) || heap.AtMost(other) && !yield(game.State{heap, other}) {
			break
		}
	}
	return claim.Proven, nil
}

// Prepare fills the table. Each row, column and diagonal keeps the set of values
// that it has so far, so a cell costs one pass over three bit sets.
func (g *wythoff) Prepare(work *budget.Work, states []game.State) error {
	const defaultReach = 5000
	var smaller, larger nat.Nat
	for _, s := range states {
		smaller, larger = nat.Max(smaller, nat.Min(s[0], s[1])), nat.Max(larger, nat.Max(s[0], s[1]))
	}
	if smaller.Clamp() < len(g.values) && larger.Clamp() < len(g.values[0]) {
		return nil
	}
	if reach := work.ReachOr(defaultReach); larger.Clamp() > reach {
		return fault.Undecided.Errorf("the nim values of wythoff have no known formula, and are computed for heaps up to %d: raise --to", reach)
	}
	rows, columns := smaller.Clamp()+1, larger.Clamp()+1
	if len(g.values) > 0 {
		rows, columns = max(rows, len(g.values))*5/4, max(columns, len(g.values[0]))*5/4
	}
	words := (rows+columns)/64 + 1 // no value exceeds the sum of the heaps
	if err := work.Afford(4*float64(rows)*float64(columns)+8*float64(words)*float64(rows+2*columns), "a table of wythoff's nim values"); err != nil {
		return err
	}
	values := make([][]int32, rows)
	inColumn, inDiagonal := make([]uint64, columns*words), make([]uint64, (rows+columns)*words)
	for a := range values {
		if work.Progress(a, rows); work.Cancelled() {
			return work.Stopped("at row %d of wythoff's nim values", a)
		}
		values[a] = make([]int32, columns)
		row := make([]uint64, words)
		for b := range columns {
			column, diagonal, w := inColumn[b*words:], inDiagonal[(rows+b-a)*words:], 0
			for ^(row[w] | column[w] | diagonal[w]) == 0 {
				w++
			}
			bit := bits.TrailingZeros64(^(row[w] | column[w] | diagonal[w]))
			row[w], column[w], diagonal[w] = row[w]|1<<bit, column[w]|1<<bit, diagonal[w]|1<<bit
			values[a][b] = int32(64*w + bit)
		}
	}
	g.values = values
	return nil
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
		return failing(err)
	}
	return those(g.Moves(s), func(m game.Move) bool { return g.value(m.Left[0]).Equal(value) })
}
