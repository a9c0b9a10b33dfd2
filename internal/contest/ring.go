package contest

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game/builtin"
)

var ringWords = [2]string{"First\n", "Second\n"}

// ringJudge is the tuned loop of ring-of-piles. A start's answer is known once
// the next larger pile is seen, so it keeps two counts and no piles.
type ringJudge struct {
	out     *bufio.Writer
	waiting int // the piles of one since the last larger pile
	leading int // the piles of one before the first larger pile, or -1 until it is seen
}

func judgeRing(in *text.Reader, out *bufio.Writer) error {
	count, err := in.Number()
	switch {
	case errors.Is(err, io.EOF):
		return in.Errorf("the input is empty: it must start with the number of piles")
	case err != nil:
		return err
	case count.IsZero():
		return in.Errorf("a ring needs at least 1 pile")
	}
	j := ringJudge{out: out, leading: -1}
	for read := 0; read < count.Clamp(); {
		piles := in.Plain()
		piles = piles[:min(len(piles), count.Clamp()-read)]
		added := j.add(piles)
		in.Skip(added)
		if read += added; added > 0 {
			if _, err := out.Write(nil); err != nil {
				return err
			}
			continue
		}
		pile, err := in.Number()
		switch {
		case errors.Is(err, io.EOF):
			return in.Errorf("too few piles: the input ends after %d of %s", read, count.Brief())
		case err != nil:
			return err
		case pile.IsZero():
			return in.Errorf("the %s pile is 0, and a pile needs at least 1 stone", words.Ordinal(read))
		}
		read += j.add([]uint64{uint64(pile.Clamp())})
	}
	if _, err := in.Word(); err == nil {
		return in.Errorf("too many piles: the count is %s, and more follows them", count.Brief())
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	j.finish()
	return nil
}

func answerIndex(ones int, largerFollows bool) int {
	if builtin.RowWins(ones, largerFollows, false) {
		return 0
	}
	return 1
}

// add takes in piles up to the first 0, and returns how many.
func (j *ringJudge) add(piles []uint64) int {
	if zero := slices.Index(piles, 0); zero >= 0 {
		piles = piles[:zero]
	}
	first, end := 0, len(piles)
	for first < end && piles[first] == 1 {
		first++
	}
	if j.waiting += first; first == end {
		return end
	}
	for piles[end-1] == 1 {
		end--
	}
	if j.leading < 0 {
		j.leading = j.waiting
	}
	j.countDown(j.waiting, 1)
	j.answerAll(piles[first:end])
	j.waiting = len(piles) - end
	return len(piles)
}

// answerAll answers piles of which the last is larger than one. It works
// backwards, where each answer follows from the next with no branch to mispredict.
func (j *ringJudge) answerAll(piles []uint64) {
	text := room(j.out, len("Second\n")*len(piles)+len(ringGroup{}.text))
	start := len(text)
	var odd uint64
	for ; len(piles)%4 != 0; piles = piles[:len(piles)-1] {
		odd = isOne(piles[len(piles)-1]) &^ odd
		answer := ringWords[answerIndex(int(odd), true)]
		start -= len(answer)
		copy(text[start:], answer)
	}
	start = answerGroups(text[:start], piles, odd)
	_, _ = j.out.Write(text[start:])
}

func isOne(pile uint64) uint64 {
	if pile == 1 {
		return 1
	}
	return 0
}

// ringGroup is the answers for four piles, at the end of text, and the parity of
// the ones that they begin with.
type ringGroup struct {
	text   [32]byte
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
			answer := ringWords[answerIndex(int(g.odd), true)]
			g.length += len(answer)
			copy(g.text[len(g.text)-g.length:], answer)
		}
	}
	return groups
}()

// answerGroups fills text from its end, and returns where the answers start.
func answerGroups(text []byte, piles []uint64, odd uint64) int {
	for ; len(piles) >= 4; piles = piles[:len(piles)-4] {
		four := (*[4]uint64)(piles[len(piles)-4:])
		g := &ringGroups[(isOne(four[0])|isOne(four[1])<<1|isOne(four[2])<<2|isOne(four[3])<<3|odd<<4)&31]
		tail := (*[32]byte)(text[len(text)-32:])
		*(*[16]byte)(tail[:]), *(*[16]byte)(tail[16:]) = [16]byte(g.text[:]), [16]byte(g.text[16:])
		text, odd = text[:len(text)-g.length], g.odd
	}
	return len(text)
}

// countDown answers the starts that have from most down to least ones before a larger pile.
func (j *ringJudge) countDown(most, least int) {
	j.repeat(most-least+1, answerIndex(most, true), answerIndex(most+1, true))
}

// repeat writes count answers, the two given in turn.
func (j *ringJudge) repeat(count, answer, other int) {
	const pairs = 256
	// The final flush reports a failed write.
	if count >= 2*pairs {
		for block := strings.Repeat(ringWords[answer]+ringWords[other], pairs); count >= 2*pairs; count -= 2 * pairs {
			_, _ = j.out.WriteString(block)
		}
	}
	for range count {
		_, _ = j.out.WriteString(ringWords[answer])
		answer, other = other, answer
	}
}

// finish answers the last piles of one, whose games go on round the ring.
func (j *ringJudge) finish() {
	if j.leading < 0 {
		answer := answerIndex(j.waiting, false)
		j.repeat(j.waiting, answer, answer)
		return
	}
	j.countDown(j.waiting+j.leading, j.leading+1)
}

// room returns out's free space, after making it at least size bytes.
func room(out *bufio.Writer, size int) []byte {
	if out.Available() < size {
		_ = out.Flush() // the caller's next write reports a failure
	}
	return slices.Grow(out.AvailableBuffer(), size)[:size]
}
