// Package kernel holds the inner loops of the nim-value engine, each in portable
// Go and in vector assembly, and picks among them at run time.
package kernel

import (
	"encoding/binary"
	"math/bits"
	"os"
	"strings"
	"sync"

	"example.com/takeaway/internal/base/fault"
)

// Variable is the environment variable that forces a kernel.
const Variable = "TAKEAWAY_KERNEL"

const (
	// Block is the width of a wide gather in bytes, and the distance between planes of marks.
	Block = 256
	// Step is the width of a narrow gather, and the heaps that one Settle decides.
	Step = 32
	// IndexScale is the factor by which Settle's indexes are stored.
	IndexScale = 32
)

// A Gather runs a Program. For each group it ORs together the windows of src at
// the group's offsets from at, passes each byte through the group's map, and ORs
// the result into dst.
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

// Program is a list of groups: a count, a place in dst, a map, and so many offsets.
type Program []int32

// XorMap moves bit i of a byte to bit i XOR x.
func XorMap(x int) int { return x }

// ShiftMap moves bit i of a byte to bit i+s.
func ShiftMap(s int) int { return 8 + s }

// Add appends a group, unless it is empty. A Narrow gather needs it padded.
func (p Program) Add(dst, byteMap int, offsets []int32, padded bool) Program {
	if len(offsets) == 0 {
		return p
	}
	head := len(p)
	p = append(append(p, int32(len(offsets)), int32(dst), int32(byteMap)), offsets...)
	for ; padded && p[head]%4 != 0; p[head]++ {
		p = append(p, offsets[0])
	}
	return p
}

// byteMaps holds each map as what it makes of the low four bits and of the high four.
var byteMaps [24][32]byte

func fillByteMaps() {
	for k := range 8 {
		for entry := range 32 {
			b := entry % 16 << (entry / 16 * 4)
			for i := range 8 {
				byteMaps[k][entry] |= byte(b >> i & 1 << (i ^ k))
			}
			byteMaps[8+k][entry], byteMaps[16+k][entry] = byte(b<<k), byte(b<<k>>8)
		}
	}
}

// Available returns the kernels that this processor can run, the portable one first.
var Available = sync.OnceValue(func() []*Kernel {
	fillByteMaps()
	portable := &Kernel{Name: "portable", Narrow: gather(Step, 1), Wide: gather(Block, 1), Shifted: gather(Block, 2), Settle: settle, Match: match}
	return append([]*Kernel{portable}, vectorKernels()...)
})

var fastest = sync.OnceValue(func() *Kernel { return pick(Available()) })

// Choose returns the kernel that the environment forces, or else the fastest.
func Choose() (*Kernel, error) {
	forced := os.Getenv(Variable)
	if forced == "" {
		return fastest(), nil
	}
	var names []string
	for _, k := range Available() {
		if names = append(names, k.Name); strings.EqualFold(k.Name, forced) {
			return k, nil
		}
	}
	return nil, fault.Invalid.Errorf("%s is %q, and this processor can run only: %s", Variable, forced, strings.Join(names, ", "))
}

func gather(width, outputs int) Gather {
	le := binary.LittleEndian
	return func(dst, src []byte, at int, program Program) {
		for len(program) > 0 {
			out, byteMap, offsets := dst[program[1]:], int(program[2]), program[3:3+program[0]]
			for part := 0; part < width; part += 32 {
				var a, b, c, d uint64
				for _, offset := range offsets {
					from := at + part + int(offset)
					window := (*[32]byte)(src[from : from+32])
					a, b, c, d = a|le.Uint64(window[:]), b|le.Uint64(window[8:]), c|le.Uint64(window[16:]), d|le.Uint64(window[24:])
				}
				for output := range outputs {
					for i, sum := range [...]uint64{a, b, c, d} {
						word := out[output*Block+part+8*i:]
						le.PutUint64(word, le.Uint64(word)|mapBytes(sum, byteMap+8*output))
					}
				}
			}
			program = program[3+len(offsets):]
		}
	}
}

// mapBytes applies a map to eight bytes at once.
func mapBytes(word uint64, byteMap int) uint64 {
	const ones = 0x0101010101010101
	k := uint(byteMap % 8)
	switch byteMap / 8 {
	case 1:
		return word << k & (ones * uint64(0xff<<k&0xff))
	case 2:
		return word >> (8 - k) & (ones * (1<<k - 1))
	}
	for level, mask := range [...]uint64{0x55 * ones, 0x33 * ones, 0x0f * ones} {
		if distance := uint(1) << level; k&distance != 0 {
			word = word&mask<<distance | word>>distance&mask
		}
	}
	return word
}

func settle(marks []byte, planes, from int, indexes []uint16, at int, near [][2]int32) int {
	for i := from; i < Step; i++ {
		var seen [64]byte
		for _, tap := range near {
			index := (uint(indexes[at+i+int(tap[0])]) ^ uint(tap[1])) / IndexScale
			seen[index/8%64] |= 1 << (index % 8)
		}
		plane := 0
		for plane < planes && marks[plane*Block+i]|seen[plane] == 0xff {
			plane++
		}
		if plane == planes {
			return i
		}
		indexes[at+i] = uint16(8*plane+bits.TrailingZeros8(^(marks[plane*Block+i]|seen[plane]))) * IndexScale
	}
	return Step
}

func match(a, b []byte, xor byte) (start int, places uint64) {
	const ones = 0x0101010101010101
	le := binary.LittleEndian
	for start = len(a); start > 0 && places == 0; {
		start -= 64
		for at := 0; at < 64; at += 8 {
			differ := le.Uint64(a[start+at:]) ^ le.Uint64(b[start+at:]) ^ uint64(xor)*ones
			// Adding 0x7f carries into the top bit of every byte but 0, and the product gathers those bits.
			equal := ^((differ&(0x7f*ones) + 0x7f*ones) | differ) >> 7 & ones
			places |= equal * 0x0102040810204080 >> 56 << at
		}
	}
	return start, places
}
