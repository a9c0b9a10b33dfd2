// Package randomrules writes the rules of random games whose moves are linear.
package randomrules

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

type author struct {
	*rand.Rand
	heaps []string
	scope []string // the heaps, and the counters of the loops around the text at hand
}

// Write returns rules for so many heaps, from 1 to 3. No move leaves a negative number. If
// they must end, each move lowers the sum; otherwise about half of the games can go on for ever.
func Write(random *rand.Rand, heaps int, mustEnd bool) string {
	a := &author{Rand: random, heaps: []string{"a", "b", "c"}[:heaps]}
	a.scope = a.heaps
	all := strings.Join(a.heaps, ", ")
	text := fmt.Sprintf("heaps = %d\n\ndef helper(x, y):\n    if x > y + 1:\n        return x - y\n    return x %% 2\n\n"+
		"def meets(x, y):\n    for i in range(x):\n        if 2 * i == y:\n            return True\n    return False\n\n"+
		"def moves(position):\n    %s = position\n    out = []\n", heaps, all)
	for range 1 + a.IntN(3) {
		text += a.statement("    ", mustEnd)
	}
	return text + "    return out\n"
}

func (a *author) oneOf(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) small() int { return 1 + a.IntN(4) }

func (a *author) number(depth int) string {
	if depth == 0 || a.IntN(3) == 0 {
		return a.oneOf(a.oneOf(a.scope...), a.oneOf(a.scope...), fmt.Sprint(a.IntN(6)))
	}
	x, y := a.number(depth-1), a.number(depth-1)
	return fmt.Sprintf(a.oneOf(
		"(%[1]s + %[2]s)", "(%[1]s - %[2]s)", "(%[1]s + %[3]d)", "(%[3]d * %[1]s)", "(%[1]s // %[3]d)", "(%[1]s %% %[3]d)",
		"(%[1]s // -%[3]d)", "(%[1]s %% -%[3]d)", "min(%[1]s, %[2]s)", "max(%[1]s, %[2]s)", "abs(%[1]s - %[2]s)",
		"(%[1]s if %[4]s else %[2]s)", "(%[1]s & 3)", "(%[1]s >> 1)", "helper(%[1]s, %[2]s)",
		"sorted([%[1]s, %[2]s, %[3]d])[1]", "[2, %[1]s, 0][%[2]s %% 3]",
	), x, y, a.small(), a.condition(depth-1))
}

func (a *author) condition(depth int) string {
	x, y := a.number(depth), a.number(depth)
	switch choice := a.IntN(12); {
	case choice == 0 && depth > 0:
		return fmt.Sprintf("(%s %s %s)", a.condition(depth-1), a.oneOf("and", "or", "and not"), a.condition(depth-1))
	case choice == 1:
		return fmt.Sprintf("(%s in (1, 4, %s))", x, y)
	case choice == 2:
		return fmt.Sprintf("meets(%s, %s)", x, y)
	}
	return fmt.Sprintf("(%s %s %s)", x, a.oneOf("<", "<=", "==", "!=", ">", ">="), y)
}

func (a *author) statement(indent string, mustEnd bool) string {
	counter, inner, outer := fmt.Sprint("k", len(a.scope)), indent+"    ", a.scope
	loops := len(a.scope) - len(a.heaps)
	switch choice := a.IntN(10); {
	case choice == 0 && loops == 0:
		return fmt.Sprintf("%sif %s:\n%sreturn %s\n", indent, a.condition(1), inner, a.oneOf("[]", "out"))
	case choice < 2:
		return fmt.Sprintf("%sif %s:\n%s", indent, a.condition(1), a.statement(inner, mustEnd))
	case loops > 0 && choice < 9 || loops > 1:
		return a.move(indent, mustEnd)
	}
	heap := a.oneOf(a.heaps...)
	text := fmt.Sprintf("%sfor %s in %s:\n", indent, counter, a.oneOf(
		fmt.Sprintf("range(1, %s + 1)", heap), fmt.Sprintf("range(%d, %s + 1, %d)", a.small(), a.number(1), a.small()),
		fmt.Sprintf("range(%s, 0, -%d)", heap, a.small()), fmt.Sprintf("[%d, %d, 7]", a.small(), a.small()),
		fmt.Sprintf("range(1, %d)", 2+a.IntN(9))))
	a.scope = append(outer[:len(outer):len(outer)], counter)
	if a.IntN(4) == 0 {
		text += fmt.Sprintf("%sif %s:\n%s    %s\n", inner, a.condition(1), inner, a.oneOf("break", "continue", "return out"))
	}
	text += a.statement(inner, mustEnd)
	a.scope = outer
	return text
}

func (a *author) move(indent string, mustEnd bool) string {
	counter, left, checks := a.scope[len(a.scope)-1], make([]string, len(a.heaps)), []string{}
	for i, heap := range a.heaps {
		left[i] = a.oneOf(heap, heap+" - "+counter, heap+" - "+counter, heap+" - "+a.number(1), a.number(2))
		checks = append(checks, left[i]+" >= 0")
	}
	if mustEnd || a.IntN(2) == 0 {
		checks = append(checks, strings.Join(left, " + ")+" < "+strings.Join(a.heaps, " + "))
	}
	position := strings.Join(left, ", ")
	return fmt.Sprintf("%sif %s:\n%s    out.append((%s))\n", indent, strings.Join(checks, " and "), indent, position)
}
