package packed

// The tight loops. A cell is below 2^31, so cell − known has its top bit set just if it is not known.

const notKnown = 1 << 31

// gather fills in the cells that a box has, from columns of the given length, and reports whether all are known.
func (t *table) gather(cells []uint32, columns []int64, arity int, length int64) (allKnown bool) {
	if arity > 2 || len(t.boxes[arity].cells) == 0 {
		clear(cells)
		return false
	}
	b := &t.boxes[arity]
	box, xs := b.cells, columns[:len(cells)]
	var flags uint32
	if arity == 1 {
		for i, x := range xs {
			var cell uint32
			if uint64(x) < uint64(len(box)) {
				cell = box[x]
			}
			cells[i], flags = cell, flags|(cell-known)
		}
		return flags < notKnown
	}
	ys, height, width := columns[length:][:len(cells)], b.sizes[0], b.sizes[1]
	for i, x := range xs {
		var cell uint32
		if y := ys[i]; x < height && y < width {
			cell = box[x*width+y]
		}
		cells[i], flags = cell, flags|(cell-known)
	}
	return flags < notKnown
}

// gather is that of a table, for the cells of a line from a place on.
func (l line) gather(cells []uint32, from int64) (allKnown bool) {
	var flags uint32
	box, at, stride := l.cells, l.first+from*l.stride, l.stride
	for i := range cells {
		cell := box[at]
		cells[i], flags = cell, flags|(cell-known)
		at += stride
	}
	return flags < notKnown
}

// markHeaps marks the cells of single heaps as reached. It reports false at one that is not known.
func markHeaps(reached []uint32, stamp uint32, box []uint32, heaps []int64) (allKnown bool) {
	for _, heap := range heaps {
		if uint64(heap) >= uint64(len(box)) {
			return false
		}
		reached[box[heap]] = stamp
	}
	return reached[unknown] != stamp && reached[open] != stamp
}

// markPairs marks the XOR of the entries at each place of two lines of one box. It reports
// false at a cell that is not known.
func markPairs(reached []uint32, stamp uint32, a, b line, count int64) (allKnown bool) {
	box, byEntry := a.cells, reached[known:]
	for x, y := a.first, b.first; count > 0; x, y, count = x+a.stride, y+b.stride, count-1 {
		left, right := box[x]-known, box[y]-known
		if left|right >= notKnown {
			return false
		}
		byEntry[left^right] = stamp
	}
	return true
}

// gatherOutside is gather for the states that the box does not have. It reports false if it cannot do them all at once.
func (t *table) gatherOutside(cells []uint32, columns []int64, arity int, length int64) bool {
	if arity == 2 && t.spine.arity == 2 {
		t.steps += int64(4 * len(cells))
		return t.spine.gather(cells, columns, length)
	}
	return t.isMostlyHashed(arity) && t.gatherHashed(cells, columns, arity, length)
}

func (t *table) isMostlyHashed(arity int) bool {
	return arity <= widest && t.used > len(t.boxes[arity].cells) && t.spine.arity != arity
}

// gatherHashed is gather for the slots. It reports false if a state does not fit a word.
//
// It first reads the slot of each state. Those reads do not wait for each other, as a look-up after a look-up does.
func (t *table) gatherHashed(cells []uint32, columns []int64, arity int, length int64) (done bool) {
	b, width, keys := &t.boxes[arity], bitsPerNumber[arity]&63, t.keys[:len(cells)]
	clear(keys)
	for column := range arity {
		var largest int64
		for i, n := range columns[int64(column)*length:][:len(keys)] {
			keys[i], largest = keys[i]<<width|uint64(n), max(largest, n)
		}
		if largest>>width != 0 {
			return false
		}
		b.needed[column] = max(b.needed[column], largest)
	}
	b.misses += int64(len(keys))
	t.steps += stepsPerHash * int64(len(keys))
	for i := range keys {
		keys[i] = keys[i]<<arityBits | uint64(arity)
		cells[i] = t.slots[t.home(keys[i])].cell
	}
	for i, key := range keys {
		cells[i] = t.slotOf(key).cell
	}
	return true
}
