package emit

import (
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/pattern/code"
)

// writer composes a solution in the language of package code.
type writer struct {
	*contest.Problem
	work    *budget.Work
	program code.Program
	method  method
	basis   claim.Basis // of the pattern, if one is used
	run     strings.Builder
}

// line adds statements to the function run.
func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.run, format+"\n", args...) }

func (w *writer) variable(field int) string { return code.Input(w.Fields[field].Name) }

// ownProgram serves a problem that brings its function run.
func (w *writer) ownProgram() error {
	own := w.Twist.Program
	if own.ValuesTo > 0 {
		domain := pattern.Domain{Largest: nat.FromInt(own.ValuesTo)}
		if err := w.useMethod(needs{values: true}, []claim.Subject{claim.Values}, domain); err != nil {
			return err
		}
		w.program.Define("func heapValue(heap int) int {\nreturn " + w.method.Entry("heap") + "\n}")
	}
	w.program.Define(own.Run)
	return nil
}

// usualProgram serves a problem whose cases are positions written out.
func (w *writer) usualProgram() error {
	asked := w.needs()
	if err := w.useMethod(asked, w.subjects(asked), w.domain()); err != nil {
		return err
	}
	if err := w.checkWidths(); err != nil {
		return err
	}
	w.beginCases()
	w.readCase()
	w.run.WriteString(w.method.Setup)
	w.answerCase(asked)
	if w.Cases != contest.One {
		w.line("}")
	}
	w.program.Define("func run() {\n" + w.run.String() + "}")
	return nil
}

// beginCases opens the loop over the cases, if there are several, with number counting them.
func (w *writer) beginCases() {
	switch {
	case w.Cases == contest.Counted:
		w.line("cases := readNumber()\nfor number := 1; number < cases+1; number++ {")
	case w.Cases != contest.One && w.Says("case"):
		w.line("number := 0\nfor more() {\nnumber++")
	case w.Cases != contest.One:
		w.line("for more() {")
	case w.Says("case"):
		w.line("number := 1")
	}
}

// answerCase reads any repeated line, and answers each question of the case.
func (w *writer) answerCase(asked needs) {
	if w.RowCount >= 0 {
		w.line("for row := 0; row < %s; row++ {", w.variable(w.RowCount))
		w.readLine(w.Row)
		if w.HeapsInRow() {
			w.question(asked)
		}
		w.line("}")
	}
	if !w.HeapsInRow() {
		w.question(asked)
	}
	if w.Joined {
		w.line(`say("\n")`)
	}
}
