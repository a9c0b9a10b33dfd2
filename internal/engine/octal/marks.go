package octal

import (
	"encoding/binary"

	"example.com/takeaway/internal/engine/period"
)

// The loops here are unrolled over arrays, which need one check of bounds for each turn.

// cleared returns so many zeros, in the place of old if they fit.
func cleared(old []byte, size int) []byte { return append(old[:0], make([]byte, size)...) }

// orInto sets every bit that is set in from, whose length is a multiple of 32.
func orInto(marks, from []byte) {
	le := binary.LittleEndian
	for len(from) >= 32 {
		a, b := (*[32]byte)(marks), (*[32]byte)(from)
		le.PutUint64(a[:], le.Uint64(a[:])|le.Uint64(b[:]))
		le.PutUint64(a[8:], le.Uint64(a[8:])|le.Uint64(b[8:]))
		le.PutUint64(a[16:], le.Uint64(a[16:])|le.Uint64(b[16:]))
		le.PutUint64(a[24:], le.Uint64(a[24:])|le.Uint64(b[24:]))
		marks, from = marks[32:], from[32:]
	}
}

// markSplits marks the splits of len(values) chips whose smaller heap is from first to last.
func markSplits[T period.Entry](marks []byte, values []T, first, last int) {
	if first > last {
		return
	}
	// The first of small goes with the last of large.
	chips := len(values)
	small := values[first : last+1]
	large := values[chips-last : chips-first+1]
	for len(small) >= 4 {
		a, b := (*[4]T)(small), (*[4]T)(large[len(large)-4:])
		// In one assignment, all the loads come before the stores.
		marks[a[0]^b[3]], marks[a[1]^b[2]], marks[a[2]^b[1]], marks[a[3]^b[0]] = 1, 1, 1, 1
		small, large = small[4:], large[:len(large)-4]
	}
	for i, value := range small {
		marks[value^large[len(large)-1-i]] = 1
	}
}
