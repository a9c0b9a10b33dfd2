package octal

import "example.com/takeaway/internal/engine/kernel"

// A scaled index is below 2 × maxIndexes × IndexScale = 2^14, so it fits 16 bits.

// noIndexes stand for heaps not yet settled. They lie beyond every plane, so they mark nothing.
var noIndexes = func() (indexes [block]uint16) {
	for i := range indexes {
		indexes[i] = maxIndexes * kernel.IndexScale
	}
	return indexes
}()

// settleBlock writes the candidates of the block at p.filled, whose far marks are
// in place. It reports false if it stopped at a heap whose candidate does not fit.
//
// A gather reads only heaps that are settled: Wide has the taps at least a block back,
// and Narrow, which runs before each step, those at least a step back.
func (p *planes[T]) settleBlock() bool {
	start := p.filled
	values := p.values[:start+block]
	for i, value := range values[start-kernel.Step : start] {
		p.indexes[i] = uint16(p.space.index(uint32(value))) * kernel.IndexScale
	}
	copy(p.indexes[kernel.Step:], noIndexes[:])
	p.kernel.Wide(p.marks[:], p.bytes, start-p.origin, p.wide)
	for step := 0; step < block; step += kernel.Step {
		marks := p.marks[step:]
		at := kernel.Step + step // the step's place in p.indexes
		p.kernel.Narrow(marks, p.bytes, p.filled-p.origin, p.narrow)
		for done := 0; done < kernel.Step; {
			end := p.kernel.Settle(marks, p.marked, done, p.indexes[:], at, p.near)
			settled := p.whileFitting(p.indexes[at+done : at+end])
			p.record(values, settled)
			done += len(settled)
			if done == kernel.Step {
				break
			}
			if !p.settleAlone(values, at+done) {
				return false
			}
			done++
		}
	}
	clear(p.marks[:p.marked*block])
	return true
}

// whileFitting cuts a run of scaled indexes at the first whose value may not be stored.
// Only a last plane that is marked but not wholly fitting can have given one.
func (p *planes[T]) whileFitting(indexes []uint16) []uint16 {
	if p.fitting >= 8*p.marked {
		return indexes
	}
	for i, scaled := range indexes {
		if int(scaled) >= p.fitting*kernel.IndexScale {
			return indexes[:i]
		}
	}
	return indexes
}

// settleAlone writes the candidate of the next heap, which has a place in p.indexes,
// without the planes. It reports false if that does not fit.
func (p *planes[T]) settleAlone(values []T, place int) bool {
	index := p.space.index(p.candidate(p.filled))
	if index >= p.fitting {
		return false
	}
	p.indexes[place] = uint16(index) * kernel.IndexScale
	p.record(values, p.indexes[place:place+1])
	return true
}

// record stores the next heaps' candidates in the values and the planes.
func (p *planes[T]) record(values []T, indexes []uint16) {
	// Locals, because each store of a byte would have the fields loaded again.
	n := p.filled
	stride := p.stride
	bytes := p.bytes[n-p.origin:]
	values = values[n:][:len(indexes)]
	for i, scaled := range indexes {
		index := uint8(scaled / kernel.IndexScale) // a byte needs no check against maxIndexes
		values[i] = p.valueOf[(n+i)&1][index]
		bytes[int(index/8)*stride+i] = 1 << (index % 8)
	}
	p.filled += len(indexes)
}
