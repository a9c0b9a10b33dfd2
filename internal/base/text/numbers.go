package text

import (
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

const (
	// chunkSize keeps a chunk and its numbers in the first-level cache.
	chunkSize = 8 << 10
	// mostNumbers is those of a chunk, where each takes a digit and a space.
	mostNumbers = chunkSize / 2
)

// Number returns the next number, in any form that nat.Parse accepts. At the end
// of the input the error is io.EOF.
func (r *Reader) Number() (nat.Nat, error) {
	plain := r.Plain()
	if len(plain) > 0 {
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
		return nat.Zero, fault.AtLine(r.Line(), fault.BadNumber(err))
	}
	return n, nil
}

// Plain returns the next numbers without consuming them, or none if the next
// word needs Number or Word. The slice is good until the Reader is next used.
func (r *Reader) Plain() []uint64 {
	for r.taken == len(r.numbers) {
		if r.pos == r.end && !r.fill() {
			return nil
		}
		if r.pos < r.carefulUntil || !r.scanChunk() {
			return nil
		}
	}
	return r.numbers[r.taken:]
}

// Skip consumes the first n of the numbers that Plain returned.
func (r *Reader) Skip(n int) {
	if n > 0 {
		r.taken += n
		r.wordAt = inChunk
	}
}

// scanChunk converts the next whole words if they are all plain numbers. If not, it
// leaves them all to the careful path, so that no stretch is scanned again for each word.
func (r *Reader) scanChunk() bool {
	r.placeWord()
	if r.ends == nil {
		r.numbers = make([]uint64, 0, mostNumbers+margin)
		r.ends = make([]uint32, mostNumbers+margin)
	}
	r.startChunk()

	limit := min(r.end, r.pos+chunkSize)
	end := limit
	for end > r.pos && r.buf[end-1] > ' ' {
		end-- // the last word may go on beyond the limit
	}
	if end > r.pos {
		count, plain := scan(r.buf, r.pos, end, r.numbers[:cap(r.numbers)], r.ends)
		if plain {
			r.numbers = r.numbers[:count]
			r.pos = end
			return true
		}
	}
	r.carefulUntil = limit
	return false
}

// startChunk puts an empty chunk before the unread bytes.
func (r *Reader) startChunk() {
	r.chunk = r.pos
	r.numbers = r.numbers[:0]
	r.taken = 0
}

// leaveChunk hands the numbers that were not taken back to the careful path.
func (r *Reader) leaveChunk() {
	if r.taken < len(r.numbers) {
		r.carefulUntil = r.pos
		r.pos = r.endOfTaken()
		r.numbers = r.numbers[:r.taken]
	}
	r.placeWord()
}
