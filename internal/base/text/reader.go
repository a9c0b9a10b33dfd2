// Package text reads numbers, words and lines as people save them, in constant
// memory. Plain ASCII numbers take a fast path; all else takes a careful one.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
)

const (
	bufferSize = 64 << 10
	// chunkSize keeps a chunk and its numbers in the first-level cache.
	chunkSize = 8 << 10
	// margin is the slack on both sides of the buffer that the vector scanner may read.
	margin = 64
	// maxWord allows a heap and a limit of the greatest length, with underscores.
	maxWord = 3 * nat.MaxDigits
	maxLine = 256 << 20
)

// Reader reads one stream. It never waits for more input while it holds a
// complete word, so it can serve a terminal or a pipe.
type Reader struct {
	// BeforeWait, if set, is called before each read of the source: the moment to
	// flush answers. An error from it ends the input.
	BeforeWait func() error

	source   io.Reader
	decoded  bool // the encoding has been settled
	err      error
	buf      []byte
	pos, end int // buf[pos:end] is unread

	// The numbers of the last plain chunk, which is buf[chunk:pos].
	numbers      []uint64
	taken, chunk int
	ends         []uint32
	carefulUntil int

	lineFeeds, returns int // counted in the bytes that have left buf
	wordAt             int // where the last word ended, or inChunk, or gone
	lastLine           int // the line of a word that is gone
	word               []byte
}

// The last word may be a number of the plain chunk, or may have left the buffer.
const inChunk, gone = -1, -2

// NewReader returns a Reader of UTF-8 or UTF-16 text.
func NewReader(source io.Reader) *Reader {
	return &Reader{source: source, buf: make([]byte, margin+bufferSize+margin), pos: margin, end: margin, chunk: margin, wordAt: gone, lastLine: 1}
}

// fill reads more after the unread bytes, and reports whether it got any.
func (r *Reader) fill() bool {
	if r.err != nil {
		return false
	}
	r.lastLine = r.Line()
	r.lineFeeds, r.returns = r.countLines(r.pos)
	kept := copy(r.buf[margin:], r.buf[r.pos:r.end])
	r.carefulUntil -= r.pos - margin
	r.pos, r.end, r.chunk, r.wordAt = margin, margin+kept, margin, gone
	r.numbers, r.taken = r.numbers[:0], 0
	if r.BeforeWait != nil {
		if r.err = r.BeforeWait(); r.err != nil {
			return false
		}
	}
	if !r.decoded {
		r.source, r.decoded = decode(r.source), true
	}
	n, err := io.ReadAtLeast(r.source, r.buf[r.end:margin+bufferSize], 1)
	r.end += n
	if r.err = err; err != nil && !errors.Is(err, io.EOF) {
		r.err = fault.System.Errorf("cannot read the input: %w", err)
	}
	return n > 0
}

// countLines counts line ends before an offset. Carriage returns count only in
// a stream with no line feed so far.
func (r *Reader) countLines(offset int) (lineFeeds, returns int) {
	passed := r.buf[margin:offset]
	if lineFeeds = r.lineFeeds + bytes.Count(passed, []byte{'\n'}); lineFeeds == 0 {
		returns = r.returns + bytes.Count(passed, []byte{'\r'})
	}
	return lineFeeds, returns
}

// Line returns the line, from 1, of the last number or word that was read.
func (r *Reader) Line() int {
	if r.wordAt == gone {
		return r.lastLine
	}
	r.placeWord()
	lineFeeds, returns := r.countLines(r.wordAt)
	return 1 + lineFeeds + returns
}

// placeWord finds where the last word ended, if it was in the plain chunk.
func (r *Reader) placeWord() {
	switch {
	case r.wordAt != inChunk:
	case r.taken < len(r.numbers):
		r.wordAt = r.endOfTaken()
	default:
		for r.wordAt = r.pos; r.buf[r.wordAt-1] < '0'; {
			r.wordAt--
		}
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

// Errorf returns an error about the last number or word that was read.
func (r *Reader) Errorf(format string, args ...any) error {
	return fault.Invalid.Errorf("line %d: %s", r.Line(), fmt.Sprintf(format, args...))
}

// Plain returns the next numbers without consuming them, or none if the next
// word needs Number or Word. The slice is good until the Reader is next used.
func (r *Reader) Plain() []uint64 {
	for r.taken == len(r.numbers) {
		if r.pos == r.end && !r.fill() || r.pos < r.carefulUntil || !r.scanChunk() {
			return nil
		}
	}
	return r.numbers[r.taken:]
}

// Skip consumes the first n of the numbers that Plain returned.
func (r *Reader) Skip(n int) {
	if n > 0 {
		r.taken, r.wordAt = r.taken+n, inChunk
	}
}

// scanChunk converts the next whole words if they are all plain numbers.
func (r *Reader) scanChunk() bool {
	r.placeWord()
	limit := min(r.end, r.pos+chunkSize)
	end := limit
	for end > r.pos && r.buf[end-1] > ' ' {
		end--
	}
	if r.ends == nil {
		r.numbers, r.ends = make([]uint64, 0, chunkSize/2+margin), make([]uint32, chunkSize/2+margin)
	}
	count, plain := 0, end > r.pos
	if plain {
		count, plain = scan(r.buf, r.pos, end, r.numbers[:cap(r.numbers)], r.ends)
	}
	if r.taken, r.chunk = 0, r.pos; !plain {
		r.numbers, r.carefulUntil = r.numbers[:0], limit
		return false
	}
	r.numbers, r.pos = r.numbers[:count], end
	return true
}

// Number returns the next number. At the end of the input the error is io.EOF.
func (r *Reader) Number() (nat.Nat, error) {
	if plain := r.Plain(); len(plain) > 0 {
		r.Skip(1)
		return nat.New(plain[0]), nil
	}
	word, err := r.Word()
	if err != nil {
		return nat.Zero, err
	}
	return r.Parse(word)
}

// Parse converts the word that Word has just returned.
func (r *Reader) Parse(word []byte) (nat.Nat, error) {
	if n, ok := wordNumber(word); ok {
		return nat.New(n), nil
	}
	n, err := nat.Parse(string(word))
	if err != nil {
		return nat.Zero, fault.BadNumberIn(fmt.Sprintf("line %d", r.Line()), err)
	}
	return n, nil
}

// Word returns the next word with full-width characters made plain. It is good
// until the Reader is next used. At the end of the input the error is io.EOF.
func (r *Reader) Word() ([]byte, error) {
	if r.taken < len(r.numbers) {
		r.carefulUntil, r.pos = r.pos, r.endOfTaken()
		r.numbers = r.numbers[:r.taken]
	}
	r.placeWord()
	r.word = r.word[:0]
	for {
		c, size := r.peek()
		c = fold(c)
		switch {
		case size == 0 && (len(r.word) == 0 || !errors.Is(r.err, io.EOF)):
			return nil, r.err
		case size == 0 || c == ' ' && len(r.word) > 0:
			r.wordAt = r.pos
			return r.word, nil
		case len(r.word) == maxWord:
			r.wordAt = r.pos
			return nil, fault.TooLarge.Errorf("line %d: %s %w", r.Line(), nat.Quote(string(r.word[:margin])), nat.ErrTooLong)
		case c != ' ' && c != invisible:
			r.word = utf8.AppendRune(r.word, c)
		}
		r.pos += size
	}
}

// peek returns the next character and its size, which is 0 at the end.
func (r *Reader) peek() (rune, int) {
	if r.pos < r.end && r.buf[r.pos] < utf8.RuneSelf {
		return rune(r.buf[r.pos]), 1
	}
	for !utf8.FullRune(r.buf[r.pos:r.end]) {
		if !r.fill() {
			break
		}
	}
	c, size := utf8.DecodeRune(r.buf[r.pos:r.end])
	if c == utf8.RuneError && size == 1 {
		c = rune(r.buf[r.pos]) // a byte of an older Western encoding, such as its no-break space
	}
	return c, size
}

// ReadLine returns the next line without its end. It is not to be mixed with
// the other ways to read. At the end of the input the error is io.EOF.
func (r *Reader) ReadLine() (string, error) {
	afterReturn := len(r.word) > 0 && r.word[len(r.word)-1] == '\r'
	for r.word = r.word[:0]; len(r.word) <= maxLine; afterReturn = false {
		c, size := r.peek()
		r.pos += size
		switch {
		case size == 0 && (len(r.word) == 0 || !errors.Is(r.err, io.EOF)):
			return "", r.err
		case size == 0:
			return string(r.word), nil
		case c == '\n' && afterReturn:
		case c == '\n' || c == '\r':
			r.word = append(r.word, byte(c))
			return string(r.word[:len(r.word)-1]), nil
		default:
			r.word = utf8.AppendRune(r.word, c)
		}
	}
	return "", fault.TooLarge.Errorf("a line may have up to %s", words.ByteSize(maxLine))
}
