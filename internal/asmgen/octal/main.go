// Command octal generates the vector kernels of internal/engine/kernel. The types
// and the portable twins there say what each one computes.
package main

import . "github.com/mmcloughlin/avo/build"

// These repeat the constants of package kernel, which is in another module.
const (
	block      = 256
	step       = 32
	indexShift = 5 // log₂ of IndexScale
	tile       = 128

	wordsPerTile = tile / 64 // at a bit for each split
)

func main() {
	ConstraintExpr("amd64")
	gather(avx2, "gatherNarrow", step, 1)
	for _, set := range []isa{avx2, avx512} {
		gather(set, "gatherWide", block, 1)
		gather(set, "gatherShifted", block, 2)
	}
	settle()
	settleWord()
	match()
	for _, ways := range []int{2, 3, 4, 7, 12} {
		hold(ways)
		sift(ways)
	}
	mark()
	markHits()
	Generate()
}
