// Package period finds the period at the end of a sequence, in linear time.
package period

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Entry is a type that holds nim values.
type Entry interface{ uint8 | uint16 | uint32 }

// OfTail finds the least period under which the last so many entries each equal
// the one a period earlier, and the first index from which that period holds.
func OfTail[T Entry](entries []T, tail int) (start, period int, found bool) {
	from := len(entries) - tail
	if tail <= 0 || from <= 0 {
		return 0, 0, false
	}
	decided := false
	if text, ok := any(entries).([]byte); ok && tail >= 8 {
		start, decided = copyByWords(text, tail)
	}
	if !decided {
		start = copyByHash(entries, tail)
	}
	if start < 0 {
		return 0, 0, false
	}
	period = from - start
	for start > 0 && entries[start-1] == entries[start-1+period] {
		start--
	}
	return start, period, true
}

// copyByHash returns where the nearest earlier copy of the tail starts, or −1.
// A rolling hash needs no memory; a match is then compared in full.
func copyByHash[T Entry](entries []T, tail int) int {
	const factor = 0x9e3779b97f4a7c15
	from := len(entries) - tail
	wanted, outFactor := uint64(0), uint64(1)
	for _, entry := range slices.Backward(entries[from:]) {
		wanted, outFactor = wanted*factor+uint64(entry), outFactor*factor
	}
	hash := wanted
	for start := from - 1; start >= 0; start-- {
		hash = hash*factor + (uint64(entries[start]) - uint64(entries[start+tail])*outFactor)
		if hash == wanted && slices.Equal(entries[start:start+tail], entries[from:]) {
			return start
		}
	}
	return -1
}

// copyByWords is a faster copyByHash that tries each start whose first word is right.
// That is quadratic on nearly periodic stretches, so it gives up after linear work.
func copyByWords(text []byte, tail int) (start int, decided bool) {
	const chunk = 64
	wanted, chunksLeft := text[len(text)-tail:], len(text)/4
	first := binary.LittleEndian.Uint64(wanted)
	for start = len(text) - tail - 1; start >= 0; start-- {
		if binary.LittleEndian.Uint64(text[start:start+8]) != first {
			continue
		}
		same := 0
		for same < tail && bytes.Equal(wanted[same:min(same+chunk, tail)], text[start+same:start+min(same+chunk, tail)]) {
			same += chunk
		}
		if same >= tail {
			return start, true
		}
		if chunksLeft -= same/chunk + 1; chunksLeft < 0 {
			return 0, false
		}
	}
	return -1, true
}
