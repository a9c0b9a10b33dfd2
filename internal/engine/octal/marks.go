package octal

import (
	"encoding/binary"

	"example.com/takeaway/internal/engine/period"
)

// cleared returns so many zeros, in the place of old if they fit.
func cleared(old []byte, size int) []byte { return append(old[:0], make([]byte, size)...) }

// orInto sets every bit that is set in from, whose length is a multiple of 32.
func orInto(marks, from []byte) {
	for le := binary.LittleEndian; len(from) >= 32; marks, from = marks[32:], from[32:] {
		a, b := (*[32]byte)(marks), (*[32]byte)(from)
		le.PutUint64(a[:], le.Uint64(a[:])|le.Uint64(b[:]))
		le.PutUint64(a[8:], le.Uint64(a[8:])|le.Uint64(b[8:]))
		le.PutUint64(a[16:], le.Uint64(a[16:])|le.Uint64(b[16:]))
		le.PutUint64(a[24:], le.Uint64(a[24:])|le.Uint64(b[24:]))
	}
}

// markSplits marks the splits of len(values) chips whose smaller heap is from first to last.
func markSplits[T period.Entry](marks []byte, values []T, first, last int) {
	if first > last {
		return
	}
	small, large := values[first:last+1], values[len(values)-last:len(values)-first+1]
	for ; len(small) >= 4; small, large = small[4:], large[:len(large)-4] {
		a, b := (*[4]T)(small), (*[4]T)(large[len(large)-4:])
		marks[a[0]^b[3]], marks[a[1]^b[2]], marks[a[2]^b[1]], marks[a[3]^b[0]] = 1, 1, 1, 1
	}
	for i, value := range small {
		marks[value^large[len(large)-1-i]] = 1
	}
}
