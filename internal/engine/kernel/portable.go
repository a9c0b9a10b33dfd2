package kernel

import (
	"encoding/binary"
	"math/bits"
)

// The portable loops use a word as a vector of eight bytes.

// everyByte times a byte is a word with that byte in all eight places.
const everyByte = 0x0101010101010101

func portableKernel() *Kernel {
	return &Kernel{
		Name:    "portable",
		Narrow:  gather(Step, 1),
		Wide:    gather(Block, 1),
		Shifted: gather(Block, 2),
		Settle:  settle,
		Match:   match,
	}
}

// gather returns a Gather for windows of a width. A second output goes through the
// map of the next family, and lands a Block further on.
func gather(width, outputs int) Gather {
	const partBytes = 32 // four words, which stay in registers while the offsets go by
	le := binary.LittleEndian
	return func(dst, src []byte, at int, program Program) {
		for len(program) > 0 {
			out := dst[program[dstField]:]
			byteMap := int(program[mapField])
			offsets := program[groupHead : groupHead+program[countField]]
			for part := 0; part < width; part += partBytes {
				var a, b, c, d uint64
				for _, offset := range offsets {
					from := at + part + int(offset)
					window := (*[partBytes]byte)(src[from : from+partBytes])
					a |= le.Uint64(window[:])
					b |= le.Uint64(window[8:])
					c |= le.Uint64(window[16:])
					d |= le.Uint64(window[24:])
				}
				for output := range outputs {
					for i, sum := range [...]uint64{a, b, c, d} {
						word := out[output*Block+part+8*i:]
						le.PutUint64(word, le.Uint64(word)|mapBytes(sum, byteMap+familySize*output))
					}
				}
			}
			program = program[groupHead+len(offsets):]
		}
	}
}

// mapBytes applies a map to eight bytes at once.
func mapBytes(word uint64, byteMap int) uint64 {
	amount := uint(byteMap % familySize)
	switch byteMap / familySize {
	case shiftMaps / familySize:
		highBits := uint64(0xff << amount & 0xff)
		return word << amount & (everyByte * highBits)
	case carryMaps / familySize:
		lowBits := uint64(1<<amount - 1)
		return word >> (8 - amount) & (everyByte * lowBits)
	}
	// The three bits of the amount swap neighbouring bits, pairs and nibbles.
	for level, lower := range [...]uint64{0x55 * everyByte, 0x33 * everyByte, 0x0f * everyByte} {
		distance := uint(1) << level
		if amount&distance != 0 {
			word = (word&lower)<<distance | (word>>distance)&lower
		}
	}
	return word
}

// settle goes heap by heap, because a near tap reads the index of a heap just before.
func settle(marks []byte, planes, from int, indexes []uint16, at int, near [][2]int32) int {
	const seenPlanes = 64 // twice the most planes, since an unsettled heap's index lies beyond them
	for i := from; i < Step; i++ {
		var seen [seenPlanes]byte
		for _, tap := range near {
			earlier := indexes[at+i+int(tap[0])]
			index := (uint(earlier) ^ uint(tap[1])) / IndexScale
			seen[index/8%seenPlanes] |= 1 << (index % 8)
		}
		plane := 0
		for plane < planes && marks[plane*Block+i]|seen[plane] == 0xff {
			plane++
		}
		if plane == planes {
			return i
		}
		missing := ^(marks[plane*Block+i] | seen[plane])
		index := 8*plane + bits.TrailingZeros8(missing)
		indexes[at+i] = uint16(index) * IndexScale // below 256 × 32
	}
	return Step
}

func match(a, b []byte, xor byte) (start int, places uint64) {
	const (
		lowSeven = 0x7f * everyByte
		// A product with this has the low bit of byte i at bit 56+i, and no two of its terms collide.
		collect = 0x0102040810204080
	)
	le := binary.LittleEndian
	start = len(a)
	for start > 0 && places == 0 {
		start -= matchRun
		for at := 0; at < matchRun; at += 8 {
			differ := le.Uint64(a[start+at:]) ^ le.Uint64(b[start+at:]) ^ uint64(xor)*everyByte
			// The sum carries into a byte's top bit if any of its other seven is set.
			nonzero := (differ&lowSeven + lowSeven) | differ
			equal := ^nonzero >> 7 & everyByte
			places |= equal * collect >> 56 << at
		}
	}
	return start, places
}
