package kernel

func denseAVX2() *Dense {
	return &Dense{
		Mark: func(marks []byte, h *Heaps, chips int, tiles []int32) {
			if len(tiles) > 0 {
				markAVX2(&marks[0], &h.values[0], chips, tiles)
			}
		},
		Sieves: []Sieve{
			{Hold: hold12AVX2, Sift: siftWith(sift12AVX2)},
			{Hold: hold7AVX2, Sift: siftWith(sift7AVX2)},
			{Hold: hold4AVX2, Sift: siftWith(sift4AVX2)},
			{Hold: hold3AVX2, Sift: siftWith(sift3AVX2)},
			{Hold: hold2AVX2, Sift: siftWith(sift2AVX2)},
		},
	}
}

// A hitFinder sets a bit of hits for each split whose bucket and tag are in the table,
// and returns a bit for each word of hits that is not 0. The split whose smaller heap
// is a has that at rising[a], and its larger heap at falling[mirror+a].
type hitFinder func(rising, falling *byte, mirror, stride int, tiles []int32, tags *Wanted, hits *hitBits) uint64

// siftWith returns a Sift that marks the hits by their whole values, so a false hit does no harm.
func siftWith(findHits hitFinder) func([]byte, *Heaps, int, []int32, *Wanted, *Scratch) {
	return func(marks []byte, h *Heaps, chips int, tiles []int32, wanted *Wanted, s *Scratch) {
		words := findHits(&h.rising[0], &h.falling[0], h.mirror(chips), h.stride, tiles, wanted, &s.hits)
		if words != 0 {
			markHitsAVX2(&marks[0], &h.values[0], chips, &tiles[0], &s.hits, words, &s.values[0])
		}
	}
}
