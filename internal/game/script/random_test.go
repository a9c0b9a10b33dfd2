package script

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// author writes random rules. They are mostly well typed, and now and then not.
type author struct {
	*rand.Rand
	numbers, lists, pairs []string // the variables that are in scope
	mayCall               bool
	inLoop                bool
	shape                 int // 1 for a number, 2 for a pair, 0 for a row
}

func (a *author) oneOf(choices ...string) string { return choices[a.IntN(len(choices))] }

// fill replaces each $ and capital of one of the templates by a random expression of its type.
func (a *author) fill(depth int, templates ...string) string {
	var text strings.Builder
	template := a.oneOf(templates...)
	for i := 0; i < len(template); i++ {
		if template[i] != '$' {
			text.WriteByte(template[i])
			continue
		}
		i++
		kind := template[i]
		if depth > 0 && a.IntN(300) == 0 {
			kind = "NCLTP"[a.IntN(5)]
		}
		text.WriteString(a.expression(kind, depth-1))
	}
	return text.String()
}

// expression writes a Number, Condition, List, Tuple, Pair, Range, Sequence, Move or All the moves.
func (a *author) expression(kind byte, depth int) string {
	switch kind {
	case 'N':
		return a.number(depth)
	case 'C':
		return a.fill(depth, "($N < $N)", "($N <= $N)", "($N == $N)", "($N != $N)", "($N > $N)", "($N >= $N)",
			"($N % 3 == 0)", "$N", a.ifDeep(depth, "True", "($C and $C)", "($C or $C)", "(not $C)", "($N in $S)",
				"($N not in $S)", "is_prime($N)", "($P == $P)", "($T != $T)", "($P in STEPS)", "$L", "($N in SET)",
				"any([e > $N for e in $S])", "all([e % 2 for e in $S])", "bool($N)", `(type($N) == "int")`,
				"(tuple($L) in STEPS)", "($P in [tuple($L), $P])"))
	case 'R':
		return a.fill(min(depth, 2), "range($N % 700)", "range(1, $N % 90)", "range(1, 40)", "range($N % 50, -3, -2)",
			"range(2, $N % 600, 3)", "range($N % 9, $N % 60, $N % 4)", "range(-20, 20)")
	case 'S':
		return a.fill(depth, "$R", "$R", "$L", "$T")
	case 'L':
		if depth <= 0 {
			return a.oneOf(append(a.lists, "TABLE", "[1, 3]", "[]")...)
		}
		return a.fill(depth, "[$N, $N]", "list($S)", "sorted($S)", "reversed($S)", "($L + $L)", "$L[$N % 4:]",
			"$L[:$N % 5 - 2]", "$L[::-1]", "([$N] * ($N % 4))", "factors($N % 999 + 1)", "divisors($N % 99)",
			`[int(d) for d in str($N).elems() if d != "0"]`,
			`[len(str($N)) for d in str($N).elems() if d in ("1", "07", str($N))]`,
			"ROWS[$N % 8 - 4]", "BY_KEY[$N % 4]", "[e - d for e, d in zip($L, $T)]",
			"($L if $C else $L)", "list(set($S))", "["+a.comprehension(depth, "$N")+"]", a.ifMayCall("g($L, $N)", "$L"))
	case 'T':
		return a.fill(depth, "(1, 2, 5)", "LONG", "$P", a.ifDeep(depth, "(2, 1)", "tuple($S)", "($T + $T)",
			"$T[1:]", "($N,)", "()", "UNEVEN[$N % 3]"))
	case 'P':
		if len(a.pairs) > 0 && a.IntN(2) == 0 {
			return a.oneOf(a.pairs...)
		}
		return a.fill(depth, "($N, $N)", "STEPS[$N % 3]")
	case 'M':
		position := [...]string{"tuple([abs(e) for e in $T])", "abs($N)", "(abs($N), abs($N))"}[a.shape]
		return a.fill(depth+1, position, position, position, [...]string{"$T", "$N", "$P"}[a.shape],
			strings.ReplaceAll(a.oneOf("parts(@, @)", "parts()", "(@ if $C else @)", "parts(copies($N % 4, @), @)",
				"parts(*[@, @])"), "@", position))
	}
	if depth <= 0 {
		return a.fill(0, "[$M]")
	}
	moves := "[" + a.comprehension(depth, "$M") + "]"
	return a.fill(depth, moves, moves, moves, "[$M, $M]", "[]",
		a.ifDeep(depth, "[]", "$A + $A", "($A if $C else $A)", "sorted($A)", "list(set($A))",
			a.ifMayCall("h($N)", "$A")))
}

// ifDeep returns one of the templates, or if the expression must end, the plain one.
func (a *author) ifDeep(depth int, plain string, templates ...string) string {
	if depth <= 0 {
		return plain
	}
	return a.oneOf(templates...)
}

func (a *author) ifMayCall(call, otherwise string) string {
	if a.mayCall {
		return call
	}
	return otherwise
}

func (a *author) number(depth int) string {
	if depth <= 0 || a.IntN(4) == 0 {
		switch a.IntN(40) {
		case 0:
			return a.oneOf("(1 << 62)", "3037000500", "4294967296", "(-9223372036854775807 - 1)", "(1 << 61)",
				"(1 << 64)")
		case 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12:
			return a.oneOf("0", "1", "2", "3", "7", "(-1)", "64", "K")
		}
		return a.numbers[max(a.IntN(len(a.numbers)), a.IntN(len(a.numbers)))]
	}
	return a.fill(depth, "($N + $N)", "($N - $N)", "($N - $N)", "($N * $N)", "($N * 2)", "($N // 3)", "($N % 5)",
		"min($N, $N)", "max($N, $N)", "($N if $C else $N)", a.ifMayCall("f($N)", "(-$N)"),
		a.oneOf("($N // $N)", "($N % $N)", "($N & $N)", "($N | $N)", "($N ^ $N)", "($N >> ($N % 70))",
			"($N << ($N % 9))",
			"(~$N)", "abs($N)", "($N or $N)", "($N and $N)", "gcd($N, $N)", "isqrt($N)", "pow($N, $N % 5)"),
		a.oneOf("popcount($N)", "bit_length($N)", "len($S)", "sum($S)", "min($S)", "TABLE[$N % 5]", "$L[$N % 3 - 1]",
			"$P[0]", "$P[$N % 2]", "int($N > $N)", "max([e for e in $S] + [0])", "$L.index($N)",
			a.ifMayCall("two($N, y = $N)", "+$N"), a.ifMayCall("two($N)", "+$N"), "(lambda e: e + $N)($N)",
			a.ifMayCall("two(*$T)", "+$N")))
}

func (a *author) fresh(prefix string) string { return fmt.Sprint(prefix, a.IntN(4)) }

func (a *author) comprehension(depth int, element string) string {
	inner, clauses := *a, ""
	for range 1 + a.IntN(5)/4 {
		name := a.fresh("t")
		clauses += inner.fill(depth, " for "+name+" in $S", " for "+name+" in $R", " for _, "+name+" in enumerate($S)",
			" for "+name+", _ in STEPS")
		inner.numbers = append(inner.numbers[:len(inner.numbers):len(inner.numbers)], name, name)
		clauses += inner.fill(depth, "", " if $C", " if "+name+" % 3 != 1", " if is_prime("+name+")")
	}
	return inner.fill(depth, element) + clauses
}

// block writes some statements. What it sets is in scope only within it, unless it was before.
func (a author) block(indent string, depth int, result string) (text string) {
	for range 1 + a.IntN(4) {
		text += a.statement(indent, depth, result)
	}
	return text
}

func (a *author) statement(indent string, depth int, result string) string {
	line := func(templates ...string) string { return indent + a.fill(3, templates...) + "\n" }
	set := func(scope *[]string, prefix, template string) string {
		name := a.fresh(prefix)
		text := line(name + " = " + template)
		*scope = append((*scope)[:len(*scope):len(*scope)], name)
		return text
	}
	inner := indent + "  "
	switch choice := a.IntN(14); {
	case choice < 2:
		return set(&a.numbers, "v", "$N")
	case choice == 2:
		return set(&a.lists, "l", "$L")
	case choice == 3:
		return set(&a.pairs, "q", "$P")
	case choice == 4:
		x, y := a.oneOf(a.numbers...), a.oneOf(a.numbers...)
		return line(x+" += $N", x+" = $N", x+", "+y+" = $P", x+", "+y+" = "+y+", "+x)
	case choice == 5 && len(a.lists) > 0:
		l := a.oneOf(a.lists...)
		return line(l+".append($N)", l+" += $S", l+".extend($S)", l+"[$N % 2] = $N", l+"[-1] -= $N", l+".pop()",
			l+".remove($N)")
	case choice < 8 && depth > 0:
		text := line("if $C:") + a.block(inner, depth-1, result)
		if a.IntN(2) == 0 {
			text += indent + "else:\n" + a.block(inner, depth-1, result)
		}
		return text
	case choice < 10 && depth > 0:
		body, name := *a, a.fresh("i")
		body.inLoop, body.numbers = true, append(a.numbers[:len(a.numbers):len(a.numbers)], name, name)
		head := line("for "+name+" in $R:", "for "+name+" in $S:")
		if a.IntN(5) == 0 {
			head = line("w = $N % 9") + indent + "while w > 0:\n" + inner + "w -= 1\n" + inner + name + " = w\n"
		}
		return head + body.block(inner, depth-1, result)
	case choice == 10 && a.inLoop:
		return line("if $C: continue", "if $C: continue", "if $C: break")
	case choice == 11:
		return line("if $C: return " + result)
	case result == "$A":
		move := a.fill(3, "$M")
		return line("out.append($M)", "out.append($M)", "if $C: out.append($M)", "out += $A", "out.extend($A)",
			a.oneOf("out = out + $A", "if $C and "+move+" not in out: out.append("+move+")",
				"if $M not in out: out.append($M)"))
	}
	return line("pass")
}

func (a author) function(head, first, result, last string) string {
	return "def " + head + ":\n  " + first + "\n" + a.block("  ", 2, result) + "  return " + a.fill(4, last) + "\n"
}

// randomRules returns the text of a file.
func randomRules(random *rand.Rand) (source string, shape int) {
	a := author{Rand: random, shape: random.IntN(3), numbers: []string{"x"}}
	source = "K = 3\nTABLE = [4, 0, 9, 1, 7]\nLONG = tuple(range(3, 60, 3))\nSET = set(range(0, 90, 4))\n" +
		"ROWS = [[1], [], [2, 5]]\nBY_KEY = {0: [3, 1], 2: [4], 1: []}\nUNEVEN = ((1, 2), (3,), ())\n" +
		"STEPS = [(1, 0), (0, 2), (3, 3)]\n" + "heaps = " + [...]string{`"any"`, "1", "2"}[a.shape] + "\n"
	source += a.function("f(x)", "pass", "$N", "$N")
	source += a.function("two(x, y = 2)", "x += y", "$N", "$N")
	source += a.function("h(x)", "out = []", "$A", a.oneOf("out", "$A"))
	withList := a
	withList.lists = []string{"given"}
	source += withList.function("g(given, x)", "pass", "$L", "$L")

	a.mayCall, a.numbers = true, []string{"x", "y"}
	unpack := [...]string{"x, y = len(p), sum(p); row = list(p)", "x = p; y = p // 2", "x, y = p"}[a.shape]
	if a.shape == 0 {
		a.lists = []string{"row"}
	}
	if a.IntN(3) == 0 {
		return source + "def moves(p):\n  " + unpack + "\n  return " + a.fill(4, "$A") + "\n", a.shape
	}
	return source + a.function("moves(p)", unpack+"; out = []", "$A", a.oneOf("out", "out", "out + $A",
		"sorted(out)")), a.shape
}
