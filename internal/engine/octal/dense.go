package octal

import (
	"math"
	"slices"
	"sync"

	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

// groupHeaps are searched together, so that each tile is fetched once for them all.
const groupHeaps = 32

// dense finds values with no help from a sparse space.
//
// The splits of a heap are cut into tiles, in scattered order because nearby
// splits have like values. The first tiles are marked one by one, which leaves
// few values missing. Vectors then sift the other tiles for the least of those.
type dense[T period.Entry] struct {
	*engine[T]
	copied kernel.Heaps

	known     int     // the heaps before the block
	tiles     []int32 // each by the smaller heap of its first split
	firstTile int     // the least of them
	direct    int     // the tiles that are marked one by one
	share     int     // direct as a part of all the tiles, in units of 1/wholeShare
	groups    []*group[T]
}

const wholeShare = 1 << 16

func (e *engine[T]) denseBlock(end int) bool {
	if e.dense == nil {
		e.dense = &dense[T]{engine: e, share: wholeShare / 4}
	}
	d, start, bound := e.dense, len(e.values), e.bound
	// A longer block has more splits within itself, which no thread can do ahead.
	workers := 1
	for workers < e.threads && 2000*(workers+1) < e.denseCost() {
		workers++
	}
	end = min(end, start+groupHeaps*workers)
	d.prepare(end)
	var helpers sync.WaitGroup
	groups := d.groups[:(end-start+groupHeaps-1)/groupHeaps]
	for i, g := range slices.Backward(groups) {
		from, to := start+i*groupHeaps, min(start+(i+1)*groupHeaps, end)
		if i > 0 {
			helpers.Go(func() { g.searchFar(from, to) })
		} else {
			g.searchFar(from, to)
		}
	}
	helpers.Wait()
	// A value that reaches the bound would not fit the marks, so the block ends there.
	for n := start; n < end && e.bound == bound; n++ {
		if !e.push(groups[(n-start)/groupHeaps].value((n - start) % groupHeaps)) {
			return false
		}
	}
	d.adjustShare(groups)
	return true
}

// prepare lays out the tiles that the heaps up to end have in common.
func (d *dense[T]) prepare(end int) {
	d.known = len(d.values)
	for len(d.groups)*groupHeaps < end-d.known {
		d.groups = append(d.groups, &group[T]{dense: d})
	}
	// The assembly checks no bounds. With the tiles starting beyond the block's length,
	// and ending by the middle of its smallest heap, both heaps of their splits are known.
	first := (end - d.known + 64) &^ 63
	count := max(d.code.LastSplit(d.known-d.code.Largest())-first+1, 0) / kernel.Tile
	if d.kernel.Dense == nil || d.bound > 1<<16 || d.known > math.MaxInt32 {
		count = 0
	}
	if count != len(d.tiles) || first != d.firstTile {
		d.firstTile, d.tiles = first, scatter(d.tiles[:0], first, count)
	}
	d.direct = min(count*d.share/wholeShare+1, count)
	for count > 0 && d.copied.Len() < d.known {
		d.copied.Append(uint16(d.values[d.copied.Len()]))
	}
}

// scatter lists tiles in steps of about the golden ratio of their number, which
// spreads any run of them evenly over both the splits and the cache.
func scatter(tiles []int32, first, count int) []int32 {
	step := count*618/1000 + 1
	for count > 0 && gcd(step, count) != 1 {
		step++
	}
	for i, tile := 0, 0; i < count; i, tile = i+1, (tile+step)%count {
		tiles = append(tiles, int32(first+tile*kernel.Tile))
	}
	return tiles
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// adjustShare marks more tiles one by one if many heaps needed another sift, and fewer if few did.
func (d *dense[T]) adjustShare(groups []*group[T]) {
	const heapsPerResift = 10
	heaps, resifted := 0, 0
	for _, g := range groups {
		heaps, resifted = heaps+len(g.heaps), resifted+g.resifted
	}
	if step := d.share/64 + 1; resifted*heapsPerResift > heaps {
		d.share = min(d.share+step, wholeShare)
	} else {
		d.share = max(d.share-step, 1)
	}
}
