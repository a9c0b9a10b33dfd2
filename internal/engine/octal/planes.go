package octal

import (
	"slices"

	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

const (
	block = kernel.Block
	// maxIndexes is how many common values the planes can hold, at eight to a plane.
	maxIndexes = 256
	maxPlanes  = maxIndexes / 8
	// planesBound is above every value that has such an index.
	planesBound = 2 * maxIndexes
	// planesLastTap keeps offsets into the planes within 32 bits: a stride is then
	// below 2^26, and there are up to 2^5 planes.
	planesLastTap = 1 << 24
)

// planes is stage A for whole blocks of heaps.
//
// Plane p has a byte for each recent heap, with one bit set if the heap's index
// is 8p to 8p+7. A tap at distance d with index w marks, for a block of heaps,
// the window of plane p that lies d back, moved to plane p XOR w/8 with its bits
// permuted by w%8. Taps that share w are ORed first and permuted once. A rare heap
// has no bit, because two taps together have a rare value.
//
// Taps nearer than a block depend on the block itself, so they go in narrower
// steps, and the nearest go heap by heap.
type planes[T period.Entry] struct {
	*engine[T]
	count   int // the planes that hold some value
	marked  int // the planes worth marking; a heap beyond them is done by candidate
	history int // no tap reaches further back
	stride  int
	bytes   []byte
	origin  int // the heap at the start of each plane
	filled  int // the planes hold the heaps below this, and zeros after

	builtBound         int // the engine's bound when the planes were made
	builtTaps, builtAt int // its taps and its heaps when the programs were written

	// The taps by distance: from farFrom, from a block, from a step, and below that.
	farFrom      int
	far          []kernel.Program // by source plane, which then stays in the first-level cache
	wide, narrow kernel.Program
	near         [][2]int32

	valueOf [2][maxIndexes]T            // by parity of the heap, and index
	fitting int                         // the indexes whose values may be stored
	indexes [kernel.Step + block]uint16 // scaled, of the block and of a step before it
	marks   blockMarks
}

// blockMarks has a bit for each index and each heap of a block, plane after plane.
type blockMarks [maxPlanes * block]byte

// preparePlanes makes the planes current, and reports false if the values or the taps are too large for them.
func (e *engine[T]) preparePlanes() bool {
	if e.bound > planesBound || e.lastTap() > planesLastTap {
		return false
	}
	if e.planes == nil || !e.planes.catchUp() {
		e.planes = newPlanes(e)
	}
	// Even with the same taps, the planes worth marking may change as the run grows.
	p := e.planes
	if p.builtTaps != len(e.taps) || len(e.values) >= 2*p.builtAt {
		p.build()
	}
	return true
}

// newPlanes returns planes that hold the latest values, and have no programs yet.
func newPlanes[T period.Entry](e *engine[T]) *planes[T] {
	const (
		leastHistory = 2048
		leastRoom    = 1 << 15
	)
	n := len(e.values)
	p := &planes[T]{engine: e, builtBound: e.bound}
	p.history = max(e.lastTap()*5/4, leastHistory) + MaxDigits // with a quarter to spare for new taps
	p.origin = n - p.history
	for _, value := range e.values[max(p.origin, 0):] {
		p.count = max(p.count, e.space.index(uint32(value))/8+1)
	}
	// With as much room as history, sliding costs constant time a heap.
	room := max(p.history, leastRoom)
	p.stride = strideFor(p.history + room + 2*block)
	p.bytes = make([]byte, p.count*p.stride)
	p.listValues()
	p.filled = max(p.origin, 1)
	p.fill(n)
	return p
}

// listValues notes the values of the indexes, as far as they fit both the width and the bound.
func (p *planes[T]) listValues() {
	for index := range 8 * p.count {
		even, odd := p.space.value(index, 0), p.space.value(index, 1)
		larger := max(even, odd)
		if larger > p.ceiling || int(larger) >= p.bound {
			return
		}
		p.valueOf[0][index], p.valueOf[1][index] = T(even), T(odd)
		p.fitting = index + 1
	}
}

// catchUp adds the heaps that other methods have computed. It reports false if the
// planes are outgrown, or so far behind that new ones cost less.
func (p *planes[T]) catchUp() bool {
	n := len(p.values)
	outgrown := p.builtBound < p.bound || p.history < p.lastTap()+MaxDigits
	if outgrown || p.filled < n-p.history {
		return false
	}
	return p.fill(n)
}

// fill brings the planes to heap n, and reports false if a value needs a new plane.
func (p *planes[T]) fill(n int) bool {
	for ; p.filled < n; p.filled++ {
		p.makeRoom()
		value := p.at(p.filled)
		if !p.space.isCommon(value, p.filled) {
			continue
		}
		index := p.space.index(value)
		plane := index / 8
		if plane >= p.count {
			return false
		}
		p.bytes[plane*p.stride+p.filled-p.origin] = 1 << (index % 8)
	}
	return true
}

// room returns how many more heaps the planes take before they must slide. It leaves
// out two blocks, so that a block begun with any room is sure to fit.
func (p *planes[T]) room() int { return p.stride - 2*block - (p.filled - p.origin) }

// makeRoom slides the planes back when they are full.
func (p *planes[T]) makeRoom() {
	if p.room() > 0 {
		return
	}
	dropped := p.filled - p.history - p.origin
	slideRows(p.bytes, p.stride, dropped)
	p.origin += dropped
}

// rewindPlanes forgets the candidates that did not become values. If the planes have
// slid past the history of the next heap, it drops them.
func (e *engine[T]) rewindPlanes() {
	p := e.planes
	n := len(e.values)
	if n-p.history < p.origin {
		e.planes = nil
		return
	}
	for plane := range slices.Chunk(p.bytes, p.stride) {
		clear(plane[n-p.origin : p.filled-p.origin])
	}
	p.filled = n
}
