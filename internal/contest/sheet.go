package contest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
)

// gridLine is an inner line of the sheet: the one on which coordinate axis (0 for x) is at.
type gridLine struct{ axis, at int }

// paper is a sheet with the stretches that are cut along each line.
type paper struct {
	size [2]int
	cuts map[gridLine][][2]int
}

const firstCutField = 3

func sheet() *Twist {
	return &Twist{
		Answer: answerSheet,
		Check: func(c Case) error {
			_, err := newPaper(c)
			return err
		},
		Repair: func(c Case, random func(int) int) {
			for _, row := range c.Rows {
				axis := random(2)
				if c.Values[axis][0].Is(1) {
					axis = 1 - axis
				}
				across, along := c.Values[axis][0].Clamp(), c.Values[1-axis][0].Clamp()
				at, from := 1+random(max(min(across-1, 1+len(c.Rows)), 1)), random(along)
				for i, n := range map[int]int{axis: at, 2 + axis: at, 1 - axis: from, 3 - axis: from + 1 + (along-from-1)*min(random(along), 8)/8} {
					row[firstCutField+i][0] = nat.FromInt(n)
				}
			}
		},
		Accepts: func(c Case, lines []string) bool {
			p, _ := newPaper(c)
			var cut [4]int
			_, err := fmt.Sscan(lines[1], &cut[0], &cut[1], &cut[2], &cut[3])
			if lines[0] != "FIRST" || err != nil || len(strings.Fields(lines[1])) != 4 || p.cut(cut) != nil {
				return false
			}
			_, heaps := p.heaps()
			return builtin.NimSum(heaps).IsZero()
		},
	}
}

func newPaper(c Case) (paper, error) {
	p := paper{[2]int{c.Values[0][0].Clamp(), c.Values[1][0].Clamp()}, map[gridLine][][2]int{}}
	if min(p.size[0], p.size[1]) < 1 || max(p.size[0], p.size[1]) > 1<<60 {
		return p, fault.Invalid.Errorf("the sides of the sheet must be from 1 to 2^60")
	}
	for i, row := range c.Rows {
		var cut [4]int
		for k := range cut {
			cut[k] = row[firstCutField+k][0].Clamp()
		}
		if err := p.cut(cut); err != nil {
			return p, fault.Invalid.Errorf("the %s cut %w", words.Ordinal(i), err)
		}
	}
	return p, nil
}

func (p paper) cut(ends [4]int) error {
	for axis := range 2 {
		from, to := min(ends[1-axis], ends[3-axis]), max(ends[1-axis], ends[3-axis])
		if at := ends[axis]; at == ends[2+axis] && at > 0 && at < p.size[axis] && from >= 0 && from < to && to <= p.size[1-axis] {
			p.cuts[gridLine{axis, at}] = append(p.cuts[gridLine{axis, at}], [2]int{from, to})
			return nil
		}
	}
	return errors.New("must have a length, and run along an inner grid line")
}

// uncut walks along a line until it has passed the wanted uncut length, or the
// line ends. It returns the uncut length passed and where it stopped.
func (p paper) uncut(line gridLine, wanted int) (passed, at int) {
	cuts := slices.SortedFunc(slices.Values(p.cuts[line]), func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	end := p.size[1-line.axis]
	for _, cut := range append(cuts, [2]int{end, end}) {
		gap := max(cut[0]-at, 0)
		if gap >= wanted-passed {
			return wanted, at + wanted - passed
		}
		passed, at = passed+gap, max(at, cut[1])
	}
	return passed, at
}

// heaps returns the lines that matter, with their uncut lengths. Whole lines are
// equal heaps, which cancel in pairs, so at most one stands for each direction.
func (p paper) heaps() (lines []gridLine, heaps []nat.Nat) {
	whole := [2]int{p.size[0] - 1, p.size[1] - 1}
	for line := range p.cuts {
		lines, whole[line.axis] = append(lines, line), whole[line.axis]-1
	}
	for axis, count := range whole {
		line := gridLine{axis, 1}
		for p.cuts[line] != nil {
			line.at++
		}
		if count%2 == 1 {
			lines = append(lines, line)
		}
	}
	slices.SortFunc(lines, func(a, b gridLine) int { return cmp.Or(a.axis-b.axis, cmp.Compare(a.at, b.at)) })
	for _, line := range lines {
		length, _ := p.uncut(line, p.size[1-line.axis])
		heaps = append(heaps, nat.FromInt(length))
	}
	return lines, heaps
}

func answerSheet(work *budget.Work, j *Judge, c Case) (Outcome, error) {
	p, err := newPaper(c)
	if err != nil {
		return Outcome{}, err
	}
	lines, heaps := p.heaps()
	a, err := j.Solver.Solve(work, game.Position{game.NewPart(j.Rules, heaps...)}, solve.Options{})
	if err != nil || !a.FirstWins {
		return Outcome{Text: j.Second + "\n"}, err
	}
	line := lines[a.Plays[0].State]
	var cut [4]int
	cut[line.axis], cut[2+line.axis] = line.at, line.at
	_, cut[3-line.axis] = p.uncut(line, a.Plays[0].Take.Clamp())
	return Outcome{fmt.Sprintln(j.First) + fmt.Sprintln(cut[0], cut[1], cut[2], cut[3]), true}, nil
}
