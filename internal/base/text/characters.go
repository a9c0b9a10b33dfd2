package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	endOfFile     = '\x1a' // Ctrl-Z, from Windows consoles
	noBreakSpace  = '\u00a0'
	byteOrderMark = '\ufeff'
	wordJoiner    = '\u2060'
	// From the zero-width space to the right-to-left mark, characters take no room.
	firstZeroWidth, lastZeroWidth = '\u200b', '\u200f'

	// invisible is the meaning of a character that is dropped, as strings.Map has it.
	invisible = -1
)

// meaning returns what a character stands for among words, and in a file.
//
// Words are numbers and names, so whatever looks like ASCII is made so. A file is
// source code, whose strings may hold any character, so it loses only what an
// editor or a console puts in unseen.
func meaning(c rune) (inWords, inFile rune) {
	switch {
	case isVisibleASCII(c):
		return c, c
	case c == '\r':
		return ' ', '\n'
	case c == noBreakSpace:
		return ' ', ' '
	case unicode.IsSpace(c):
		return ' ', c
	case c == endOfFile:
		return ' ', invisible
	case c == byteOrderMark:
		return invisible, invisible
	case c == wordJoiner, c >= firstZeroWidth && c <= lastZeroWidth:
		return invisible, c
	case c >= '！' && c <= '～': // the full-width forms of ASCII
		return c - '！' + '!', c
	case c == '−':
		return '-', c
	}
	return c, c
}

// fold returns what a character stands for among words.
func fold(c rune) rune {
	if !isVisibleASCII(c) { // the test is inlined, and spares most characters a call
		c, _ = meaning(c)
	}
	return c
}

func isVisibleASCII(c rune) bool { return c >= '!' && c <= '~' }

// firstCharacter returns the character that starts a stream's text and its size,
// which is 0 if there is none. A byte that is not UTF-8 is read as Latin-1, so
// that the no-break space of the older Western encodings separates words.
func firstCharacter(text []byte) (c rune, size int) {
	c, size = utf8.DecodeRune(text)
	if c == utf8.RuneError && size == 1 {
		return rune(text[0]), 1
	}
	return c, size
}

// Fields splits UTF-8 text into words as Reader.Word would, in linear time.
func Fields(text string) []string { return strings.Fields(strings.Map(fold, text)) }

// plainFile gives each character its meaning in a file. The others are copied as
// bytes, so that the file's parser sees any that are not UTF-8.
func plainFile(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var plain strings.Builder
	plain.Grow(len(text))
	copied := 0 // text[:copied] has been dealt with
	for at, c := range text {
		_, inFile := meaning(c)
		if inFile == c {
			continue
		}
		plain.WriteString(text[copied:at])
		if inFile != invisible {
			plain.WriteRune(inFile)
		}
		copied = at + utf8.RuneLen(c)
	}
	plain.WriteString(text[copied:])
	return plain.String()
}
