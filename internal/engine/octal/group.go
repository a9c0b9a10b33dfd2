package octal

import (
	"bytes"
	"slices"

	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

// group is one thread's heaps in a dense block.
type group[T period.Entry] struct {
	*dense[T]
	heaps    []denseHeap
	open     []*denseHeap // those that are not decided yet
	resifted int          // the sifts beyond the first of each heap
	shared   []byte       // what directMarks returned last
	scratch  kernel.Scratch
}

// leastMarks keeps the marks a whole number of the rows that orInto and Hold take.
const leastMarks = 64

// denseHeap is the search for one heap's value. A mark is never wrong, but a sift may
// pass over values beyond the horizon. So the least unmarked value is truly missing
// from the tiles once it lies below the horizon.
type denseHeap struct {
	n       int
	marks   []byte // 1 for each value that is known to be an option
	horizon int    // below this, every value that a tile holds is marked
	from    int    // where the present sift began
	wanted  kernel.Wanted
}

// searchFar marks the splits into two known heaps, at least up to the least value that they miss.
func (g *group[T]) searchFar(from, to int) {
	g.heaps = slices.Grow(g.heaps[:0], groupHeaps)[:to-from] // each keeps its marks' memory
	g.open = g.open[:0]
	g.resifted = 0
	for i := range g.heaps {
		h := &g.heaps[i]
		h.n = from + i
		h.marks = cleared(h.marks, max(g.bound, leastMarks))
		h.horizon = g.bound
		if g.sifts() {
			h.horizon = 0
			g.open = append(g.open, h)
		}
	}
	for chips := max(from-g.code.Largest(), 0); chips < to; chips++ {
		g.markDirect(chips, from)
	}
	for len(g.open) > 0 {
		g.sift(g.open)
		g.open = slices.DeleteFunc(g.open, (*denseHeap).decided)
		g.resifted += len(g.open)
	}
}

// markDirect marks the splits of so many chips that are not sifted, once for all
// the heaps that some take brings to that many.
func (g *group[T]) markDirect(chips, from int) {
	var direct []byte
	for _, take := range g.splits {
		i := chips + take - from
		if i < 0 || i >= len(g.heaps) {
			continue
		}
		marks := g.heaps[i].marks
		if direct == nil {
			direct = g.directMarks(chips, len(marks))
		}
		orInto(marks, direct)
	}
}

// directMarks returns the marks of the splits into known heaps that lie before the
// tiles, in the direct ones, and after them all.
func (g *group[T]) directMarks(chips, size int) []byte {
	g.shared = cleared(g.shared, size)
	// The slice may run past the known heaps, which are the only ones read.
	values := g.values[:chips]
	first := max(chips-g.known+1, 1) // any smaller heap leaves one of the block
	last := g.code.LastSplit(chips)
	markSplits(g.shared, values, first, min(g.firstTile-1, last))
	if g.direct > 0 {
		g.kernel.Dense.Mark(g.shared, &g.copied, chips, g.tiles[:g.direct])
	}
	afterTiles := g.firstTile + len(g.tiles)*kernel.Tile
	markSplits(g.shared, values, afterTiles, last)
	return g.shared
}

// least returns the least value that is not marked.
func (h *denseHeap) least() int {
	value := bytes.IndexByte(h.marks, 0)
	if value < 0 {
		return len(h.marks)
	}
	return value
}

// decided reports whether no further sift could change the least.
func (h *denseHeap) decided() bool { return h.least() < h.horizon || h.horizon == len(h.marks) }

// value adds the moves that leave a heap of this block, and returns the value of the group's heap i.
// They may mark the value that searchFar found missing, and then the sifting goes on.
func (g *group[T]) value(i int) uint32 {
	h := &g.heaps[i]
	g.markWhole(h.n, func(value T) { h.marks[value] = 1 })
	for _, take := range g.splits {
		chips := max(h.n-take, 0)
		last := min(chips-g.known, g.code.LastSplit(chips))
		markSplits(h.marks, g.values[:chips], 1, last)
	}
	for g.sifts() && !h.decided() {
		g.sift(append(g.open[:0], h))
		g.resifted++
	}
	return uint32(h.least())
}

// sift raises the horizon of some heaps. Each stage doubles the tiles done, and
// takes a smaller sieve, because the missing values thin out. A sieve that cannot
// hold them all lowers the horizon to where it stopped, but always leaves it higher
// than it was before the sift.
func (g *group[T]) sift(heaps []*denseHeap) {
	for _, h := range heaps {
		h.from = h.horizon
		h.horizon = len(h.marks)
	}
	sieves := g.kernel.Dense.Sieves
	for done := g.direct; done < len(g.tiles); done *= 2 {
		sieve := sieves[0]
		if len(sieves) > 1 {
			sieves = sieves[1:]
		}
		for _, h := range heaps {
			h.horizon = sieve.Hold(h.marks[:h.horizon], h.from, &h.wanted)
		}
		stage := g.tiles[done:min(2*done, len(g.tiles))]
		for tiles := range slices.Chunk(stage, kernel.MostTiles) {
			for _, h := range heaps {
				for _, take := range g.splits {
					sieve.Sift(h.marks, &g.copied, h.n-take, tiles, &h.wanted, &g.scratch)
				}
			}
		}
	}
}
