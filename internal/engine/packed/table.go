package packed

import (
	"encoding/binary"
	"math/bits"
)

// A cell holds what is known of a state: nothing, that it is being searched, or its entry plus known.
const (
	unknown = iota
	open
	known
)

// widest is the most numbers of a state that can lie in a box, or be packed into a word.
const widest = 4

const bytesPerCell = 4

// table has a cell for every state. Where the states of one arity fill enough of a box,
// that is an array, and others may lie on a spine. The rest are hashed:
// as one word if they fit, and otherwise as a string.
type table struct {
	boxes [widest + 1]box // by arity
	spine spine
	slots []slot
	used  int // of the slots
	long  map[string]uint32

	longBytes int64
	key       []byte        // scratch
	keys      [chunk]uint64 // scratch
	// steps is what the hashing has cost.
	steps int64
	// stepsPerMiss is added where a state is sought alone, as that is likely to miss the cache.
	stepsPerMiss int64
}

// box holds the states whose numbers are below its sizes, with the last number running fastest.
type box struct {
	sizes [widest]int64
	cells []uint32

	// misses counts the states that were sought outside it, and needed bounds them.
	misses int64
	needed [widest]int64
	// nextCheck is the count of misses at which growth is next considered.
	nextCheck int64
}

// index returns −1 for a state outside the box.
func (b *box) index(state []int64) int64 {
	var index int64
	for i, n := range state {
		if n >= b.sizes[i] {
			return -1
		}
		index = index*b.sizes[i] + n
	}
	return index
}

func (b *box) noteMiss(state []int64, count int64) {
	b.misses += count
	for i, n := range state {
		b.needed[i] = max(b.needed[i], n)
	}
}

type slot struct {
	key  uint64 // 0 if it is free
	cell uint32
}

const (
	bytesPerSlot      = 16
	bytesPerLongState = 64
	stepsPerHash      = 32
	cachedSlots       = 1 << 20
	arityBits         = 4
)

// pack returns 0 if a state does not fit a word.
func pack(state []int64) uint64 {
	if len(state) == 0 || len(state) > widest {
		return 0
	}
	width := bitsPerNumber[len(state)]
	var key, all uint64
	for _, n := range state {
		key, all = key<<width|uint64(n), all|uint64(n)
	}
	if all>>width != 0 {
		return 0
	}
	return key<<arityBits | uint64(len(state))
}

var bitsPerNumber = [widest + 1]uint8{0, 60, 30, 20, 15}

func unpack(key uint64, space *[widest]int64) []int64 {
	state := space[:key&(1<<arityBits-1)]
	width := bitsPerNumber[len(state)]
	key >>= arityBits
	for i := len(state) - 1; i >= 0; i-- {
		state[i], key = int64(key&(1<<width-1)), key>>width
	}
	return state
}

// home returns the first slot in which a key is sought.
func (t *table) home(key uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	return key * golden >> bits.LeadingZeros64(uint64(len(t.slots)-1))
}

// slotOf returns the slot that has a key, or the free one in which it belongs. Some slot is free.
func (t *table) slotOf(key uint64) *slot {
	mask := uint64(len(t.slots) - 1)
	for at := t.home(key); ; at = (at + 1) & mask {
		if s := &t.slots[at]; s.key == key || s.key == 0 {
			return s
		}
	}
}

func (t *table) longKey(state []int64) []byte {
	t.key = t.key[:0]
	for _, n := range state {
		t.key = binary.AppendUvarint(t.key, uint64(n))
	}
	t.steps += stepsPerHash + int64(len(state))
	return t.key
}

func (t *table) get(state []int64) uint32 {
	if len(state) > 0 && len(state) <= widest {
		b := &t.boxes[len(state)]
		if index := b.index(state); index >= 0 {
			return b.cells[index]
		}
		b.noteMiss(state, 1)
	}
	if cell, found := t.spine.get(state); found {
		t.steps += stepsPerHash / 4
		return cell
	}
	t.steps += stepsPerHash
	key := pack(state)
	switch {
	case key == 0:
		return t.long[string(t.longKey(state))]
	case t.used == 0:
		return unknown
	case len(t.slots) > cachedSlots:
		t.steps += 4 * t.stepsPerMiss
	}
	return t.slotOf(key).cell
}

func (t *table) set(state []int64, cell uint32) {
	if len(state) > 0 && len(state) <= widest {
		b := &t.boxes[len(state)]
		if index := b.index(state); index >= 0 {
			b.cells[index] = cell
			return
		}
	}
	if t.spine.set(state, cell) {
		return
	}
	if key := pack(state); key != 0 {
		t.setPacked(key, cell)
		return
	}
	before := len(t.long)
	t.long[string(t.longKey(state))] = cell
	t.longBytes += int64((len(t.long) - before) * (bytesPerLongState + len(t.key)))
}

func (t *table) setPacked(key uint64, cell uint32) {
	if t.isCrowded() {
		t.rehash(max(2*len(t.slots), 64))
	}
	s := t.slotOf(key)
	if s.key == 0 {
		t.used++
	}
	*s = slot{key, cell}
}

func (t *table) isCrowded() bool { return 3*t.used >= 2*len(t.slots) }

// rehash puts each packed state where it now belongs.
func (t *table) rehash(slots int) {
	old := t.slots
	t.slots, t.used = make([]slot, slots), 0
	var space [widest]int64
	for _, s := range old {
		if s.cell != unknown {
			t.set(unpack(s.key, &space), s.cell)
		}
	}
}

// bytes returns the memory that the table takes, with what its next growth will take for a moment.
func (t *table) bytes() int64 {
	total := t.longBytes + bytesPerSlot*int64(len(t.slots)) + bytesPerCell*int64(len(t.spine.places))
	if t.isCrowded() {
		total += 2 * bytesPerSlot * int64(len(t.slots))
	}
	for i := range t.boxes {
		total += bytesPerCell * int64(len(t.boxes[i].cells))
	}
	return total
}

// grow enlarges a box to hold the states that it has missed, if that is worth it and fits so many more
// bytes. It is worth it when the misses, and the states that are settled, have cost about
// what the box will. So the waste is bounded either way.
func (t *table) grow(arity int, room int64, settled int) bool {
	// A line may be emptier than a box, since it has only one side to be wrong about.
	const alwaysAllowed, boxCellsPerMiss, lineCellsPerMiss = 1 << 12, 8, 64
	b := &t.boxes[arity]
	b.nextCheck = b.misses + b.misses/8 + 8
	allowed := func(cellsPerMiss int64) float64 {
		return float64(min(room/bytesPerCell, cellsPerMiss*(b.misses+int64(settled))+alwaysAllowed))
	}
	mostCells := allowed(boxCellsPerMiss)
	if arity == 1 {
		mostCells = allowed(lineCellsPerMiss)
	}
	// To double a side that grows again keeps the copying in proportion.
	for _, slack := range []float64{2, 1.25, 1} {
		var sizes [widest]int64
		volume := 1.0
		for i := range arity {
			sizes[i] = b.sizes[i]
			if b.needed[i] >= sizes[i] {
				sizes[i] = max(min(b.needed[i], 1<<62)+1, int64(slack*float64(sizes[i])))
			}
			volume *= float64(sizes[i])
		}
		isSmallStep := slack == 1 && volume < 1.05*float64(len(b.cells))
		if volume <= mostCells && !isSmallStep {
			t.resize(arity, sizes, int(volume))
			return true
		}
	}
	t.growSpine(arity, allowed(lineCellsPerMiss))
	return false
}

func (t *table) resize(arity int, sizes [widest]int64, volume int) {
	old := t.boxes[arity]
	b := &t.boxes[arity]
	*b = box{sizes: sizes, cells: make([]uint32, volume)}
	rowLength := int(old.sizes[arity-1])
	state := make([]int64, arity)
	for rest := old.cells; len(rest) > 0; rest = rest[rowLength:] {
		copy(b.cells[b.index(state):], rest[:rowLength])
		for i := arity - 2; i >= 0; i-- {
			state[i] = (state[i] + 1) % old.sizes[i]
			if state[i] != 0 {
				break
			}
		}
	}
	t.rehash(0)
	if t.spine.arity == arity {
		t.dissolve()
	}
	for key, cell := range t.long {
		state = state[:0]
		for rest := []byte(key); len(rest) > 0; {
			n, length := binary.Uvarint(rest)
			state, rest = append(state, int64(n)), rest[length:]
		}
		if len(state) == arity && b.index(state) >= 0 {
			b.cells[b.index(state)] = cell
			delete(t.long, key)
		}
	}
}
