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
func (j *Judge) Compare(work *budget.Work, cases []Case, output []byte) (*Mismatch, error) {
	lines := strings.Split(string(output), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \t\r")
	}
	at := 0
	for i, c := range cases {
		outcome, err := j.Answer(work, c, i+1)
		if err != nil {
			return nil, err
		}
		want := outputLines(outcome.Text)
		for len(lines) < at+len(want) {
			lines = append(lines, "")
		}
		got := lines[at : at+len(want)]
		accepted := slices.Equal(got, want)
		if !accepted && j.AnyMove && outcome.FirstWins {
			if accepted, err = j.acceptsMove(work, c, i+1, got); err != nil {
				return nil, err
			}
		}
		for k := 0; !accepted; k++ {
			if got[k] != want[k] {
				return &Mismatch{i, at + k + 1, want[k], got[k]}, nil
			}
		}
		at += len(want)
	}
	if extra := slices.IndexFunc(lines[at:], func(line string) bool { return line != "" }); extra >= 0 {
		return &Mismatch{len(cases), at + extra + 1, "", lines[at+extra]}, nil
	}
	return nil, nil
}

func outputLines(text string) []string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \t")
	}
	return lines
}

func (j *Judge) acceptsMove(work *budget.Work, c Case, number int, got []string) (bool, error) {
	if j.Twist.Accepts != nil {
		return j.Twist.Accepts(c, got), nil
	}
	positions, err := j.Positions(c)
	for i := 0; err == nil && i < len(positions); i++ {
		var a *solve.Answer
		if a, err = j.Solver.Solve(work, positions[i], j.options(true)); err != nil {
			break
		}
		texts := []string{j.render(a, number, 0)}
		for move := 1; move < len(a.Plays); move++ {
			texts = append(texts, j.render(a, number, move))
		}
		size := len(outputLines(texts[0]))
		if !slices.ContainsFunc(texts, func(text string) bool { return slices.Equal(outputLines(text), got[:size]) }) {
			if a.PlaysCut {
				err = fault.Undecided.Errorf("case %d has too many winning moves to check an answer against", number)
			}
			return false, err
		}
		got = got[size:]
	}
	return err == nil, err
}
