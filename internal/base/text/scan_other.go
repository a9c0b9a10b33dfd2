//go:build !amd64

package text

func scan(buf []byte, from, to int, numbers []uint64, _ []uint32) (count int, plain bool) {
	return scanPortable(buf[from:to], numbers)
}
