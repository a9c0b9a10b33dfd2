package kernel

// Heaps holds the values of heaps 0, 1, … as Dense reads them, in six bytes a heap
// and up to half as much again for growth. The zero value is empty.
type Heaps struct {
	values []uint16
	// Each value's bucket, and stride bytes later its tag. The two commute with XOR, and
	// tell apart all values below 4096. Heap n is at n in rising, and at mirror(n) in
	// falling, so a run of splits reads both forwards.
	rising, falling []byte
	stride          int
}

func (h *Heaps) mirror(n int) int { return h.stride - 1 - n }

// Len returns the number of heaps.
func (h *Heaps) Len() int { return len(h.values) }

// Append adds the next heap, in amortised constant time.
func (h *Heaps) Append(value uint16) {
	if len(h.values) == h.stride {
		h.grow()
	}
	bucket := byte(value^value>>4^value>>8) & 15 // the XOR of the three low nibbles
	tag := byte(value >> 4)                      // the upper two of them
	n := len(h.values)
	mirror := h.mirror(n)
	h.rising[n], h.rising[h.stride+n] = bucket, tag
	h.falling[mirror], h.falling[h.stride+mirror] = bucket, tag
	h.values = append(h.values, value)
}

// grow makes room for half as many heaps again. Every mirror moves, so all are added afresh.
func (h *Heaps) grow() {
	const page, cacheLine = 4096, 64
	old := h.values
	pages := len(old)*3/2/page + 1
	// An odd number of cache lines keeps buckets and tags from sharing cache sets.
	stride := pages*page + 17*cacheLine
	*h = Heaps{
		values:  make([]uint16, 0, stride),
		rising:  make([]byte, 2*stride),
		falling: make([]byte, 2*stride),
		stride:  stride,
	}
	for _, value := range old {
		h.Append(value)
	}
}
