package emit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// longestTable keeps a solution within the judges' usual limit on source.
const longestTable = 20_000

var errNoRule = fault.Undecided.Errorf("no proven rule or short table is known that answers this within its limits")

// choose picks the way to decide the problem's game.
func (w *writer) choose(work *budget.Work) (method, error) {
	name := w.Game
	if w.Rules != nil {
		name = w.Rules.Name()
	}
	pieces := contest.Pieces(name)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = w.name(w.Parameters[i/2])
	}
	word, parameter, _ := strings.Cut(strings.ToLower(pieces[0])+strings.Join(pieces[1:], ""), ":")
	if game.IsCustom(w.Rules) {
		word = ""
	}
	switch normal := !w.Misere; {
	case word == "ring":
		if w.Fields[w.HeapFields[0]].Lo.Value.IsZero() {
			return method{}, errNoRule
		}
		return method{}, nil
	case word == "nim" && normal:
		return method{heapValue: "heap", takeTo: "if wanted < heap {\ntake = heap - wanted\n}"}, nil
	case word == "nim" || word == "moore":
		return method{wins: fmt.Sprintf("mooreWins(heaps, %s, %t)", cmp.Or(parameter, "1"), w.Misere)}, nil
	case word == "lasker" && normal:
		return method{heapValue: "laskerValue(heap)"}, nil
	case (word == "wythoff" || word == "euclid") && normal:
		return method{wins: word + "Wins(heaps)"}, nil
	case (word == "staircase" || word == "ordered") && normal:
		return method{value: word + "Value(heaps)"}, nil
	case word == "ordered":
		return method{wins: "misereOrderedWins(heaps)"}, nil
	case (word == "fibonacci" || word == "times") && normal && w.SingleHeap():
		take := "smallestFibonacciTerm(heap)"
		if num, den, _ := strings.Cut(parameter, "/"); word == "times" {
			if take = fmt.Sprintf("smallestTerm(heap, %s, %s)", num, cmp.Or(den, "1")); len(den) > 3 || len(num) > 9 {
				return method{}, errNoRule
			}
		}
		return method{wins: take + " < heap", take: take}, nil
	case word == "take" && (normal || w.SingleHeap()):
		if m, found := w.subtraction(strings.Split(parameter, ",")); found {
			return m, nil
		}
	}
	if w.Rules == nil || w.Rules.Shape() == game.Row || w.Misere && !w.SingleHeap() {
		return method{}, errNoRule
	}
	return w.tabulate(work)
}

// subtraction covers the sets that have a formula, or that come with the input.
func (w *writer) subtraction(items []string) (m method, found bool) {
	lo, hi, isSpan := strings.Cut(items[0], "-")
	listed := slices.IndexFunc(w.Parameters, func(field int) bool { return w.Fields[field].Length >= 0 })
	ranges := strings.Contains(strings.Join(items, ""), "-")
	switch {
	case w.Rules != nil && slices.ContainsFunc(items, func(item string) bool { return len(item) > 18 && !strings.Contains(item, "-") }) || len(hi) > 18:
		return m, false
	case listed >= 0:
		return w.givenSet(items, w.Fields[w.Parameters[listed]])
	case items[0] == "powers-of-2":
		m = method{heapValue: "heap % 3", modulus: 3, takeTo: "if heap >= (heap+3-wanted)%3 && wanted < 3 {\ntake = (heap + 3 - wanted) % 3\n}"}
		w.say("// No power of two is a multiple of 3, so a heap's value is its remainder modulo 3.")
	case len(items) == 1 && (isSpan || lo[0] <= '9' || w.Rules == nil):
		hi = cmp.Or(hi, lo)
		m.heapValue = strings.TrimSuffix(fmt.Sprintf("heap %% (%s + %s) / %[1]s", lo, hi), " / 1")
		if lo == "1" {
			m.takeTo = fmt.Sprintf("if wanted <= %s && heap >= (heap+%[1]s+1-wanted)%%(%[1]s+1) {\ntake = (heap + %[1]s + 1 - wanted) %% (%[1]s + 1)\n}", hi)
		}
		w.say("// With takes A to B, a heap's value is its remainder modulo A + B, divided by A.")
	case len(items) == 3 && !ranges && items[0] == "1" && items[1] == "2" && !w.SaysMove():
		m.heapValue = "oneTwoKValue(heap, " + items[2] + ")"
	case len(items) == 2 && !ranges && w.Rules != nil && !w.SaysMove():
		m.heapValue = fmt.Sprintf("twoTakesValue(heap, %s, %s)", items[0], items[1])
	default:
		return m, false
	}
	if w.Misere {
		// In a subtraction game one heap loses in misère play just when its value is 1.
		m.wins, m.takeTo = "total != 1", ""
	}
	return m, true
}

func (w *writer) givenSet(items []string, list contest.Field) (m method, found bool) {
	m.setup = "var takes []int\n"
	for _, item := range items {
		field := slices.IndexFunc(w.Parameters, func(field int) bool { return w.name(field) == item })
		switch {
		case strings.Contains(item, "-"):
			return m, false
		case field >= 0 && w.Fields[w.Parameters[field]].Length >= 0:
			m.setup += "for _, item := range " + item + " {\npush(takes, item)\n}\n"
		default:
			m.setup += "push(takes, " + item + ")\n"
		}
	}
	last := w.largestHeap().String()
	if w.SingleHeap() && !w.Fields[w.HeapFields[0]].InRow {
		last = w.name(w.HeapFields[0])
	}
	plain := !w.SaysMove() && !w.Says("value")
	switch small := w.largestHeap().Clamp() <= 1e7; {
	case small && !w.Misere && w.SingleHeap() && plain:
		m.setup, m.wins = m.setup+"winners := winnersUpTo("+last+", takes)\n", "winners[heap] == 1"
	case small && !w.Misere:
		m.setup, m.heapValue, m.takeTo = m.setup+"order(takes)\nvalues := valuesUpTo("+last+", takes)\n", "values[heap]", tryTakes("takes", "values[heap-option]")
	case w.SingleHeap() && plain && w.Widest(list.Hi).Clamp() <= 20 && len(w.Parameters) == 1 && !slices.ContainsFunc(items, func(item string) bool { return len(item) > 1 && item[0] <= '9' }):
		m.wins = fmt.Sprintf("winsByPeriod(heap, takes, %t)", w.Misere)
	default:
		return m, false
	}
	return m, true
}

func tryTakes(list, value string) string {
	return fmt.Sprintf("for _, option := range %s {\nif option <= heap && %s == wanted {\ntake = option\nbreak\n}\n}", list, value)
}

func (w *writer) largestHeap() (largest nat.Nat) {
	for _, field := range w.HeapFields {
		largest = nat.Max(largest, w.Widest(w.Fields[field].Hi))
	}
	return largest
}

func (w *writer) table(name, comment string, entries []string) {
	fmt.Fprintf(&w.tables, "// %s\nvar %s = []int{\n", comment, name)
	for row := range slices.Chunk(entries, 20) {
		fmt.Fprintf(&w.tables, "    %s,\n", strings.Join(row, ", "))
	}
	w.tables.WriteString("}\n\n")
}

// valueTable writes the values, or in misère play the winners, of heaps 0 to last.
func (w *writer) valueTable(work *budget.Work, comment string, last int) error {
	entries, err := new(solve.Solver).Entries(work, w.Rules, w.sequence(), last, math.MaxInt64, func(heap nat.Nat) game.State { return game.State{heap} })
	w.table("VALUES", comment, strings.Fields(strings.Trim(fmt.Sprint(entries), "[]")))
	return err
}

func (w *writer) sequence() claim.Subject {
	if w.Misere {
		return claim.MisereOutcomes
	}
	return claim.Values
}

// tabulate answers from a proven period, or else from what the engine computes for the limits.
func (w *writer) tabulate(work *budget.Work) (m method, err error) {
	what, largest := "Nim values", w.largestHeap()
	if w.Misere {
		what = "Winners (1 if the player to move wins)"
	}
	limits := work.Limits
	limits.Reach = 4 * longestTable
	var period game.Period
	if _, periodic := w.Rules.(game.Periodic); periodic {
		period, err = new(solve.Solver).Period(budget.Start(work.Context(), limits), w.Rules, w.sequence())
	}
	length := period.Preperiod.Add(period.Period).Clamp()
	switch {
	case err == nil && length > 0 && length <= longestTable && period.Saltus.IsZero():
		err = w.valueTable(work, fmt.Sprintf("%s of heaps 0 to %d. From heap %s on they repeat with period %s, which is proven.", what, length-1, period.Preperiod, period.Period), length-1)
		fmt.Fprintf(&w.functions, "// The player to move loses just when this is 0.\nfunc heapValue(heap int) int {\nif heap >= %s {\nheap = %[1]s + (heap-%[1]s)%%%s\n}\nreturn VALUES[heap]\n}\n\n", period.Preperiod, period.Period)
		m.heapValue = "heapValue(heap)"
	case largest.Clamp() < longestTable:
		err = w.valueTable(work, fmt.Sprintf("%s of heaps 0 to %s, as computed by takeaway. They say nothing of larger heaps.", what, largest), largest.Clamp())
		m.heapValue = "VALUES[heap]"
	case w.SingleHeap() && !w.Says("value") && !w.SaysMove() && largest.Clamp() <= 1e8:
		return w.listLosing(work, largest)
	default:
		return m, errNoRule
	}
	if strings.HasPrefix(w.Rules.Name(), "take:") && !game.IsCustom(w.Rules) && w.SaysMove() && !w.Misere {
		var takes []string
		for move := range w.Rules.Moves(game.State{largest}) {
			if takes = append(takes, move.Take.String()); len(takes) > longestTable {
				return m, errNoRule
			}
		}
		w.table("TAKES", "The takes, in rising order.", takes)
		m.takeTo = tryTakes("TAKES", strings.Replace(strings.Replace(m.heapValue, "(heap)", "(heap-option)", 1), "[heap]", "[heap-option]", 1))
	}
	return m, err
}

func (w *writer) listLosing(work *budget.Work, largest nat.Nat) (method, error) {
	var losing []string
	_, err := new(solve.Solver).Losing(work, w.Rules, solve.Range{To: largest}, w.Misere, func(s game.State) bool {
		losing = append(losing, s[0].String())
		return len(losing) <= longestTable/4
	})
	if len(losing) > longestTable/4 || err != nil {
		return method{}, cmp.Or(err, errNoRule)
	}
	w.table("LOSING", fmt.Sprintf("Every losing heap up to %s, as computed by takeaway. No rule is known beyond that.", largest), losing)
	w.functions.WriteString("func firstWins(heap int) bool {\nfor _, losing := range LOSING {\nif losing >= heap {\nreturn losing != heap\n}\n}\nreturn true\n}\n\n")
	return method{wins: "firstWins(heap)"}, nil
}
