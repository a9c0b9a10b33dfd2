package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/report"
)

// solveBatch writes one line for each position. A bad line gets its error and
// the rest are still answered; the first error sets the exit code.
func (a *app) solveBatch(work *budget.Work, args []string, options solve.Options) error {
	if len(args) > 0 {
		return fault.Invalid.Errorf("--batch reads whole positions from standard input, so give none as an argument")
	}
	// Any line may name rules, and by then it would be too late to start afresh.
	if err := confine.Require(); err != nil {
		return err
	}
	in := text.NewReader(a.stdin)
	in.BeforeWait = a.Out.Flush
	parser := a.parser(work)
	var firstFailure error
	for number := 1; ; number++ {
		line, err := in.ReadLine()
		if errors.Is(err, io.EOF) {
			return firstFailure
		}
		if err != nil {
			return err
		}
		if tokens := text.Fields(line); len(tokens) == 0 || tokens[0][0] == '#' {
			continue
		}
		if err := a.solveLine(work, parser, line, options); err != nil {
			firstFailure = cmp.Or(firstFailure, a.reportLine(number, err))
			if work.Cancelled() {
				return firstFailure
			}
		}
		a.solver.Trim()
	}
}

func (a *app) solveLine(work *budget.Work, parser *notation.Parser, line string, options solve.Options) error {
	solved, err := a.solve(work, parser, []string{line}, options)
	switch {
	case err != nil:
		return err
	case a.json:
		return report.WriteJSON(a.Out, solved, true)
	case options.Explain:
		_, err = a.Out.WriteString(solved.Text() + "\n")
	default:
		_, err = a.Out.WriteString(solved.Line())
	}
	return err
}

// reportLine puts an error in the place of a line's answer. A failed write shows at the next flush.
func (a *app) reportLine(number int, err error) error {
	err = fault.AtLine(number, err)
	if a.json {
		_ = a.printFailure(err)
	} else {
		fmt.Fprintf(a.Out, "error on line %d\n", number)
		a.Warn(err)
	}
	return report.Reported{Err: err}
}
