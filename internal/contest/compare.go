package contest

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/solve"
)

// Mismatch is where an output first goes wrong.
type Mismatch struct {
	Case      int // from 0; the number of cases if more follows the last answer
	Line      int // of the output, from 1
	Want, Got string
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("line %d of the output: expected %s, found %s", m.Line, nat.Quote(m.Want), nat.Quote(m.Got))
}

// Compare holds an output against the right one. Trailing spaces, carriage
// returns and last blank lines do not count. Where any winning move is accepted,
// it checks the move.
//
// Every right answer to a case has as many lines as ours, so ours says where the
// case ends in the output.
func (j *Judge) Compare(work *budget.Work, cases []Case, output []byte) (*Mismatch, error) {
	lines := trimmedLines(string(output), " \t\r")
	passed := 0 // the lines that are known to be right
	for i, c := range cases {
		outcome, err := j.Answer(work, c, i+1)
		if err != nil {
			return nil, err
		}
		want := answerLines(outcome.Text)
		for len(lines) < passed+len(want) {
			lines = append(lines, "")
		}
		got := lines[passed : passed+len(want)]
		accepted := slices.Equal(got, want)
		if !accepted && j.AnyMove && outcome.FirstWins {
			accepted, err = j.acceptsMoves(work, c, i+1, got)
			if err != nil {
				return nil, err
			}
		}
		if !accepted {
			k := firstDifference(got, want)
			return &Mismatch{Case: i, Line: passed + k + 1, Want: want[k], Got: got[k]}, nil
		}
		passed += len(want)
	}
	for k, line := range lines[passed:] {
		if line != "" {
			return &Mismatch{Case: len(cases), Line: passed + k + 1, Got: line}, nil
		}
	}
	return nil, nil
}

// trimmedLines cuts an output into lines, and drops the blanks from the end of each.
func trimmedLines(output, blanks string) []string {
	lines := strings.Split(output, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, blanks)
	}
	return lines
}

// answerLines returns the lines of an answer of ours.
func answerLines(answer string) []string {
	return trimmedLines(strings.TrimSuffix(answer, "\n"), " \t")
}

// firstDifference returns the first index at which two lists differ. There must be one.
func firstDifference(a, b []string) int {
	i := 0
	for a[i] == b[i] {
		i++
	}
	return i
}

// acceptsMoves reports whether the lines answer each question of a case rightly, by
// whichever winning moves. The case's number counts from 1.
func (j *Judge) acceptsMoves(work *budget.Work, c Case, number int, got []string) (bool, error) {
	if j.Twist.Accepts != nil {
		return j.Twist.Accepts(c, got), nil
	}
	positions, err := j.Positions(c)
	if err != nil {
		return false, err
	}
	for _, position := range positions {
		solved, err := j.Solver.Solve(work, position, j.options(true))
		if err != nil {
			return false, err
		}
		used, matched := j.matchAnyMove(solved, number, got)
		if !matched && solved.PlaysCut {
			return false, fault.Undecided.Errorf(
				"case %d has too many winning moves to check an answer against", number)
		}
		if !matched {
			return false, nil
		}
		got = got[used:]
	}
	return true, nil
}

// matchAnyMove reports whether got begins with the answer for one of the winning
// moves, and how many lines that is. A position with no such move has one answer.
func (j *Judge) matchAnyMove(solved *solve.Answer, number int, got []string) (used int, matched bool) {
	for move := range max(len(solved.Plays), 1) {
		want := answerLines(j.render(solved, number, move))
		if slices.Equal(want, got[:len(want)]) {
			return len(want), true
		}
	}
	return 0, false
}
