package text

import (
	"bytes"

	"example.com/takeaway/internal/base/fault"
)

// Few words are ever asked for their line, so the fast path keeps no count. Line
// ends are counted in bulk as bytes leave the buffer, and the rest on demand.

// These stand in wordAt for an offset that is not at hand.
const (
	inChunk = -1 // the last word is a number of the plain chunk
	gone    = -2 // it has left the buffer
)

// Line returns the line, from 1, of the last number or word that was read. It
// costs up to one pass over the buffer.
func (r *Reader) Line() int {
	if r.wordAt == gone {
		return r.lastLine
	}
	r.placeWord()
	lineFeeds, returns := r.countLines(r.wordAt)
	return 1 + lineFeeds + returns
}

// Errorf returns an error of bad input at the line of the last number or word.
func (r *Reader) Errorf(format string, args ...any) error {
	return fault.AtLine(r.Line(), fault.Invalid.Errorf(format, args...))
}

// countLines counts line ends before an offset. Carriage returns count only in
// a stream with no line feed so far.
func (r *Reader) countLines(offset int) (lineFeeds, returns int) {
	passed := r.buf[margin:offset]
	lineFeeds = r.lineFeeds + bytes.Count(passed, []byte{'\n'})
	if lineFeeds > 0 {
		return lineFeeds, 0
	}
	return 0, r.returns + bytes.Count(passed, []byte{'\r'})
}

// placeWord finds where the last word ended, if it was in the plain chunk. There,
// every byte below '0' is white space and every other is a digit.
func (r *Reader) placeWord() {
	if r.wordAt != inChunk {
		return
	}
	if r.taken < len(r.numbers) {
		r.wordAt = r.endOfTaken()
		return
	}
	// It is the chunk's last number, which is found sooner from the end.
	r.wordAt = r.pos
	for r.buf[r.wordAt-1] < '0' {
		r.wordAt--
	}
}

// endOfTaken returns the offset just after the last number taken from the plain chunk.
func (r *Reader) endOfTaken() int {
	offset := r.chunk
	for range r.taken {
		for r.buf[offset] < '0' {
			offset++
		}
		for r.buf[offset] >= '0' {
			offset++
		}
	}
	return offset
}
