package octal

import "slices"

// The planes of stage A and the bitmaps of stage B are rows of one slice, a stride
// apart. Each row covers the same recent heaps, and slides along as the run grows.

// strideFor returns a stride of more than so many bytes. An odd number of cache lines
// keeps the rows from sharing cache sets.
func strideFor(bytes int) int {
	const cacheLine = 64
	pairs := bytes / (2 * cacheLine)
	return (2*pairs + 3) * cacheLine
}

// slideRows drops so many bytes from the start of each row, and fills its end with zeros.
func slideRows(rows []byte, stride, dropped int) {
	for row := range slices.Chunk(rows, stride) {
		kept := copy(row, row[dropped:])
		clear(row[kept:])
	}
}
