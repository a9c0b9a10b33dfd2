package text

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode returns the source as UTF-8. It knows UTF-16 by its byte-order mark or
// by the zero byte of a first ASCII character. Two bytes are the shortest line,
// so looking at them holds no answer back.
func decode(source io.Reader) io.Reader {
	head := make([]byte, 2)
	n, err := io.ReadFull(source, head)
	if n < len(head) {
		if errors.Is(err, io.ErrUnexpectedEOF) {
			err = io.EOF
		}
		return io.MultiReader(bytes.NewReader(head[:n]), failingReader{err})
	}
	source = io.MultiReader(bytes.NewReader(head), source)
	order := encoding.LittleEndian
	switch {
	case head[0] == 0xff && head[1] == 0xfe, head[0] != 0 && head[1] == 0:
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && head[1] != 0:
		order = encoding.BigEndian
	default:
		return source
	}
	return transform.NewReader(source, encoding.UTF16(order, encoding.IgnoreBOM).NewDecoder())
}

type failingReader struct{ err error }

func (f failingReader) Read([]byte) (int, error) { return 0, f.err }

// invisible is what fold makes of a character that takes no room. It is also
// what makes strings.Map drop one.
const invisible = -1

// fold maps every kind of space to ' ' and full-width forms to ASCII.
func fold(c rune) rune {
	const endOfFile = 0x1a // Ctrl-Z, from Windows consoles
	switch {
	case c > ' ' && c < 0x7f:
		return c
	case unicode.IsSpace(c) || c == endOfFile:
		return ' '
	case c == '\ufeff' || c == '\u2060' || c >= '\u200b' && c <= '\u200f':
		return invisible
	case c >= '！' && c <= '～':
		return c - '！' + '!'
	case c == '−':
		return '-'
	}
	return c
}

// Fields splits text into words as Reader.Word would.
func Fields(text string) []string { return strings.Fields(strings.Map(fold, text)) }
