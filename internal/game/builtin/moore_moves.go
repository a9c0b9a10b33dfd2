package builtin

import (
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// mooreMoves yields the winning moves from a won position of moore:k.
//
// They are built column by column from the top. A heap becomes free when one of
// its ones is cleared, and may then have any lower digits. In each column some
// ones are cleared and some free heaps get a one, so that the count is right.
// Whatever was chosen above, that is always possible, so there are no dead ends.
//
// They do not arise in order, and finding the least of very many is hard. So a
// first batch is sorted, which is exact whenever it holds them all.
func mooreMoves(work *budget.Work, s game.State, k int, misere bool) game.MoveSeq {
	const digitsSorted, movesSorted = 1 << 22, 1 << 16
	return func(yield func(game.Move, error) bool) {
		columns := s.Largest().BitLen()
		digits := len(s) * columns
		if err := work.Afford(8*float64(digits)+128*float64(columns), "finding a move of moore"); err != nil {
			yield(game.Move{}, err)
			return
		}
		b := mooreBuilder{s: s, k: k, misere: misere, columns: make([]mooreColumn, columns)}
		b.complete(0)
		batchSize := min(max(digitsSorted/digits, 1), movesSorted)
		for more := true; more; batchSize = 1 {
			var batch []game.Move
			for ; more && len(batch) < batchSize; more = b.next() {
				batch = append(batch, b.move())
			}
			slices.SortFunc(batch, game.CompareMoves)
			for _, move := range batch {
				if !yield(move, nil) {
					return
				}
			}
		}
	}
}

type mooreBuilder struct {
	s       game.State
	k       int
	misere  bool
	columns []mooreColumn // from the highest
	free    []int32       // the freed heaps, in the order of the columns
}

// mooreColumn is one column's choice.
type mooreColumn struct {
	ones       []int32 // the heaps that are not free and have a one here
	wasFree    int     // how many heaps were free above
	anyAbove   bool    // the move leaves a one in a higher column
	clear, set []int   // chosen from ones, and from the free heaps
}

func (c *mooreColumn) onesLeft() int { return len(c.ones) - len(c.clear) + len(c.set) }

func (b *mooreBuilder) bit(column int) int { return len(b.columns) - 1 - column }

// complete makes the first choice in every column from the given one down.
func (b *mooreBuilder) complete(from int) {
	isFree := make([]bool, len(b.s))
	for _, heap := range b.free {
		isFree[heap] = true
	}
	for i := from; i < len(b.columns); i++ {
		c := &b.columns[i]
		c.ones, c.wasFree = c.ones[:0], len(b.free)
		if i > 0 {
			above := &b.columns[i-1]
			c.anyAbove = above.anyAbove || above.onesLeft() > 0
		}
		for heap, size := range b.s {
			if !isFree[heap] && size.Bit(b.bit(i)) {
				c.ones = append(c.ones, int32(heap))
			}
		}
		b.chooseCounts(i, 0)
		for _, chosen := range c.clear {
			isFree[c.ones[chosen]] = true
		}
		b.release(c)
	}
}

// chooseCounts makes a column's first choice that clears at least so many ones.
func (b *mooreBuilder) chooseCounts(column, least int) bool {
	c, modulus := &b.columns[column], b.k+1
	wanted := 0
	if b.misere && b.bit(column) == 0 && !c.anyAbove {
		wanted = 1
	}
	for cleared := least; cleared <= min(b.k-c.wasFree, len(c.ones)); cleared++ {
		kept := (len(c.ones) - cleared) % modulus
		set := (wanted - kept + modulus) % modulus
		if set <= c.wasFree {
			c.clear, c.set = firstCombination(c.clear, cleared), firstCombination(c.set, set)
			return true
		}
	}
	return false
}

// release frees the heaps whose ones a column clears, and forgets those freed below it.
func (b *mooreBuilder) release(c *mooreColumn) {
	b.free = b.free[:c.wasFree]
	for _, chosen := range c.clear {
		b.free = append(b.free, c.ones[chosen])
	}
}

// next steps to another winning move, and reports false if there is none.
func (b *mooreBuilder) next() bool {
	for i := len(b.columns) - 1; i >= 0; i-- {
		c := &b.columns[i]
		stepped := nextCombination(c.set, c.wasFree) ||
			nextCombination(c.clear, len(c.ones)) ||
			b.chooseCounts(i, len(c.clear)+1)
		if stepped {
			b.release(c)
			b.complete(i + 1)
			return true
		}
	}
	return false
}

func (b *mooreBuilder) move() game.Move {
	left := make([]*big.Int, len(b.free))
	for i, c := range b.columns {
		bit := b.bit(i)
		for _, chosen := range c.set {
			left[chosen].SetBit(left[chosen], bit, 1)
		}
		for j, chosen := range c.clear {
			higherDigits := b.s[c.ones[chosen]].Rsh(bit + 1).Lsh(bit + 1)
			left[c.wasFree+j] = higherDigits.Big()
		}
	}
	takes := make([]nat.Nat, len(b.s))
	for i, heap := range b.free {
		takes[heap] = b.s[heap].Sub(nat.FromBig(left[i]))
	}
	return game.TakingEach(b.s, takes)
}

func firstCombination(chosen []int, size int) []int {
	chosen = chosen[:0]
	for i := range size {
		chosen = append(chosen, i)
	}
	return chosen
}

// nextCombination steps a rising choice from 0 to n−1. After the last it goes
// back to the first and reports false.
func nextCombination(chosen []int, n int) bool {
	for i := len(chosen) - 1; i >= 0; i-- {
		if chosen[i] < n-len(chosen)+i {
			chosen[i]++
			for j := i + 1; j < len(chosen); j++ {
				chosen[j] = chosen[j-1] + 1
			}
			return true
		}
	}
	firstCombination(chosen, len(chosen))
	return false
}
