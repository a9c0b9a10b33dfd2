package founding

import (
	"bufio"
	"slices"

	"example.com/takeaway/internal/engine/row"
)

const first, second = "First\n", "Second\n"

func answerFor(lead row.Lead) string {
	if lead.Wins(false) {
		return first
	}
	return second
}

// beforeLarger returns the answer for a start with so many ones before a larger pile.
func beforeLarger(ones int) string { return answerFor(row.Lead{Ones: ones, LargerFollows: true}) }

// answerAll answers piles of which the last is larger than one. It works backwards,
// keeping whether the run of ones from the pile at hand is odd: that follows from the
// next pile's with no branch to mispredict.
func answerAll(out *bufio.Writer, piles []uint64) {
	answers := freeSpace(out, len(second)*len(piles)+groupBytes)
	start := len(answers)
	var odd uint64
	for ; len(piles)%4 != 0; piles = piles[:len(piles)-1] {
		odd = isOne(piles[len(piles)-1]) &^ odd
		answer := beforeLarger(int(odd))
		start -= len(answer)
		copy(answers[start:], answer)
	}
	start = answerGroups(answers[:start], piles, odd)
	_, _ = out.Write(answers[start:])
}

func isOne(pile uint64) uint64 {
	if pile == 1 {
		return 1
	}
	return 0
}

// groupBytes holds four answers, and is copied whole in two moves.
const groupBytes = 32

// ringGroup is the answers for four piles, at the end of padded, and the parity of
// the ones that they begin with.
type ringGroup struct {
	padded [groupBytes]byte
	length int
	odd    uint64
}

// ringGroups is indexed by a bit for each pile of one, and a fifth for an odd run of ones after them.
var ringGroups = func() (groups [32]ringGroup) {
	for index := range groups {
		g := &groups[index]
		g.odd = uint64(index >> 4)
		for pile := 3; pile >= 0; pile-- {
			g.odd = uint64(index>>pile&1) &^ g.odd
			answer := beforeLarger(int(g.odd))
			g.length += len(answer)
			copy(g.padded[groupBytes-g.length:], answer)
		}
	}
	return groups
}()

// answerGroups fills a buffer from its end, and returns where the answers start. Each
// group's padding is overwritten by the next.
func answerGroups(buffer []byte, piles []uint64, odd uint64) int {
	const half = groupBytes / 2
	for ; len(piles) >= 4; piles = piles[:len(piles)-4] {
		four := (*[4]uint64)(piles[len(piles)-4:])
		index := isOne(four[0]) | isOne(four[1])<<1 | isOne(four[2])<<2 | isOne(four[3])<<3 | odd<<4
		g := &ringGroups[index&31] // the mask spares a bounds check
		tail := (*[groupBytes]byte)(buffer[len(buffer)-groupBytes:])
		*(*[half]byte)(tail[:]) = [half]byte(g.padded[:])
		*(*[half]byte)(tail[half:]) = [half]byte(g.padded[half:])
		buffer, odd = buffer[:len(buffer)-g.length], g.odd
	}
	return len(buffer)
}

// freeSpace returns so many bytes of out's own buffer, if it has room for them.
func freeSpace(out *bufio.Writer, size int) []byte {
	if out.Available() < size {
		_ = out.Flush() // the caller's next write reports a failure
	}
	return slices.Grow(out.AvailableBuffer(), size)[:size]
}
