package octal

import (
	"math"
	"slices"

	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/engine/period"
)

const (
	block = kernel.Block
	// maxIndexes is how many common values the planes can hold.
	maxIndexes = 256
)

// planes is stage A for whole blocks of heaps.
//
// Plane p has a byte for each recent heap, with one bit set if the heap's index
// is 8p to 8p+7. A tap at distance d with index w marks, for a block of heaps,
// the window of plane p that lies d back, moved to plane p XOR w/8 with its bits
// permuted by w%8. Taps that share w are ORed first and permuted once.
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
	filled  int // the planes hold the heaps below this

	builtTaps, builtAt, builtBound int
	farFrom                        int              // the distance at which the far programs start
	far                            []kernel.Program // by source plane, which then stays in the first-level cache
	wide, narrow                   kernel.Program
	near                           [][2]int32

	valueOf [2][maxIndexes]T // by parity of the heap
	fitting int              // the indexes whose values may be stored
	indexes [kernel.Step + block]uint16
	marks   [maxIndexes / 8 * block]byte
}

// preparePlanes makes the planes current, and reports false if the values or the taps are too large for them.
func (e *engine[T]) preparePlanes() bool {
	const lastTap = 1 << 24 // so that offsets into the planes fit 32 bits
	if e.bound > 2*maxIndexes || e.lastTap() > lastTap {
		return false
	}
	n, p := len(e.values), e.planes
	if p == nil || p.builtBound < e.bound || p.history < e.lastTap()+MaxDigits || p.filled < n-p.history || !p.fill(n) {
		p = &planes[T]{engine: e, history: max(e.lastTap()*5/4, 2048) + MaxDigits, builtBound: e.bound}
		p.origin = n - p.history
		for _, value := range e.values[max(p.origin, 0):] {
			p.count = max(p.count, e.space.index(uint32(value))/8+1)
		}
		// An odd number of cache lines keeps the planes from sharing cache sets.
		p.stride = (p.history+max(p.history, 1<<15)+2*block)/128*128 + 192
		p.bytes, p.filled = make([]byte, p.count*p.stride), max(p.origin, 1)
		for index := range 8 * p.count {
			even, odd := e.space.value(index, 0), e.space.value(index, 1)
			if max(even, odd) <= e.ceiling && index == p.fitting && int(max(even, odd)) < e.bound {
				p.valueOf[0][index], p.valueOf[1][index], p.fitting = T(even), T(odd), index+1
			}
		}
		p.fill(n)
		e.planes = p
	}
	if p.builtTaps != len(e.taps) || n >= 2*p.builtAt {
		p.build(n)
	}
	return true
}

// fill brings the planes to heap n, and reports false if a value needs a new plane.
func (p *planes[T]) fill(n int) bool {
	for ; p.filled < n; p.filled++ {
		p.makeRoom()
		if value := p.at(p.filled); p.space.isCommon(value, p.filled) {
			index := p.space.index(value)
			if index/8 >= p.count {
				return false
			}
			p.bytes[index/8*p.stride+p.filled-p.origin] = 1 << (index % 8)
		}
	}
	return true
}

func (p *planes[T]) room() int { return p.stride - 2*block - (p.filled - p.origin) }

// makeRoom slides the planes back when they are full.
func (p *planes[T]) makeRoom() {
	if p.room() > 0 {
		return
	}
	shift := p.filled - p.history - p.origin
	for plane := range slices.Chunk(p.bytes, p.stride) {
		clear(plane[copy(plane, plane[shift:]):])
	}
	p.origin += shift
}

// rewind forgets the heaps from n on.
func (p *planes[T]) rewind(n int) {
	if n-p.history < p.origin {
		p.planes = nil
		return
	}
	for plane := range slices.Chunk(p.bytes, p.stride) {
		clear(plane[n-p.origin : p.filled-p.origin])
	}
	p.filled = n
}

// build writes the programs for the present taps.
func (p *planes[T]) build(n int) {
	p.builtTaps, p.builtAt, p.marked = len(p.taps), n, p.planesWorthMarking(n)
	var distances [maxIndexes][]int32
	add := func(distance int, value uint32) {
		distances[p.space.index(value)] = append(distances[p.space.index(value)], int32(distance))
	}
	for take := range p.code.Largest() + 1 {
		// Leaving one heap is a tap of value 0, unless the parity makes it rare.
		if p.code.Allows(take, OneHeap) && take&p.space.byParity == 0 {
			add(take, 0)
		}
		for i := 0; p.code.Allows(take, TwoHeaps) && i < len(p.taps); i++ {
			add(take+p.taps[i].heap, p.taps[i].value)
		}
	}
	// Helpers work a block ahead, so what they share must lie two blocks back.
	if p.farFrom = block; p.sharesStageA() {
		p.farFrom = 2 * block
	}
	var offsets []int32
	gather := func(source, index, from, to int) {
		for _, d := range distances[index] {
			if int(d) >= from && int(d) < to && source < p.count {
				offsets = append(offsets, int32(source*p.stride)-d)
			}
		}
	}
	p.far = make([]kernel.Program, p.count)
	for source := range p.far {
		for index := range distances {
			if target := source ^ index/8; target < p.marked {
				offsets = offsets[:0]
				gather(source, index, p.farFrom, math.MaxInt)
				p.far[source] = p.far[source].Add(target*block, kernel.XorMap(index%8), offsets, false)
			}
		}
	}
	byTarget := func(from, to int) (program kernel.Program) {
		for group := range 8 * p.marked {
			offsets = offsets[:0]
			for source := 0; source < p.count && from < to; source++ {
				gather(source, group^source*8, from, to)
			}
			program = program.Add(group/8*block, kernel.XorMap(group%8), offsets, from < block)
		}
		return program
	}
	p.wide, p.narrow = byTarget(block, p.farFrom), byTarget(kernel.Step, block)
	p.near = p.near[:0]
	for index := range distances {
		for _, d := range distances[index] {
			if d < kernel.Step {
				p.near = append(p.near, [2]int32{-d, int32(index * kernel.IndexScale)})
			}
		}
	}
	// The nearest come last, because they wait for the heap before.
	slices.SortFunc(p.near, func(a, b [2]int32) int { return int(a[0] - b[0]) })
	for len(p.near) == 0 || len(p.near)%4 != 0 {
		// Padding: no heap is at distance 0 yet, and what stands there marks nothing.
		p.near = slices.Insert(p.near, 0, [2]int32{0, 0})
	}
}

// sharesStageA reports whether a block is enough work to hand out.
func (p *planes[T]) sharesStageA() bool {
	return p.threads > 1 && len(p.taps)*len(p.splits)*p.count > 2000
}

// planesWorthMarking leaves out top planes that so few heaps reach that it costs
// less to do those heaps one by one.
func (p *planes[T]) planesWorthMarking(n int) int {
	const heapsPerMiss = 150
	recent, reaching := p.values[max(n-8192, 1):n], make([]int, maxIndexes/8)
	for _, value := range recent {
		reaching[p.space.index(uint32(value))/8]++
	}
	marked := p.count
	for marked > 1 && reaching[marked-1]*heapsPerMiss < len(recent) {
		marked--
	}
	return marked
}

// settleBlock writes the candidates of the block at p.filled, whose far marks are
// in place. It returns how many: fewer than a block if one needs a new plane.
func (p *planes[T]) settleBlock() int {
	start := p.filled
	values := p.values[:start+block]
	for i := range kernel.Step {
		p.indexes[i] = uint16(p.space.index(uint32(values[start-kernel.Step+i]))) * kernel.IndexScale
	}
	copy(p.indexes[kernel.Step:], noIndexes[:])
	p.kernel.Wide(p.marks[:], p.bytes, start-p.origin, p.wide)
	for step := 0; step < block; step += kernel.Step {
		at := kernel.Step + step
		p.kernel.Narrow(p.marks[step:], p.bytes, p.filled-p.origin, p.narrow)
		for i := 0; i < kernel.Step; {
			settled := p.kernel.Settle(p.marks[step:], p.marked, i, p.indexes[:], at, p.near)
			if p.fitting < 8*p.marked {
				// The last plane has indexes whose values are larger than any before.
				if k := slices.IndexFunc(p.indexes[at+i:at+settled], func(scaled uint16) bool { return int(scaled) >= p.fitting*kernel.IndexScale }); k >= 0 {
					settled = i + k
				}
			}
			p.record(values, p.indexes[at+i:at+settled])
			if i = settled; i < kernel.Step {
				index := p.space.index(p.candidate(p.filled))
				if index >= p.fitting {
					return p.filled - start
				}
				p.indexes[at+i] = uint16(index) * kernel.IndexScale
				p.record(values, p.indexes[at+i:at+i+1])
				i++
			}
		}
	}
	clear(p.marks[:p.marked*block])
	return block
}

// noIndexes stand for heaps not yet settled. They lie beyond every plane, so they mark nothing.
var noIndexes = func() (indexes [block]uint16) {
	for i := range indexes {
		indexes[i] = maxIndexes * kernel.IndexScale
	}
	return indexes
}()

// record stores the next heaps' candidates in the values and the planes.
func (p *planes[T]) record(values []T, indexes []uint16) {
	n, stride, bytes := p.filled, p.stride, p.bytes[p.filled-p.origin:]
	values = values[n:][:len(indexes)]
	for i, scaled := range indexes {
		index := uint8(scaled / kernel.IndexScale)
		values[i] = p.valueOf[(n+i)&1][index]
		bytes[int(index/8)*stride+i] = 1 << (index % 8)
	}
	p.filled += len(indexes)
}
