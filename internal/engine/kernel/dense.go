package kernel

// Tile is the number of splits in a tile, and MostTiles the tiles that one Sift takes.
// A tile is named by the smaller heap of its first split.
const Tile, MostTiles = 128, 4096 / Tile

// Dense marks the values of whole tiles of splits. No bounds are checked: both heaps
// of each split must be in Heaps, and marks must have a 0 or 1 for every XOR of values.
type Dense struct {
	// Mark sets marks[v] to 1 for the value v of every split of so many chips.
	Mark func(marks []byte, heaps *Heaps, chips int, tiles []int32)
	// Sieves are in falling order of size.
	Sieves []Sieve
}

// Sieve is a faster Mark for when only a few values matter.
type Sieve struct {
	// Hold puts in the table the values that are not marked, in rows of 16 from a
	// given one, and returns where it stopped. The first row always fits. Both from and
	// len(marks) must be multiples of 16, and from the smaller.
	Hold func(marks []byte, from int, wanted *Wanted) int
	// Sift is Mark for 1 to MostTiles tiles, but may pass over the values that are not in the table.
	Sift func(marks []byte, heaps *Heaps, chips int, tiles []int32, wanted *Wanted, scratch *Scratch)
}

// Wanted is a hash table of tags, by way and bucket. One byte shuffle looks up one way for a whole vector.
type Wanted = [12][16]byte

// Scratch is one thread's working space for Sift.
type Scratch struct {
	hits   [MostTiles * Tile / 64]uint64
	values [MostTiles*Tile + 8]uint16
}

// Heaps holds the values of heaps 0, 1, … as Dense reads them.
type Heaps struct {
	values []uint16
	// Each value's bucket, and stride bytes later its tag. The two commute with XOR, and
	// tell apart all values below 4096. Heap n is at n in rising, and stride−1−n in falling.
	rising, falling []byte
	stride          int
}

// Len returns the number of heaps.
func (h *Heaps) Len() int { return len(h.values) }

// Append adds the next heap.
func (h *Heaps) Append(value uint16) {
	if len(h.values) == h.stride {
		old := h.values
		// An odd number of cache lines keeps buckets and tags from sharing cache sets.
		stride := len(old)*3/2/4096*4096 + 4096 + 17*64
		*h = Heaps{make([]uint16, 0, stride), make([]byte, 2*stride), make([]byte, 2*stride), stride}
		for _, earlier := range old {
			h.Append(earlier)
		}
	}
	n, mirror := len(h.values), h.stride-1-len(h.values)
	bucket, tag := byte(value^value>>4^value>>8)&15, byte(value>>4)
	h.rising[n], h.rising[h.stride+n], h.falling[mirror], h.falling[h.stride+mirror] = bucket, tag, bucket, tag
	h.values = append(h.values, value)
}
