// Package text reads numbers, words, lines and small files as people save them.
//
// Bytes become text in one place, decode, and meaning says what each character
// stands for. A Reader holds one buffer and one word or line, however long its
// stream. Plain ASCII numbers take a fast path, a chunk at a time; all else takes a
// careful one, a character at a time.
package text

import (
	"errors"
	"io"

	"example.com/takeaway/internal/base/fault"
)

const (
	bufferSize = 64 << 10
	// margin is the slack on both sides of the buffer that the vector scanner may use.
	margin = 64
)

// Reader reads one stream. It never waits for more input while it holds a
// complete word, so it can serve a terminal or a pipe.
type Reader struct {
	// BeforeWait, if set, is called before each read of the source: the moment to
	// flush answers. An error from it ends the input.
	BeforeWait func() error

	source   io.Reader
	decoded  bool  // the encoding has been settled
	err      error // what ended the source, which is then never read again
	buf      []byte
	pos, end int // buf[pos:end] is unread

	// The fast path. The last plain chunk is buf[chunk:pos].
	chunk        int
	numbers      []uint64 // those of the chunk
	taken        int      // how many of them have been consumed
	ends         []uint32 // working space for scan
	carefulUntil int      // no chunk is tried before this offset

	// The careful path.
	word        []byte
	afterReturn bool // the last character that ReadLine read was a carriage return

	// What Line needs.
	lineFeeds, returns int // counted in the bytes that have left buf
	wordAt             int // where the last word ended, or inChunk, or gone
	lastLine           int // the line of a word that is gone
}

// NewReader returns a Reader of UTF-8 or UTF-16 text. It reads nothing yet.
func NewReader(source io.Reader) *Reader {
	return &Reader{
		source:   source,
		buf:      make([]byte, margin+bufferSize+margin),
		pos:      margin,
		end:      margin,
		chunk:    margin,
		wordAt:   gone,
		lastLine: 1,
	}
}

// fill reads more after the unread bytes, and reports whether it got any.
func (r *Reader) fill() bool {
	if r.err != nil {
		return false
	}
	r.slide()
	if r.BeforeWait != nil {
		r.err = r.BeforeWait()
		if r.err != nil {
			return false
		}
	}
	n, err := r.read(r.buf[r.end : margin+bufferSize])
	r.end += n
	if err != nil && !errors.Is(err, io.EOF) {
		err = fault.System.Errorf("cannot read the input: %w", err)
	}
	r.err = err
	return n > 0
}

// slide drops the bytes that have been read, once their lines are counted.
func (r *Reader) slide() {
	r.lastLine = r.Line()
	r.wordAt = gone
	r.lineFeeds, r.returns = r.countLines(r.pos)

	dropped := r.pos - margin
	copy(r.buf[margin:], r.buf[r.pos:r.end])
	r.pos -= dropped
	r.end -= dropped
	r.carefulUntil -= dropped
	r.startChunk()
}

// read waits for at least one byte of UTF-8.
func (r *Reader) read(into []byte) (int, error) {
	if !r.decoded {
		source, err := decode(r.source)
		if err != nil {
			return 0, err
		}
		r.source = source
		r.decoded = true
	}
	return io.ReadAtLeast(r.source, into, 1)
}
