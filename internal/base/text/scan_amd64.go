package text

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// scan converts buf[from:to] as scanPortable does. The buffer needs a margin on
// both sides, and numbers and ends need a margin beyond the most numbers possible.
func scan(buf []byte, from, to int, numbers []uint64, ends []uint32) (count int, plain bool) {
	if !hasVectors {
		return scanPortable(buf[from:to], numbers)
	}
	// The kernels read whole blocks, and look back from the end of each number.
	var after [margin]byte
	before := buf[from-1]
	copy(after[:], buf[to:])
	copy(buf[to:], spaces)
	buf[from-1] = ' '
	count, plain = findEndsAVX2(&buf[from], to-from, &ends[0])
	short := true
	if plain && count > 0 {
		clear(ends[count : count+4])
		short = convertAVX2(&buf[from], &ends[0], count, &numbers[0])
	}
	buf[from-1] = before
	copy(buf[to:], after[:])
	if !short {
		return scanPortable(buf[from:to], numbers)
	}
	return count, plain
}

const spaces = "                                                                "
