package kernel

func denseAVX2() *Dense {
	return &Dense{
		Mark: func(marks []byte, h *Heaps, chips int, tiles []int32) {
			if len(tiles) > 0 {
				markAVX2(&marks[0], &h.values[0], chips, tiles)
			}
		},
		Sieves: []Sieve{
			{hold12AVX2, siftWith(sift12AVX2)}, {hold7AVX2, siftWith(sift7AVX2)}, {hold4AVX2, siftWith(sift4AVX2)},
			{hold3AVX2, siftWith(sift3AVX2)}, {hold2AVX2, siftWith(sift2AVX2)},
		},
	}
}

func siftWith(sift func(rising, falling *byte, mirror, stride int, tiles []int32, tags *Wanted, hits *[64]uint64) uint64) func([]byte, *Heaps, int, []int32, *Wanted, *Scratch) {
	return func(marks []byte, h *Heaps, chips int, tiles []int32, wanted *Wanted, s *Scratch) {
		if words := sift(&h.rising[0], &h.falling[0], h.stride-1-chips, h.stride, tiles, wanted, &s.hits); words != 0 {
			markHitsAVX2(&marks[0], &h.values[0], chips, &tiles[0], &s.hits, words, &s.values[0])
		}
	}
}
