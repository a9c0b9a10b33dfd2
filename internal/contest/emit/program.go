package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game/builtin"
)

// writer composes a solution in the part of Go that translate reads.
type writer struct {
	*contest.Problem
	tables, functions, main strings.Builder
	method
}

// method is how a game is decided. Its expressions may use the input's names.
type method struct {
	setup     string // statements for each case
	heapValue string // the nim value of "heap"; the position's is then their XOR
	value     string // the nim value of "heaps"
	wins      string // whether the player to move wins "heaps"
	take      string // the least winning take from a single heap
	takeTo    string // statements that set "take" to the least take from "heap" to value "wanted", if there is one
	modulus   int    // if not 0, only a heap's remainder matters
}

func (w *writer) say(format string, args ...any) { fmt.Fprintf(&w.main, format+"\n", args...) }

// name keeps a setter's names apart from every language's own.
func (w *writer) name(field int) string {
	name := w.Fields[field].Name
	if len(name) == 1 && !strings.Contains("ij_", name) {
		return name
	}
	return "in_" + name
}

func (w *writer) program(work *budget.Work) (err error) {
	switch w.ID {
	case "cf-277c":
		w.say("func run() {\ncutSheet()\n}")
		return nil
	case "uva-10561":
		w.say("func run() {\nplayTreblecross()\n}")
		return w.valueTable(work, "The nim values of the octal game .007.", 202)
	}
	if w.method, err = w.choose(work); err != nil {
		return err
	}
	w.say("func run() {")
	switch w.Cases {
	case contest.Counted:
		w.say("cases := readNumber()\nfor number := 1; number < cases+1; number++ {")
	case contest.UntilEOF, contest.UntilZero:
		w.say("number := 0\nfor more() {\nnumber++")
	case contest.One:
		if w.Says("case") {
			w.say("number := 1")
		}
	}
	if err := w.oneCase(); err != nil {
		return err
	}
	if w.Cases != contest.One {
		w.say("}")
	}
	w.say("}")
	w.dropUnused()
	return nil
}

// dropUnused keeps Go from refusing a variable that is only read from the input.
func (w *writer) dropUnused() {
	text := w.main.String()
	words := strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' })
	for field := range w.Fields {
		if name := w.name(field); !slices.Contains(words[slices.Index(words, name)+1:], name) {
			text = strings.Replace(text, "\n"+name+" := ", "\n", 1)
		}
	}
	if !w.Says("case") {
		text = strings.Replace(text, "number := 0\nfor more() {\nnumber++\n", "for more() {\n", 1)
	}
	w.main.Reset()
	w.main.WriteString(text)
}

func (w *writer) readLine(fields []int) error {
	for _, field := range fields {
		f := w.Fields[field]
		switch wide := nat.New(2e18).Less(w.Widest(f.Hi)); {
		case wide && (w.modulus == 0 || !w.SingleHeap() || !slices.Contains(w.HeapFields, field) || w.Says("heaps") || w.Cases == contest.UntilZero):
			return fault.TooLarge.Errorf("emitted solutions hold numbers up to 2·10^18, and %s may be larger", f.Name)
		case wide:
			w.say("%s := readRemainder(%d) + %[2]d", w.name(field), w.modulus)
		case f.Length >= 0:
			w.say("%s := readList(%s)", w.name(field), w.name(f.Length))
		default:
			w.say("%s := readNumber()", w.name(field))
		}
	}
	return nil
}

func (w *writer) oneCase() error {
	for i, line := range w.Lines {
		if err := w.readLine(line); err != nil {
			return err
		}
		if i == 0 && w.Cases == contest.UntilZero {
			var zeros []string
			for _, field := range line {
				if w.Fields[field].Length < 0 {
					zeros = append(zeros, w.name(field)+" == 0")
				}
			}
			w.say("if %s {\nbreak\n}", strings.Join(zeros, " && "))
		}
	}
	w.main.WriteString(w.setup)
	inRow := w.HeapsInRow()
	if w.RowCount >= 0 {
		w.say("for row := 0; row < %s; row++ {", w.name(w.RowCount))
		if err := w.readLine(w.Row); err != nil {
			return err
		}
		if !inRow {
			w.say("}")
		}
	}
	if err := w.question(); err != nil {
		return err
	}
	if inRow {
		w.say("}")
	}
	if w.Joined {
		w.say(`say("\n")`)
	}
	return nil
}

func (w *writer) gatherHeaps() {
	first := w.name(w.HeapFields[0])
	switch {
	case w.Each:
		w.say("for heap := 1; heap < %s+1; heap++ {", first)
	case w.SingleHeap() && w.heapValue+w.take != "" || w.SingleHeap() && !strings.Contains(w.wins+w.value, "heaps"):
		w.say("heap := %s", first)
	case w.Twist.Heaps != nil:
		w.say("heaps := gapsOf(%s)", first)
	case w.SkipFirst:
		w.say("heaps := %s[1:]", first)
	case len(w.HeapFields) == 1 && !w.SingleHeap():
		w.say("heaps := listOf(%s)", first)
	default:
		w.say("var heaps []int")
		for _, field := range w.HeapFields {
			if w.Fields[field].Length < 0 {
				w.say("push(heaps, %s)", w.name(field))
			} else {
				w.say("for _, item := range %s {\npush(heaps, item)\n}", w.name(field))
			}
		}
	}
}

var errNoMoves = fault.Undecided.Errorf("an emitted solution cannot give the move or the value that this problem asks for in this game")

func (w *writer) question() error {
	if w.Each && (w.Rules == builtin.Ring || strings.Contains(w.wins+w.value, "heaps")) {
		return errNoRule
	}
	w.gatherHeaps()
	switch {
	case w.Rules == builtin.Ring:
		w.say("for _, winner := range ringWinners(heaps, %t) {", w.Misere)
		defer w.say("}")
		w.wins = "winner == 1"
	case w.heapValue != "" && w.SingleHeap():
		w.say("total := %s", w.heapValue)
	case w.heapValue != "":
		w.say("total := 0\nfor _, heap := range heaps {\ntotal ^= %s\n}", w.heapValue)
	case w.value != "":
		w.say("total := %s", w.value)
	case w.Says("value"):
		return errNoMoves
	}
	if w.Each {
		defer w.say("}")
	}
	w.say("if %s {", cmp.Or(w.wins, "total != 0"))
	if w.SaysMove() {
		if err := w.findMove(); err != nil {
			return err
		}
	}
	w.answer(w.First, "moves")
	w.say("} else {")
	w.answer(w.Second, "0")
	w.say("}")
	return nil
}

func (w *writer) findMove() error {
	switch {
	case w.SingleHeap() && w.take != "" && !w.Says("count"):
		w.say("take := %s", w.take)
	case w.takeTo == "" || w.Says("count") && w.Rules != builtin.Nim:
		return errNoMoves
	case w.Says("count") && !w.Says("take") && !w.Says("heap") && !w.Says("heaps") && !w.SingleHeap():
		w.say("moves := 0\nfor _, heap := range heaps {\nif (heap ^ total) < heap {\nmoves++\n}\n}")
	case w.Says("count"):
		return errNoMoves
	case w.SingleHeap():
		w.say("take := 0\nwanted := 0\n%s", w.takeTo)
	default:
		w.say("take := 0\nchosen := -1\nfor take == 0 {\nchosen++\nheap := heaps[chosen]\nwanted := (%s) ^ total\n%s\n}", w.heapValue, w.takeTo)
		if w.Says("heaps") {
			w.say("heaps[chosen] -= take")
		}
	}
	return nil
}

func (w *writer) answer(template, count string) {
	if !w.Joined {
		template += "\n"
	}
	numbers := map[string]string{"case": "number", "count": count, "value": "total", "take": "take", "heap": "chosen + 1"}
	if w.SingleHeap() {
		numbers["heap"], numbers["heaps"] = "1", "heap - take"
	}
	for i, piece := range contest.Pieces(template) {
		switch {
		case piece == "":
		case i%2 == 0:
			w.say("say(%s)", literal(piece))
		case numbers[piece] == "":
			w.say("sayList(heaps)")
		default:
			w.say("sayNumber(%s)", numbers[piece])
		}
	}
}
