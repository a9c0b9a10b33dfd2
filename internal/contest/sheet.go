// The players cut a sheet of squared paper along its inner grid lines, and each cut
// must go through some paper that is still whole.
//
// A cut may pass over what is cut already, so it can remove any amount of what is
// left of its line, and it does nothing to the others. Each line is therefore a heap
// of nim, as large as its uncut length. There may be 10^9 lines, but those never cut
// are equal heaps, which cancel in pairs. So k cuts cost a sort, O(k log k).

package contest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

const (
	// firstCutField is where a row's four numbers begin: after the two sides and the number of cuts.
	firstCutField = 3
	// longestSide keeps every length, and the sum of two, within an int.
	longestSide = 1 << 60
)

// gridLine is an inner line of the sheet: the one on which coordinate axis (0 for x) is at.
type gridLine struct{ axis, at int }

// stretch is a part of a grid line, by the other coordinate.
type stretch struct{ from, to int }

// cutEnds is a cut as it is written: x and y of one end, and then of the other.
type cutEnds [4]int

// ends returns the cut along a stretch of the line.
func (line gridLine) ends(s stretch) cutEnds {
	if line.axis == 0 {
		return cutEnds{line.at, s.from, line.at, s.to}
	}
	return cutEnds{s.from, line.at, s.to, line.at}
}

// paper is a sheet with the stretches that are cut along each line.
type paper struct {
	size [2]int // by axis
	cuts map[gridLine][]stretch
}

func sheetTwist() *Twist {
	return &Twist{
		Answer:  answerSheet,
		Check:   checkSheet,
		Repair:  repairSheet,
		Accepts: acceptsCut,
		Program: Program{Run: sheetProgram},
	}
}

func sheetSize(c Case) [2]int { return [2]int{c.Values[0][0].Clamp(), c.Values[1][0].Clamp()} }

func newPaper(c Case) (paper, error) {
	p := paper{size: sheetSize(c), cuts: map[gridLine][]stretch{}}
	for _, side := range p.size {
		if side < 1 || side > longestSide {
			return p, fault.Invalid.Errorf("the sides of the sheet must be from 1 to 2^60")
		}
	}
	for i, row := range c.Rows {
		var ends cutEnds
		for k := range ends {
			ends[k] = row[firstCutField+k][0].Clamp()
		}
		if err := p.cut(ends); err != nil {
			return p, fault.Invalid.Errorf("the %s cut %w", words.Ordinal(i), err)
		}
	}
	return p, nil
}

func (p paper) length(line gridLine) int { return p.size[1-line.axis] }

// cut makes a cut, which need not go through any paper that is whole.
func (p paper) cut(ends cutEnds) error {
	start, end := ends[:2], ends[2:]
	for axis := range 2 {
		other := 1 - axis
		line := gridLine{axis, start[axis]}
		along := stretch{min(start[other], end[other]), max(start[other], end[other])}
		onInnerLine := start[axis] == end[axis] && 0 < line.at && line.at < p.size[axis]
		withinSheet := 0 <= along.from && along.to <= p.length(line)
		if onInnerLine && withinSheet && along.from < along.to {
			p.cuts[line] = append(p.cuts[line], along)
			return nil
		}
	}
	return errors.New("must have a length, and run along an inner grid line")
}

// walkUncut walks along a line from 0 until it has passed the wanted uncut length,
// or the line ends. It returns the uncut length passed and where it stopped.
func (p paper) walkUncut(line gridLine, wanted int) (passed, at int) {
	byStart := func(a, b stretch) int { return cmp.Compare(a.from, b.from) }
	cuts := slices.SortedFunc(slices.Values(p.cuts[line]), byStart)
	edge := stretch{p.length(line), p.length(line)}
	for _, cut := range append(cuts, edge) {
		gap := max(cut.from-at, 0) // cuts may overlap
		missing := wanted - passed
		if gap >= missing {
			return wanted, at + missing
		}
		passed += gap
		at = max(at, cut.to)
	}
	return passed, at
}

// heaps returns the lines that matter, in order, with their uncut lengths: every line
// that has been cut, and one whole line for each direction that has an odd number.
func (p paper) heaps() (lines []gridLine, heaps []nat.Nat) {
	lines = slices.Collect(maps.Keys(p.cuts))
	whole := [2]int{p.size[0] - 1, p.size[1] - 1}
	for _, line := range lines {
		whole[line.axis]--
	}
	for axis, count := range whole {
		if count%2 == 1 {
			lines = append(lines, p.firstWholeLine(axis))
		}
	}
	slices.SortFunc(lines, func(a, b gridLine) int {
		return cmp.Or(cmp.Compare(a.axis, b.axis), cmp.Compare(a.at, b.at))
	})
	for _, line := range lines {
		uncut, _ := p.walkUncut(line, p.length(line))
		heaps = append(heaps, nat.FromInt(uncut))
	}
	return lines, heaps
}

func (p paper) firstWholeLine(axis int) gridLine {
	line := gridLine{axis, 1}
	for p.cuts[line] != nil {
		line.at++
	}
	return line
}

// answerSheet makes nim's winning move, as a cut that starts at the sheet's edge.
func answerSheet(work *budget.Work, j *Judge, c Case) (Outcome, error) {
	p, err := newPaper(c)
	if err != nil {
		return Outcome{}, err
	}
	lines, heaps := p.heaps()
	solved, err := j.Solver.Solve(work, game.Position{game.NewPart(j.Rules, heaps...)}, solve.Options{})
	if err != nil || !solved.FirstWins {
		return Outcome{Text: j.Second + "\n"}, err
	}
	play := solved.Plays[0]
	line := lines[play.State]
	_, stop := p.walkUncut(line, play.Take.Clamp())
	ends := line.ends(stretch{0, stop})
	cut := fmt.Sprintln(ends[0], ends[1], ends[2], ends[3])
	return Outcome{Text: j.First + "\n" + cut, FirstWins: true}, nil
}

// acceptsCut reports whether two lines name a winning cut, in a case that the first
// player wins. A cut through no whole paper leaves the nim sum as it was, so it fails.
func acceptsCut(c Case, lines []string) bool {
	var ends cutEnds
	winner, cut := lines[0], lines[1]
	if winner != "FIRST" || len(strings.Fields(cut)) != len(ends) {
		return false
	}
	if _, err := fmt.Sscan(cut, &ends[0], &ends[1], &ends[2], &ends[3]); err != nil {
		return false
	}
	p, _ := newPaper(c) // the case has been answered, so it is valid
	if err := p.cut(ends); err != nil {
		return false
	}
	_, heaps := p.heaps()
	return nat.Tuple(heaps).Xor().IsZero()
}

func checkSheet(c Case) error {
	_, err := newPaper(c)
	return err
}

// repairSheet replaces each row by a random cut along a grid line. The cuts keep to
// about as many lines as there are cuts, so that some overlap however large the sheet.
func repairSheet(c Case, random func(int) int) {
	const eighths = 8
	size := sheetSize(c)
	for _, row := range c.Rows {
		axis := random(2)
		if size[axis] == 1 {
			axis = 1 - axis // there is no inner line that way
		}
		innerLines, length := size[axis]-1, size[1-axis]
		choices := max(min(innerLines, 1+len(c.Rows)), 1)
		line := gridLine{axis, 1 + random(choices)}

		// The cut has one step, and some eighths of the rest: on a long line, nearly always all.
		from := random(length)
		rest := length - from - 1
		share := min(random(length), eighths)
		along := stretch{from, from + 1 + rest*share/eighths}
		for k, n := range line.ends(along) {
			row[firstCutField+k][0] = nat.FromInt(n)
		}
	}
}
