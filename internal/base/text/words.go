package text

import (
	"errors"
	"io"
	"unicode/utf8"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
)

const (
	// maxWord allows a heap and a limit of the greatest length, with underscores.
	maxWord = 3 * nat.MaxDigits
	maxLine = 256 << 20
)

// Word returns the next word with full-width characters made plain. It is good
// until the Reader is next used. At the end of the input the error is io.EOF.
func (r *Reader) Word() ([]byte, error) {
	r.leaveChunk()
	r.word = r.word[:0]
	for {
		c, size := r.peek()
		c = fold(c)
		switch {
		case size == 0 && !r.endsWithWord():
			return nil, r.err
		case size == 0, c == ' ' && len(r.word) > 0:
			r.wordAt = r.pos
			return r.word, nil
		case len(r.word) >= maxWord:
			r.wordAt = r.pos
			return nil, r.wordTooLong()
		case c != ' ' && c != invisible:
			r.word = utf8.AppendRune(r.word, c)
		}
		r.pos += size
	}
}

func (r *Reader) wordTooLong() error {
	const quoted = 64 // more than Quote shows, so that it marks the cut
	start := nat.Quote(string(r.word[:quoted]))
	return fault.AtLine(r.Line(), fault.TooLarge.Errorf("%s %w", start, nat.ErrTooLong))
}

// ReadLine returns the next line, of up to 256 MiB, without its end. It is not to be
// mixed with the other ways to read. At the end of the input the error is io.EOF.
//
// A carriage return ends the line at once, for to look for a line feed might be to
// wait. If one follows, the next call drops it.
func (r *Reader) ReadLine() (string, error) {
	r.word = r.word[:0]
	for len(r.word) <= maxLine {
		c, size := r.peek()
		r.pos += size
		endsLastLine := c == '\n' && r.afterReturn
		r.afterReturn = c == '\r'
		switch {
		case size == 0 && !r.endsWithWord():
			return "", r.err
		case endsLastLine:
			continue
		case size == 0, c == '\n', c == '\r':
			return string(r.word), nil
		}
		r.word = utf8.AppendRune(r.word, c)
	}
	return "", fault.TooLarge.Errorf("a line may have up to %s", words.ByteSize(maxLine))
}

// endsWithWord reports, once the input has ended, whether r.word holds its last
// word or line. One that a failed read has cut short does not count.
func (r *Reader) endsWithWord() bool { return len(r.word) > 0 && errors.Is(r.err, io.EOF) }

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
	return firstCharacter(r.buf[r.pos:r.end])
}
