package kernel

const (
	// Tile is the number of splits in a tile. A tile is named by the smaller heap of its first split.
	Tile = 128
	// MostTiles is the tiles that one Sift takes.
	MostTiles = mostSifted / Tile

	// mostSifted splits have 64 words of hits, so that one word can say which are not 0.
	mostSifted = 64 * 64
)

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
	hits   hitBits
	values [mostSifted + 8]uint16 // of the hits, which are marked eight at a time
}

// hitBits has a bit for each split of one Sift.
type hitBits = [mostSifted / 64]uint64
