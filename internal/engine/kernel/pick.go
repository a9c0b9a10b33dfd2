package kernel

import (
	"slices"
	"time"
)

// pick takes the last kernel. Wider vectors are not faster on every processor,
// so AVX-512 must first win a short race against AVX2, with the same result.
func pick(kernels []*Kernel) *Kernel {
	last := kernels[len(kernels)-1]
	if len(kernels) < 3 {
		return last
	}
	rival := kernels[len(kernels)-2]
	src := make([]byte, 16<<10)
	var program Program
	for group := range 64 {
		var offsets []int32
		for i := range 16 {
			offsets = append(offsets, int32((group*16+i)*2473%(len(src)-Block)))
		}
		src[offsets[0]], program = byte(1<<(group%8)), program.Add(group*Block, XorMap(group%8), offsets, false)
	}
	results, best := [2][]byte{make([]byte, 65*Block), make([]byte, 65*Block)}, [2]time.Duration{time.Hour, time.Hour}
	for round := range 16 {
		began := time.Now()
		for range 8 {
			k := []*Kernel{rival, last}[round%2]
			k.Wide(results[round%2], src, 0, program)
			k.Shifted(results[round%2], src, 0, program)
		}
		best[round%2] = min(best[round%2], time.Since(began))
	}
	if best[1] < best[0]*9/10 && slices.Equal(results[0], results[1]) {
		return last
	}
	return rival
}
