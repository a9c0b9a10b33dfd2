package checkpoint

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"example.com/takeaway/internal/base/fault"
)

// longestHeader is more than the first line of any game's file.
const longestHeader = 256

var errDamaged = errors.New("damaged record")

// read passes the good values to load, and leaves f ready to append after them.
func (f *File) read(game string, load loader) error {
	info, err := f.file.Stat()
	if err != nil {
		return err
	}
	fileSize := int(info.Size())
	in := bufio.NewReader(f.file)
	start, err := in.Peek(min(fileSize, longestHeader))
	if err != nil {
		return err
	}
	header := []byte(magic + version + " " + game + "\n")
	switch {
	case bytes.HasPrefix(start, header):
		_, _ = in.Discard(len(header)) // it has been peeked
		f.accept(len(header), crc32.ChecksumIEEE(header))
		return f.readRecords(in, load, fileSize)
	case bytes.HasPrefix(header, start): // new, or killed as it was made
		return f.write(header, crc32.ChecksumIEEE(header))
	}
	return foreign(string(start), game)
}

// foreign says why a file with another header is left alone.
func foreign(start, game string) error {
	line, _, _ := strings.Cut(start, "\n")
	rest, isCheckpoint := strings.CutPrefix(line, magic)
	itsVersion, itsGame, _ := strings.Cut(rest, " ")
	switch {
	case !isCheckpoint:
		return fault.Invalid.Errorf("it is not a checkpoint, or its first line is damaged; it is left as it is")
	case itsVersion != version:
		return fault.Invalid.Errorf("it has format version %q, and this release reads version %s",
			itsVersion, version)
	}
	return fault.Invalid.Errorf("it belongs to the game %q, not to %s: give each game a file of its own",
		itsGame, game)
}

func (f *File) readRecords(in io.Reader, load loader, fileSize int) error {
	for {
		values, width, err := f.readRecord(in)
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return nil // a kill may leave half a record, which the next one replaces
		case errors.Is(err, errDamaged):
			f.Damage = fmt.Sprintf("checkpoint %s is damaged after byte %d: resuming from heap %d",
				f.file.Name(), f.size, f.count)
			return nil
		case err != nil:
			return err
		}
		for at := 0; at < len(values); at += width {
			var word [4]byte
			copy(word[:], values[at:at+width])
			if err := load(f.count, le.Uint32(word[:]), fileSize); err != nil {
				return err
			}
			f.count++
		}
	}
}

// readRecord returns the values of the next record, once it has passed every check.
func (f *File) readRecord(in io.Reader) (values []byte, width int, err error) {
	head := make([]byte, headSize)
	if _, err := io.ReadFull(in, head); err != nil {
		return nil, 0, err
	}
	firstHeap := le.Uint64(head)
	count := int(le.Uint32(head[countAt:]))
	width = int(le.Uint32(head[widthAt:]))
	knownWidth := width == 1 || width == 2 || width == 4
	if firstHeap != uint64(f.count) || count > mostValues || !knownWidth {
		return nil, 0, errDamaged
	}

	length := count * width // at most 2^18 × 4
	body := make([]byte, length+sumSize)
	if _, err := io.ReadFull(in, body); err != nil {
		return nil, 0, err
	}
	values = body[:length]
	sum := crc32.Update(f.sum, crc32.IEEETable, head)
	sum = crc32.Update(sum, crc32.IEEETable, values)
	if sum != le.Uint32(body[length:]) {
		return nil, 0, errDamaged
	}
	f.accept(len(head)+len(body), sum)
	return values, width, nil
}
