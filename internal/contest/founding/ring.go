package founding

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/row"
)

// ringJudge is the loop of ring-of-piles. A start's answer is known once the next
// larger pile is seen, so it keeps two counts and no piles.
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
	if err := j.readPiles(in, count); err != nil {
		return err
	}
	_, err = in.Word()
	if err == nil {
		return in.Errorf("too many piles: the count is %s, and more follows them", count.Brief())
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	j.finish()
	return nil
}

func (j *ringJudge) readPiles(in *text.Reader, count nat.Nat) error {
	var garbage sweeper
	for read := 0; read < count.Clamp(); {
		piles := in.Plain()
		piles = piles[:min(len(piles), count.Clamp()-read)]
		if zero := slices.Index(piles, 0); zero >= 0 {
			piles = piles[:zero]
		}
		if len(piles) > 0 {
			j.add(piles)
			in.Skip(len(piles))
			read += len(piles)
			if _, err := j.out.Write(nil); err != nil { // an earlier write has failed
				return err
			}
			continue
		}
		pile, err := readCarefully(in, &garbage)
		switch {
		case errors.Is(err, io.EOF):
			return in.Errorf("too few piles: the input ends after %d of %s", read, count.Brief())
		case err != nil:
			return err
		case pile == 0:
			return in.Errorf("the %s pile is 0, and a pile needs at least 1 stone", words.Ordinal(read))
		}
		j.add([]uint64{pile})
		read++
	}
	return nil
}

// readCarefully reads one pile of any size and spelling, as 0, 1 or a larger number.
func readCarefully(in *text.Reader, garbage *sweeper) (uint64, error) {
	word, err := in.Word()
	if err != nil {
		return 0, err
	}
	if len(word) > 1 && len(word) <= nat.MaxDigits && word[0] != '0' && isDigits(word) {
		return 2, nil // its size does not matter
	}
	pile, err := garbage.parse(in, word)
	return uint64(pile.Clamp()), err
}

// add takes in some piles, none of them 0.
func (j *ringJudge) add(piles []uint64) {
	first, end := 0, len(piles)
	for first < end && piles[first] == 1 {
		first++
	}
	j.waiting += first
	if first == end {
		return
	}
	for piles[end-1] == 1 {
		end--
	}
	if j.leading < 0 {
		j.leading = j.waiting
	}
	j.countDown(j.waiting, 1)
	answerAll(j.out, piles[first:end])
	j.waiting = len(piles) - end
}

// countDown answers the starts that have from most down to least ones before a larger pile.
func (j *ringJudge) countDown(most, least int) {
	j.alternate(most-least+1, beforeLarger(most), beforeLarger(most+1))
}

// alternate writes count answers, the two given in turn. The final flush reports a failed write.
func (j *ringJudge) alternate(count int, answer, other string) {
	const pairs = 256
	if count >= 2*pairs {
		block := strings.Repeat(answer+other, pairs)
		for ; count >= 2*pairs; count -= 2 * pairs {
			_, _ = j.out.WriteString(block)
		}
	}
	for range count {
		_, _ = j.out.WriteString(answer)
		answer, other = other, answer
	}
}

// finish answers the last piles of one, whose games go on round the ring.
func (j *ringJudge) finish() {
	if j.leading < 0 {
		answer := answerFor(row.Lead{Ones: j.waiting})
		j.alternate(j.waiting, answer, answer)
		return
	}
	j.countDown(j.waiting+j.leading, j.leading+1)
}
