package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// markSize is the bytes that tell the encoding. A digit and its line end are as
// long, so waiting for them holds no answer back. The library's BOMOverride waits for three.
const markSize = 2

// decode returns the source as UTF-8, with any byte-order mark left in. What is
// not UTF-16 passes unchecked, so invalid bytes stay as they are.
func decode(source io.Reader) (io.Reader, error) {
	// Reads go past a buffer this small once it is empty, so the bulk is not copied.
	buffered := bufio.NewReaderSize(source, markSize)
	head, err := buffered.Peek(markSize)
	if errors.Is(err, io.EOF) {
		return bytes.NewReader(head), nil // asked again, a terminal would wait for a second end
	}
	if err != nil {
		return nil, err
	}
	order, isUTF16 := byteOrder(head[0], head[1])
	if !isUTF16 {
		return buffered, nil
	}
	return unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(buffered), nil
}

// byteOrder knows UTF-16 by its byte-order mark, or by the zero byte of a first ASCII character.
func byteOrder(first, second byte) (order unicode.Endianness, isUTF16 bool) {
	switch {
	case first == 0xff && second == 0xfe, first != 0 && second == 0:
		return unicode.LittleEndian, true
	case first == 0xfe && second == 0xff, first == 0 && second != 0:
		return unicode.BigEndian, true
	}
	return order, false
}
