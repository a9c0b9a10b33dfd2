package text

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

const (
	// spaces fills a margin.
	spaces = "                                                                "
	// numbersAtOnce is how many convertAVX2 takes in each turn.
	numbersAtOnce = 4
)

// scan converts buf[from:to] as scanPortable does. The buffer needs a margin on
// both sides, and numbers and ends need a margin beyond the most numbers possible.
//
// One kernel finds where the numbers end. Another converts them, provided that all
// have fewer than 16 digits.
func scan(buf []byte, from, to int, numbers []uint64, ends []uint32) (count int, plain bool) {
	if !hasVectors {
		return scanPortable(buf[from:to], numbers)
	}
	// The kernels read whole blocks, and look back from the end of each number, so
	// the text stands between spaces while they run.
	var after [margin]byte
	before := buf[from-1]
	copy(after[:], buf[to:])
	copy(buf[to:], spaces)
	buf[from-1] = ' '

	count, plain = findEndsAVX2(&buf[from], to-from, &ends[0])
	short := true
	if plain && count > 0 {
		clear(ends[count : count+numbersAtOnce]) // empty numbers fill the last turn
		short = convertAVX2(&buf[from], &ends[0], count, &numbers[0])
	}

	buf[from-1] = before
	copy(buf[to:], after[:])
	if !short {
		return scanPortable(buf[from:to], numbers)
	}
	return count, plain
}
