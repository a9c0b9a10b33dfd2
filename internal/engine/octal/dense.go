package octal

import (
	"math"
	"slices"
	"sync"

	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/engine/primes"
)

// groupHeaps are searched together, so that each tile is fetched once for them all.
const groupHeaps = 32

// dense finds values with no help from a sparse space.
//
// The splits of a heap are cut into tiles, in scattered order because nearby
// splits have like values. The first tiles are marked one by one, which leaves
// few values missing. Vectors then sift the other tiles for the least of those.
//
// A block of heaps is done in two parts. The splits into two heaps before the block
// depend on nothing in it, so threads search those, a group each. The few moves that
// leave a heap of the block are then added in order.
type dense[T period.Entry] struct {
	*engine[T]
	copied kernel.Heaps // the values, as the vectors read them

	known     int     // the heaps before the block
	tiles     []int32 // each by the smaller heap of its first split
	firstTile int     // the least of them
	direct    int     // the tiles that are marked one by one
	share     int     // direct as a part of all the tiles, in units of 1/wholeShare
	groups    []*group[T]
}

const (
	wholeShare = 1 << 16
	firstShare = wholeShare / 4
)

// denseBlock adds a block of the heaps below end, and reports false if the next value
// does not fit the width.
func (e *engine[T]) denseBlock(end int) bool {
	if e.dense == nil {
		e.dense = &dense[T]{engine: e, share: firstShare}
	}
	d := e.dense
	start := len(e.values)
	end = min(end, start+groupHeaps*d.workers())
	d.prepare(end)
	groups := d.searchGroups(end)

	// A value that reaches the bound would not fit the marks, so the block ends there.
	bound := e.bound
	for i := 0; i < end-start && e.bound == bound; i++ {
		value := groups[i/groupHeaps].value(i % groupHeaps)
		if !e.push(value) {
			return false
		}
	}
	d.adjustShare(groups)
	return true
}

// workers returns how many threads a block is worth. A longer block has more splits
// within itself, which no thread can do ahead.
func (d *dense[T]) workers() int {
	const costPerWorker = 2000
	workers := 1
	for workers < d.threads && costPerWorker*(workers+1) < d.denseCost() {
		workers++
	}
	return workers
}

// searchGroups runs searchFar on the heaps of the block, and returns their groups.
func (d *dense[T]) searchGroups(end int) []*group[T] {
	count := (end - d.known + groupHeaps - 1) / groupHeaps
	for len(d.groups) < count {
		d.groups = append(d.groups, &group[T]{dense: d})
	}
	groups := d.groups[:count]
	var helpers sync.WaitGroup
	// Backwards, so that the helpers are under way before this thread takes the first group.
	for i, g := range slices.Backward(groups) {
		from := d.known + i*groupHeaps
		to := min(from+groupHeaps, end)
		if i > 0 {
			helpers.Go(func() { g.searchFar(from, to) })
		} else {
			g.searchFar(from, to)
		}
	}
	helpers.Wait()
	return groups
}

// prepare lays out the tiles that the heaps up to end have in common.
func (d *dense[T]) prepare(end int) {
	const alignment = 64
	d.known = len(d.values)
	// The assembly checks no bounds. With the tiles starting beyond the block's length,
	// and ending by the middle of its smallest heap, both heaps of their splits are known.
	first := (end - d.known + alignment) &^ (alignment - 1)
	last := d.code.LastSplit(d.known - d.code.Largest())
	count := max(last-first+1, 0) / kernel.Tile
	// The vectors hold values in 16 bits, and heaps in 32.
	if d.kernel.Dense == nil || d.bound > math.MaxUint16+1 || d.known > math.MaxInt32 {
		count = 0
	}
	if count != len(d.tiles) || first != d.firstTile {
		d.firstTile = first
		d.tiles = scatter(d.tiles[:0], first, count)
	}
	d.direct = min(count*d.share/wholeShare+1, count) // the product is below 2^24 × 2^16
	for count > 0 && d.copied.Len() < d.known {
		d.copied.Append(uint16(d.values[d.copied.Len()]))
	}
}

// sifts reports whether any tiles are left for the sieves.
func (d *dense[T]) sifts() bool { return d.direct < len(d.tiles) }

// scatter lists tiles in steps of about the golden ratio of their number, which
// spreads any run of them evenly over both the splits and the cache. A step that
// shares no factor with their number meets each once.
func scatter(tiles []int32, first, count int) []int32 {
	step := count*618/1000 + 1
	for count > 0 && primes.GCD(uint64(step), uint64(count)) != 1 {
		step++
	}
	tile := 0
	for range count {
		tiles = append(tiles, int32(first+tile*kernel.Tile))
		tile = (tile + step) % count
	}
	return tiles
}

// adjustShare marks more tiles one by one if many heaps needed another sift, and fewer if few did.
func (d *dense[T]) adjustShare(groups []*group[T]) {
	const (
		heapsPerResift = 10
		stepsPerShare  = 64
	)
	heaps, resifted := 0, 0
	for _, g := range groups {
		heaps += len(g.heaps)
		resifted += g.resifted
	}
	step := d.share/stepsPerShare + 1
	if resifted*heapsPerResift > heaps {
		d.share = min(d.share+step, wholeShare)
	} else {
		d.share = max(d.share-step, 1)
	}
}
