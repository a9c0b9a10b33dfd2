// Package kernel holds the inner loops of the nim-value engine, each in portable
// Go and in vector assembly, and picks among them at run time.
//
// The portable loops say what each one computes. The assembly, which internal/asmgen
// generates, checks no bounds, so callers must keep to the ranges stated here.
package kernel

const (
	// Block is the width of a wide gather in bytes, and the distance between planes of marks.
	Block = 256
	// Step is the width of a narrow gather, and the heaps that one Settle decides.
	Step = 32
	// IndexScale is the factor by which Settle's indexes are stored. The assembly
	// then has the offset of a row of 32 bytes with no multiplication.
	IndexScale = 32

	// matchRun is the places that Match reports at once, a bit for each.
	matchRun = 64
)

// A Gather runs a Program. For each group it ORs together the windows of src at
// the group's offsets from at, passes each byte through the group's map, and ORs
// the result into dst. Every window must lie within src, and every result within dst.
// It costs a load of a window for each offset, and one map for each group.
type Gather func(dst, src []byte, at int, program Program)

// Kernel is one implementation of the inner loops. All give the same results.
type Kernel struct {
	Name string
	// Narrow and Wide have windows of Step and Block bytes.
	Narrow, Wide Gather
	// Shifted is Wide for a ShiftMap. It puts the bits shifted out of each byte a Block further on.
	Shifted Gather
	// Settle decides heaps from..Step−1, whose indexes follow indexes[at]. Each gets
	// the least index that is neither marked in the planes nor an earlier heap's
	// index XOR a near tap's. A near tap is its negative distance and its scaled
	// index, and they come in fours. Settle returns Step, or the first heap whose
	// index lies beyond the planes.
	Settle func(marks []byte, planes, from int, indexes []uint16, at int, near [][2]int32) int
	// Match finds the last run of 64 places in which some bytes of a and b differ by xor.
	// It returns the run's start and a bit for each such place, or 0 and 0. The length of a
	// is a positive multiple of 64.
	Match func(a, b []byte, xor byte) (start int, places uint64)
	// Dense is nil where marking each split in plain Go is as fast.
	Dense *Dense
}
