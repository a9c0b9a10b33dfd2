// Package checkpoint stores a game's nim values in a file that only grows, so
// that whatever interrupts a run, what was saved before stays good. The format
// is in docs/engine.md.
//
// The file is a header and then records. Each record ends in a checksum of the whole
// file so far, so it is good only in its own place and after its own game's header.
// Reading stops at the first record that is cut or damaged, and the next write replaces it.
package checkpoint

import (
	"encoding/binary"
	"fmt"
	"os"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/filelock"
)

const (
	magic   = "takeaway checkpoint "
	version = "1"

	// A record's head has its first heap in 8 bytes, and its count and width in 4 each.
	countAt, widthAt, headSize = 8, 12, 16
	sumSize                    = 4
	mostValues                 = 1 << 18 // in one record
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

// loader is given each value that is read.
type loader = func(heap int, value uint32, most int) error

// Open opens or creates a checkpoint, and passes each value in it to load, with
// the size of the file as a bound on their number. It reads the whole file, a record
// at a time. It fails if another run has the file, or if that is not this game's.
func Open(path, game string, load func(heap int, value uint32, most int) error) (*File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fault.System.Errorf("cannot open the checkpoint: %w", err)
	}
	f := &File{file: file}
	err = filelock.Try(file)
	if err == nil {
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

// accept counts so many more bytes as good, after which the file has the given checksum.
func (f *File) accept(bytes int, sum uint32) {
	f.size += int64(bytes)
	f.sum = sum
}

// Close releases the file.
func (f *File) Close() error { return f.file.Close() }
