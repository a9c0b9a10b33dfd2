package emit

import (
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/pattern/code"
)

func (w *writer) isWide(field int) bool { return w.Widest(w.Fields[field].Hi).Clamp() > code.Largest }

// checkWidths refuses a number that is too long for a word, unless its remainder will do.
func (w *writer) checkWidths() error {
	for field, f := range w.Fields {
		if w.isWide(field) && !w.needsOnlyRemainder(field) {
			return fault.TooLarge.Errorf("emitted solutions hold numbers up to 2·10^18, and %s may be larger", f.Name)
		}
	}
	return nil
}

func (w *writer) needsOnlyRemainder(field int) bool {
	modulus := w.method.Modulus
	remainderFits := !modulus.IsZero() && modulus.Clamp() <= code.Largest/10
	isTheHeap := w.SingleHeap() && w.HeapFields[0] == field && !slices.Contains(w.Parameters, field)
	isReadable := w.Widest(w.Fields[field].Hi).BitLen() <= 3*code.LongestWord // a digit is worth over 3 bits
	return remainderFits && isTheHeap && isReadable && !w.Says("heaps") && w.Cases != contest.UntilZero
}

const readRemainder = `
// The heap may be too long for a machine word, and only its remainder matters.
func readRemainder(modulus int) int {
	digits := readCells()
	rest := 0
	for _, digit := range digits {
		rest = (rest*10 + digit - 48) % modulus
	}
	return rest
}`

// readCase reads the lines that a case has once.
func (w *writer) readCase() {
	for i, fields := range w.Lines {
		w.readLine(fields)
		if i == 0 && w.Cases == contest.UntilZero {
			w.stopAtZeros(fields)
		}
	}
}

func (w *writer) readLine(fields []int) {
	for _, field := range fields {
		switch length := w.Fields[field].Length; {
		case w.isWide(field):
			w.program.Define(readRemainder)
			w.line("%s := readRemainder(%s) + %[2]s", w.variable(field), w.method.Modulus)
		case length >= 0:
			w.line("%s := readList(%s)", w.variable(field), w.variable(length))
		default:
			w.line("%s := readNumber()", w.variable(field))
		}
	}
}

func (w *writer) stopAtZeros(fields []int) {
	var tests []string
	for _, field := range fields {
		if w.Fields[field].Length < 0 {
			tests = append(tests, w.variable(field)+" == 0")
		}
	}
	w.line("if %s {\nbreak\n}", strings.Join(tests, " && "))
}

// gatherHeaps makes the list heaps, of a problem whose heaps are not one number.
func (w *writer) gatherHeaps() {
	first := w.variable(w.HeapFields[0])
	switch {
	case w.Twist.Program.Heaps != "":
		w.program.Define(w.Twist.Program.Heaps)
		w.line("heaps := heapsOf(%s)", first)
	case w.SkipFirst:
		// An empty list has no first to leave out.
		w.line("var heaps []int\nif len(%s) > 0 {\nheaps = %[1]s[1:]\n}", first)
	case len(w.HeapFields) == 1:
		w.line("heaps := %s", first)
	default:
		w.line("var heaps []int")
		for _, field := range w.HeapFields {
			if w.Fields[field].Length < 0 {
				w.line("push(heaps, %s)", w.variable(field))
			} else {
				w.line("for _, item := range %s {\npush(heaps, item)\n}", w.variable(field))
			}
		}
	}
}
