package founding

import (
	"runtime"
	"slices"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
)

// GCPercent is the setting for the collector that keeps a run small: it starts at about
// 1 MB of heap, where by default 4 MB of garbage may gather.
const GCPercent = 25

// sweeper reads the words that make garbage, such as 1e9 or a number of thirty digits, and
// collects after them. Left to itself the collector runs beside the loop, and on a busy
// machine falls megabytes behind.
type sweeper struct{ sinceSweep int }

// parse converts the word that has just been read.
func (s *sweeper) parse(in *text.Reader, word []byte) (nat.Nat, error) {
	const (
		longestFree   = 19  // digits, which fit a word
		wordsPerSweep = 256 // each leaves up to a kilobyte or so
	)
	if len(word) > longestFree || !isDigits(word) {
		s.sinceSweep++
	}
	if s.sinceSweep == wordsPerSweep {
		s.sinceSweep = 0
		runtime.GC()
	}
	return in.Parse(word)
}

func isDigits(word []byte) bool {
	return !slices.ContainsFunc(word, func(c byte) bool { return c < '0' || c > '9' })
}
