// Package checkpoint stores a game's nim values in a file that only grows, so
// that whatever interrupts a run, what was saved before stays good. The format
// is in docs/engine.md.
package checkpoint

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/filelock"
)

const (
	magic      = "takeaway checkpoint "
	version    = "1"
	headSize   = 8 + 4 + 4 // first heap, count, width
	mostValues = 1 << 18   // in one record
)

var le = binary.LittleEndian

// File is an open checkpoint, locked against other runs.
type File struct {
	// Damage is a message for the user if part of the file failed its checksum.
	Damage string

	file  *os.File
	count int    // the values that it holds
	size  int64  // the bytes that are good
	sum   uint32 // of all those bytes, but for the checksums themselves
}

// Open opens or creates a checkpoint, and passes each value in it to load, with
// the size of the file as a bound on their number.
func Open(path, game string, load func(heap int, value uint32, most int) error) (*File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fault.System.Errorf("cannot open the checkpoint: %w", err)
	}
	f := &File{file: file}
	if err = filelock.Try(file); err == nil {
		err = f.read(game, load)
	}
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("checkpoint %s: %w", path, err)
	}
	return f, nil
}

// Count returns how many good values of a game a file holds. It neither locks nor changes the file.
func Count(path, game string) int {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	f := &File{file: file}
	_ = f.read(game, func(int, uint32, int) error { return nil }) // a fault ends the count
	_ = file.Close()
	return f.count
}

func (f *File) read(game string, load func(int, uint32, int) error) error {
	info, err := f.file.Stat()
	if err != nil {
		return err
	}
	header := []byte(magic + version + " " + game + "\n")
	in := bufio.NewReader(f.file)
	start, err := in.Peek(min(int(info.Size()), 256))
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(start, header) && !bytes.HasPrefix(header, start) {
		return foreign(string(start), game)
	}
	if len(start) < len(header) { // new, or killed as it was made
		return f.write(header, crc32.ChecksumIEEE(header))
	}
	_, _ = in.Discard(len(header)) // it has been peeked
	f.size, f.sum = int64(len(header)), crc32.ChecksumIEEE(header)
	for {
		record, width, err := f.readRecord(in)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil // a kill may leave half a record, which the next one replaces
		}
		if errors.Is(err, errDamaged) {
			f.Damage = fmt.Sprintf("checkpoint %s is damaged after byte %d: resuming from heap %d", f.file.Name(), f.size, f.count)
			return nil
		}
		for ; err == nil && len(record) > 0; record = record[width:] {
			var word [4]byte
			copy(word[:], record[:width])
			err = load(f.count, le.Uint32(word[:]), int(info.Size()))
			f.count++
		}
		if err != nil {
			return err
		}
	}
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
		return fault.Invalid.Errorf("it has format version %q, and this release reads version %s", itsVersion, version)
	}
	return fault.Invalid.Errorf("it belongs to the game %q, not to %s: give each game a file of its own", itsGame, game)
}

var errDamaged = errors.New("damaged record")

func (f *File) readRecord(in io.Reader) (values []byte, width int, err error) {
	head := make([]byte, headSize)
	if _, err := io.ReadFull(in, head); err != nil {
		return nil, 0, err
	}
	count, width := int(le.Uint32(head[8:])), int(le.Uint32(head[12:]))
	if le.Uint64(head) != uint64(f.count) || count > mostValues || width != 1 && width != 2 && width != 4 {
		return nil, 0, errDamaged
	}
	body := make([]byte, count*width+4)
	if _, err := io.ReadFull(in, body); err != nil {
		return nil, 0, err
	}
	values = body[:count*width]
	sum := crc32.Update(crc32.Update(f.sum, crc32.IEEETable, head), crc32.IEEETable, values)
	if sum != le.Uint32(body[len(values):]) {
		return nil, 0, errDamaged
	}
	f.size, f.sum = f.size+int64(len(head)+len(body)), sum
	return values, width, nil
}

// Append adds the values that the file lacks of the first count, at width bytes each.
func (f *File) Append(count, width int, value func(heap int) uint32) error {
	if f.count >= count {
		return nil
	}
	err := f.file.Truncate(f.size)
	for err == nil && f.count < count {
		end := min(count, f.count+mostValues)
		record := le.AppendUint32(le.AppendUint32(le.AppendUint64(nil, uint64(f.count)), uint32(end-f.count)), uint32(width))
		for heap := f.count; heap < end; heap++ {
			record = le.AppendUint32(record, value(heap))[:len(record)+width]
		}
		sum := crc32.Update(f.sum, crc32.IEEETable, record)
		if err = f.write(le.AppendUint32(record, sum), sum); err == nil {
			f.count = end
		}
	}
	if err = cmp.Or(err, f.file.Sync()); err != nil {
		return fault.System.Errorf("cannot save the checkpoint, which still holds %d heaps: %w", f.count, err)
	}
	return nil
}

// write adds data, after which the file has the given checksum.
func (f *File) write(data []byte, sum uint32) error {
	_, err := f.file.WriteAt(data, f.size)
	if err == nil {
		f.size, f.sum = f.size+int64(len(data)), sum
	}
	return err
}

// Close releases the file.
func (f *File) Close() error { return f.file.Close() }
