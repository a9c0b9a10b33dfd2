// Package period finds the period at the end of a sequence, in linear time.
//
// The last entries each equal the one p earlier just when a copy of them starts p
// places back. So the least period is the distance to the nearest earlier copy of
// the tail, which may overlap it.
package period

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Entry is a type that holds nim values.
type Entry interface{ uint8 | uint16 | uint32 }

const (
	wordBytes = 8
	chunk     = 64 // the bytes compared at once
	noCopy    = -1
)

// OfTail finds the least period under which the last so many entries each equal
// the one a period earlier, and the first index from which that period holds.
// Nothing is found unless 0 < tail < len(entries). It needs no memory.
func OfTail[T Entry](entries []T, tail int) (start, period int, found bool) {
	from := len(entries) - tail
	if tail <= 0 || from <= 0 {
		return 0, 0, false
	}
	start = nearestCopy(entries, tail)
	if start == noCopy {
		return 0, 0, false
	}
	period = from - start
	for start > 0 && entries[start-1] == entries[start-1+period] {
		start--
	}
	return start, period, true
}

// nearestCopy returns where the nearest earlier copy of the tail starts, or noCopy.
func nearestCopy[T Entry](entries []T, tail int) int {
	text, isBytes := any(entries).([]byte)
	if isBytes && tail >= wordBytes {
		if start, decided := copyByWords(text, tail); decided {
			return start
		}
	}
	return copyByHash(entries, tail)
}

// copyByHash is nearestCopy by the method of Rabin and Karp. A window's hash is the
// sum of entry i times factor^i, modulo 2^64, so sliding it back takes constant time.
// A match is compared in full, so a collision costs time and never a wrong answer.
func copyByHash[T Entry](entries []T, tail int) int {
	const factor = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	from := len(entries) - tail
	wanted := uint64(0)
	outFactor := uint64(1) // factor^tail, the weight of an entry as it leaves
	for _, entry := range slices.Backward(entries[from:]) {
		wanted = wanted*factor + uint64(entry)
		outFactor *= factor
	}
	hash := wanted
	for start := from - 1; start >= 0; start-- {
		in, out := uint64(entries[start]), uint64(entries[start+tail])
		hash = hash*factor + (in - out*outFactor)
		if hash == wanted && slices.Equal(entries[start:start+tail], entries[from:]) {
			return start
		}
	}
	return noCopy
}

// copyByWords is a faster copyByHash that tries each start whose first word is right.
// That is quadratic on nearly periodic stretches, so it gives up after linear work.
func copyByWords(text []byte, tail int) (start int, decided bool) {
	chunksLeft := len(text) / 4
	wanted := text[len(text)-tail:]
	first := binary.LittleEndian.Uint64(wanted)
	start = len(text) - tail
	for {
		start = wordBefore(text, start, first)
		if start == noCopy {
			return noCopy, true
		}
		same := sameChunks(wanted, text[start:])
		if same*chunk >= tail {
			return start, true
		}
		chunksLeft -= same + 1
		if chunksLeft < 0 {
			return 0, false
		}
	}
}

// wordBefore returns the last offset below end at which text has a word, or noCopy.
func wordBefore(text []byte, end int, word uint64) int {
	for at := end - 1; at >= 0; at-- {
		if binary.LittleEndian.Uint64(text[at:at+wordBytes]) == word {
			return at
		}
	}
	return noCopy
}

// sameChunks counts the chunks of wanted, the last perhaps short, with which text starts.
func sameChunks(wanted, text []byte) (same int) {
	for len(wanted) > 0 {
		size := min(chunk, len(wanted))
		if !bytes.Equal(wanted[:size], text[:size]) {
			break
		}
		wanted, text = wanted[size:], text[size:]
		same++
	}
	return same
}

// Least returns the first heap that has the same place as another, given a period from some start.
func Least[T int | int64](heap, start, period T) T {
	if heap < start {
		return heap
	}
	return start + (heap-start)%period
}
