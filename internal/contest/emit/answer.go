package emit

import (
	"slices"

	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/pattern/code"
)

// question answers for the heaps that have been read. A single one is called heap, and a list heaps.
func (w *writer) question(asked needs) {
	switch {
	case w.Each:
		w.line("for heap := 1; heap < %s+1; heap++ {", w.variable(w.HeapFields[0]))
		defer w.line("}")
	case w.SingleHeap():
		w.line("heap := %s", w.variable(w.HeapFields[0]))
	default:
		w.gatherHeaps()
	}
	if w.SingleHeap() && w.method.ReadsList {
		w.line("var heaps []int\npush(heaps, heap)")
	}
	if w.method.Starts != nil {
		w.line("for _, winner := range %s {", w.method.Starts("heaps"))
		w.answerEitherWay("winner == 1", asked)
		w.line("}")
		return
	}
	w.answerEitherWay(w.decide(), asked)
}

// decide returns the condition that the first player wins. Given nim values, it sets total to the position's.
func (w *writer) decide() (firstWins string) {
	m, argument := w.method, "heap"
	if m.ReadsList {
		argument = "heaps"
	}
	switch {
	case !m.givesValues:
		return m.Wins(argument)
	case m.ReadsList || w.SingleHeap():
		w.line("total := %s", m.Entry(argument))
	default:
		w.line("total := 0\nfor _, heap := range heaps {\ntotal ^= %s\n}", m.Entry("heap"))
	}
	return "total != 0"
}

func (w *writer) answerEitherWay(firstWins string, asked needs) {
	w.line("if %s {", firstWins)
	if slices.Contains(contest.Names(w.First), "count") {
		w.countMoves()
	}
	if asked.take {
		w.findMove()
	}
	w.print(w.First, "moves")
	w.line("} else {")
	w.print(w.Second, "0")
	w.line("}")
}

// countMoves sets moves to the number of heaps that have a winning take, of which none has two.
func (w *writer) countMoves() {
	if w.SingleHeap() {
		w.line("moves := 1")
		return
	}
	w.line("moves := 0\nfor _, heap := range heaps {\ntake := 0")
	w.takeToBalance()
	w.line("if take > 0 {\nmoves++\n}\n}")
}

// takeToBalance sets take to the least take from heap that leaves a total of 0, if there is one.
func (w *writer) takeToBalance() {
	w.line("wanted := (%s) ^ total\n%s", w.method.Entry("heap"), w.method.TakeTo)
}

// findMove sets take, and in a list chosen, to the first winning move.
func (w *writer) findMove() {
	switch {
	case w.method.Take != nil:
		w.line("take := %s", w.method.Take("heap"))
	case w.SingleHeap():
		w.line("take := 0\nwanted := 0\n%s", w.method.TakeTo)
	default:
		w.line("take := 0\nchosen := -1\nfor take == 0 {\nchosen++\nheap := heaps[chosen]")
		w.takeToBalance()
		w.line("}")
		if w.Says("heaps") {
			w.line("heaps[chosen] -= take")
		}
	}
}

// print writes an answer's template, given the number of winning moves.
func (w *writer) print(template, count string) {
	if !w.Joined {
		template += "\n"
	}
	numbers := map[string]string{
		"case":  "number",
		"count": count,
		"value": "total",
		"take":  "take",
		"heap":  "chosen + 1",
	}
	if w.SingleHeap() {
		numbers["heap"], numbers["heaps"] = "1", "heap - take"
	}
	for i, piece := range contest.Pieces(template) {
		isName := i%2 == 1
		switch {
		case piece == "":
		case !isName:
			w.line("say(%s)", code.Literal(piece))
		case numbers[piece] != "":
			w.line("sayNumber(%s)", numbers[piece])
		default:
			w.line("sayList(heaps)")
		}
	}
}
