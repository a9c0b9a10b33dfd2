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
	text := fmt.Sprintf("heaps = %d\n%s\ndef moves(position):\n    %s = position\n    out = []\n", heaps, helpers, all)
	for range 1 + a.IntN(3) {
		text += a.statement("    ", mustEnd)
	}
	if strings.Contains(text, "return out") {
		return text + "    return out\n"
	}
	return text + "    return " + a.oneOf("out", "[q for q in out if q != position]", "out[::-1]") + "\n"
}

const helpers = `
def helper(x, y):
    if x > y + 1:
        return x - y
    return x % 2

def meets(x, y):
    for i in range(x):
        if 2 * i == y:
            return True
    return False

def takes(x):
    found = [1]
    for i in range(2, x):
        if i % 3 == 0:
            found.append(i // 2)
        if i == 11:
            break
    return found
`

func (a *author) oneOf(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) small() int { return 1 + a.IntN(4) }

func (a *author) number(depth int) string {
	if depth == 0 || a.IntN(3) == 0 {
		return a.oneOf(a.oneOf(a.scope...), a.oneOf(a.scope...), fmt.Sprint(a.IntN(6)))
	}
	x, y := a.number(depth-1), a.number(depth-1)
	return fmt.Sprintf(a.oneOf(
		"(%[1]s + %[2]s)", "(%[1]s - %[2]s)", "(%[1]s + %[3]d)", "(%[3]d * %[1]s)",
		"(%[1]s // %[3]d)", "(%[1]s %% %[3]d)",
		"(%[1]s // -%[3]d)", "(%[1]s %% -%[3]d)", "min(%[1]s, %[2]s)", "max(%[1]s, %[2]s)", "abs(%[1]s - %[2]s)",
		"(%[1]s if %[4]s else %[2]s)", "(%[1]s & 3)", "(%[1]s >> 1)", "helper(%[1]s, %[2]s)",
		"sorted([%[1]s, %[2]s, %[3]d])[1]", "[2, %[1]s, 0][%[2]s %% 3]",
	), x, y, a.small(), a.condition(depth-1))
}

func (a *author) condition(depth int) string {
	x, y := a.number(depth), a.number(depth)
	switch choice := a.IntN(14); {
	case choice == 0 && depth > 0:
		return fmt.Sprintf("(%s %s %s)", a.condition(depth-1), a.oneOf("and", "or", "and not"), a.condition(depth-1))
	case choice == 1:
		return fmt.Sprintf("(%s in (1, 4, %s))", x, y)
	case choice == 2:
		return fmt.Sprintf("meets(%s, %s)", x, y)
	case choice == 3:
		return fmt.Sprintf(a.oneOf("any([3 * e == %s for e in range(%s)])", "all([e != %s for e in takes(%s)])",
			"(%s in takes(%s))", "(not [e for e in range(%s, %s, 2) if e %% 3])"), x, y)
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
	text := a.loopHead(indent, counter)
	jump := a.oneOf("break", "continue", "return out")
	if loops == 0 && a.IntN(6) == 0 { // the order of such a list is out of reach
		text, jump = fmt.Sprintf("%sfor %s in takes(%s):\n", indent, counter, a.oneOf(a.heaps...)), "continue"
	}
	a.scope = append(outer[:len(outer):len(outer)], counter)
	if a.IntN(4) == 0 {
		text += fmt.Sprintf("%sif %s:\n%s    %s\n", inner, a.condition(1), inner, jump)
	}
	text += a.statement(inner, mustEnd)
	a.scope = outer
	return text
}

func (a *author) loopHead(indent, counter string) string {
	heap := a.oneOf(a.heaps...)
	if a.IntN(6) == 0 {
		return fmt.Sprintf("%[1]s%[2]s = 0\n%[1]swhile %[2]s < %[3]s:\n%[1]s    %[2]s += %[4]d\n",
			indent, counter, heap, a.small())
	}
	return fmt.Sprintf("%sfor %s in %s:\n", indent, counter, a.oneOf(
		fmt.Sprintf("range(1, %s + 1)", heap), fmt.Sprintf("range(%d, %s + 1, %d)", a.small(), a.number(1), a.small()),
		fmt.Sprintf("range(%s, 0, -%d)", heap, a.small()), fmt.Sprintf("[%d, %d, 7]", a.small(), a.small()),
		fmt.Sprintf("range(1, %d)", 2+a.IntN(9))))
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
