package kernel

// Program is a list of groups: a count, a place in dst, a map, and so many offsets.
type Program []int32

// The fields at the head of a group.
const (
	countField = iota
	dstField
	mapField
	groupHead
)

// narrowUnroll is how many offsets the Narrow assembly takes in each turn.
const narrowUnroll = 4

// Add appends a group, unless it is empty. A Narrow gather needs it padded, which
// repeats an offset and so leaves the OR as it is.
func (p Program) Add(dst, byteMap int, offsets []int32, padded bool) Program {
	if len(offsets) == 0 {
		return p
	}
	count := len(p) + countField
	p = append(p, int32(len(offsets)), int32(dst), int32(byteMap))
	p = append(p, offsets...)
	for padded && p[count]%narrowUnroll != 0 {
		p = append(p, offsets[0])
		p[count]++
	}
	return p
}

// A map moves the bits of a byte. Its number is that of its family, plus an amount from 0 to 7.
const (
	xorMaps = familySize * iota
	shiftMaps
	carryMaps // the bits that a shift loses, as the next byte would get them
	allMaps

	familySize = 8
)

// XorMap moves bit i of a byte to bit i XOR x, for x from 0 to 7.
func XorMap(x int) int { return xorMaps + x }

// ShiftMap moves bit i of a byte to bit i+s, for s from 0 to 7.
func ShiftMap(s int) int { return shiftMaps + s }

// byteMaps holds each map as what it makes of the low four bits and of the high four.
// A map moves each bit on its own, so the OR of two byte shuffles applies it to a vector.
var byteMaps [allMaps][32]byte

func fillByteMaps() {
	for amount := range familySize {
		for entry := range 32 {
			nibble, half := entry%16, entry/16
			b := nibble << (4 * half)
			for i := range 8 {
				bit := b >> i & 1
				byteMaps[xorMaps+amount][entry] |= byte(bit << (i ^ amount))
			}
			shifted := b << amount
			byteMaps[shiftMaps+amount][entry] = byte(shifted)
			byteMaps[carryMaps+amount][entry] = byte(shifted >> 8)
		}
	}
}
