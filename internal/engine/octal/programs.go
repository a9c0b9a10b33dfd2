package octal

import (
	"cmp"
	"math"
	"slices"

	"example.com/takeaway/internal/engine/kernel"
)

// tapDistances lists, for each index, how far back a move leaves its other heap when
// it leaves a tap with that index. That is the take plus the tap, whatever the heap.
type tapDistances [maxIndexes][]int32

// build writes the programs for the present taps. It costs taps × takes × planes.
func (p *planes[T]) build() {
	p.builtTaps = len(p.taps)
	p.builtAt = len(p.values)
	p.marked = p.planesWorthMarking()
	p.farFrom = block
	if p.sharesStageA() {
		p.farFrom = 2 * block // helpers work a block ahead, so what they share must lie two blocks back
	}
	var distances tapDistances
	p.listDistances(&distances)
	p.far = p.bySource(&distances, p.farFrom)
	p.wide = p.byTarget(&distances, block, p.farFrom)
	p.narrow = p.byTarget(&distances, kernel.Step, block)
	p.near = appendNear(p.near[:0], &distances)
}

// sharesStageA reports whether a block is enough work to hand out.
func (p *planes[T]) sharesStageA() bool {
	const windowsWorthSharing = 2000
	windows := len(p.taps) * len(p.splits) * p.count
	return p.threads > 1 && windows > windowsWorthSharing
}

// planesWorthMarking leaves out top planes that so few heaps reach that it costs
// less to do those heaps one by one.
func (p *planes[T]) planesWorthMarking() int {
	const heapsPerMiss = 150
	recent := p.recent()
	var reaching [maxPlanes]int
	for _, value := range recent {
		reaching[p.space.index(uint32(value))/8]++
	}
	marked := p.count
	for marked > 1 && reaching[marked-1]*heapsPerMiss < len(recent) {
		marked--
	}
	return marked
}

func (p *planes[T]) listDistances(distances *tapDistances) {
	for take := range p.code.Largest() + 1 {
		// Leaving one heap is a tap of value 0, unless the parity makes it rare.
		if p.code.Allows(take, OneHeap) && take&p.space.byParity == 0 {
			distances[0] = append(distances[0], int32(take))
		}
		if !p.code.Allows(take, TwoHeaps) {
			continue
		}
		for _, t := range p.taps {
			index := p.space.index(t.value)
			distances[index] = append(distances[index], int32(take+t.heap))
		}
	}
}

// appendWindows appends the offset of a window for each distance d with from ≤ d < to,
// in the plane that starts at the given byte.
func appendWindows(offsets, distances []int32, plane, from, to int) []int32 {
	for _, d := range distances {
		if int(d) >= from && int(d) < to {
			offsets = append(offsets, int32(plane)-d)
		}
	}
	return offsets
}

// bySource returns a program for each plane, which reads only that plane, for the
// taps from a distance on.
func (p *planes[T]) bySource(distances *tapDistances, from int) []kernel.Program {
	programs := make([]kernel.Program, p.count)
	var offsets []int32
	for source := range programs {
		for index := range distances {
			target := source ^ (index / 8)
			if target >= p.marked {
				continue
			}
			offsets = appendWindows(offsets[:0], distances[index], source*p.stride, from, math.MaxInt)
			programs[source] = programs[source].Add(target*block, kernel.XorMap(index%8), offsets, false)
		}
	}
	return programs
}

// byTarget returns one program for the taps at distances d with from ≤ d < to. Those are
// few, so the windows of all planes that share a target and a permutation make one group.
func (p *planes[T]) byTarget(distances *tapDistances, from, to int) (program kernel.Program) {
	if from == to {
		return nil
	}
	narrow := from < block
	var offsets []int32
	for target := range p.marked {
		for xor := range 8 {
			offsets = offsets[:0]
			for source := range p.count {
				index := 8*(source^target) + xor
				offsets = appendWindows(offsets, distances[index], source*p.stride, from, to)
			}
			program = program.Add(target*block, kernel.XorMap(xor), offsets, narrow)
		}
	}
	return program
}

// appendNear fills an empty list with the taps nearer than a step, as Settle wants them.
func appendNear(near [][2]int32, distances *tapDistances) [][2]int32 {
	const tapsAtOnce = 4
	for index := range distances {
		for _, d := range distances[index] {
			if d < kernel.Step {
				near = append(near, [2]int32{-d, int32(index * kernel.IndexScale)})
			}
		}
	}
	// The nearest come last, because they wait for the heap before.
	slices.SortFunc(near, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	for len(near) == 0 || len(near)%tapsAtOnce != 0 {
		// Padding: no heap is at distance 0 yet, and what stands there marks nothing.
		near = slices.Insert(near, 0, [2]int32{0, 0})
	}
	return near
}
