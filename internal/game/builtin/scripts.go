package builtin

import (
	"fmt"

	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/game"
)

// The rules of the built-in games as files, for the prover, which knows nothing else of them.

var _ = []game.Scripted{nim{}, takeSet{}, &times{}, &wythoff{}, &splitting{}, staircase{}, ordered{}}

func (nim) Script(heaps int) string { return takingScript(heaps, "range(1, n + 1)") }

func (g takeSet) Script(heaps int) string {
	var ranges []string
	for _, takes := range g.ranges {
		ranges = append(ranges, fmt.Sprintf("range(%s, min(n, %s) + 1)", takes.lo, takes.hi))
	}
	return takingScript(heaps, ranges...)
}

// takingScript returns the rules of one heap, or of several as a row, given the ranges of the takes from a heap n.
func takingScript(heaps int, ranges ...string) string {
	script := "def moves(n):\n    out = []\n"
	line := "    out += [n - k for k in %s]\n"
	if heaps > 1 {
		script = fmt.Sprintf("heaps = %d\n\ndef moves(row):\n    out = []\n    for i, n in enumerate(row):\n", heaps)
		line = "        out += [row[:i] + (n - k,) + row[i + 1:] for k in %s]\n"
	}
	for _, takes := range ranges {
		script += fmt.Sprintf(line, takes)
	}
	return script + "    return out\n"
}

func (g *times) Script(int) string {
	return fmt.Sprintf(`def start(chips):
    return (chips, chips - 1)

def moves(position):
    chips, limit = position
    return [(chips - t, min(%s * t // %s, chips - t)) for t in range(1, min(chips, limit) + 1)]
`, g.ladder.K.Num, g.ladder.K.Den)
}

func (*wythoff) Script(int) string {
	return `heaps = 2

def moves(position):
    a, b = position
    return ([(a - k, b) for k in range(1, a + 1)] +
            [(a, b - k) for k in range(1, b + 1)] +
            [(a - k, b - k) for k in range(1, min(a, b) + 1)])
`
}

func (staircase) Script(int) string {
	return `heaps = "any"

def moves(steps):
    out = []
    for i in range(len(steps)):
        for k in range(1, steps[i] + 1):
            after = list(steps)
            after[i] -= k
            if i > 0:
                after[i - 1] += k
            out.append(tuple(after))
    return out
`
}

func (ordered) Script(int) string {
	return `heaps = "any"

def moves(piles):
    for i in range(len(piles)):
        if piles[i] > 0:
            return [piles[:i] + (rest,) + piles[i + 1:] for rest in range(piles[i])]
    return []
`
}

func (g *splitting) Script(int) string {
	script := "def moves(n):\n    out = []\n"
	for take := range g.code.Largest() + 1 {
		if g.code.Allows(take, octal.Nothing) {
			script += fmt.Sprintf("    if n == %d:\n        out.append(0)\n", take)
		}
		if g.code.Allows(take, octal.OneHeap) {
			script += fmt.Sprintf("    if n > %d:\n        out.append(n - %[1]d)\n", take)
		}
		if g.code.Allows(take, octal.TwoHeaps) {
			chips := take
			if g.code.Unequal {
				chips++
			}
			script += fmt.Sprintf("    out += [parts(a, n - %d - a) for a in range(1, (n - %d) // 2 + 1)]\n",
				take, chips)
		}
	}
	return script + "    return out\n"
}
