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
	open     []*denseHeap
	resifted int
	shared   []byte
	scratch  kernel.Scratch
}

type denseHeap struct {
	n       int
	marks   []byte // 1 for each value that is known to be an option
	horizon int    // below this, every value that a tile holds is marked
	from    int    // where the present sift began
	wanted  kernel.Wanted
}

// searchFar marks the splits into two known heaps, at least up to the least value that they miss.
func (g *group[T]) searchFar(from, to int) {
	g.heaps, g.open, g.resifted = slices.Grow(g.heaps[:0], groupHeaps)[:to-from], g.open[:0], 0
	for i := range g.heaps {
		h := &g.heaps[i]
		h.n, h.horizon, h.marks = from+i, g.bound, cleared(h.marks, max(g.bound, 64))
		if g.direct < len(g.tiles) {
			h.horizon, g.open = 0, append(g.open, h)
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

func (g *group[T]) directMarks(chips, size int) []byte {
	g.shared = cleared(g.shared, size)
	// The slice may run past the known heaps, which are the only ones read.
	values, last := g.values[:chips], g.code.LastSplit(chips)
	markSplits(g.shared, values, max(chips-g.known+1, 1), min(g.firstTile-1, last))
	if g.direct > 0 {
		g.kernel.Dense.Mark(g.shared, &g.copied, chips, g.tiles[:g.direct])
	}
	markSplits(g.shared, values, g.firstTile+len(g.tiles)*kernel.Tile, last)
	return g.shared
}

func (h *denseHeap) least() int {
	if value := bytes.IndexByte(h.marks, 0); value >= 0 {
		return value
	}
	return len(h.marks)
}

func (h *denseHeap) decided() bool { return h.least() < h.horizon || h.horizon == len(h.marks) }

// value adds the moves that leave a heap of this block, and returns the value of the group's heap i.
func (g *group[T]) value(i int) uint32 {
	h := &g.heaps[i]
	g.markWhole(h.n, func(value T) { h.marks[value] = 1 })
	for _, take := range g.splits {
		markSplits(h.marks, g.values[:max(h.n-take, 0)], 1, min(h.n-take-g.known, g.code.LastSplit(h.n-take)))
	}
	for ; g.direct < len(g.tiles) && !h.decided(); g.resifted++ {
		g.sift(append(g.open[:0], h))
	}
	return uint32(h.least())
}

// sift raises the horizon of some heaps. Each stage doubles the tiles done, and
// takes a smaller sieve, because the missing values thin out.
func (g *group[T]) sift(heaps []*denseHeap) {
	for _, h := range heaps {
		h.from, h.horizon = h.horizon, len(h.marks)
	}
	for stage, done := 0, g.direct; done < len(g.tiles); stage, done = stage+1, 2*done {
		sieve := g.kernel.Dense.Sieves[min(stage, len(g.kernel.Dense.Sieves)-1)]
		for _, h := range heaps {
			h.horizon = sieve.Hold(h.marks[:h.horizon], h.from, &h.wanted)
		}
		for tiles := range slices.Chunk(g.tiles[done:min(2*done, len(g.tiles))], kernel.MostTiles) {
			for _, h := range heaps {
				for _, take := range g.splits {
					sieve.Sift(h.marks, &g.copied, h.n-take, tiles, &h.wanted, &g.scratch)
				}
			}
		}
	}
}
