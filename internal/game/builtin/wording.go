package builtin

import (
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// mostListed is how many numbers a sentence lists before it says how many more there are.
const mostListed = 24

// orList writes "0, 2 or 5", and an evenly spaced run as "0, 2, …, 498".
func orList(numbers []nat.Nat) string {
	const shortestRun = 6
	var items []string
	for len(numbers) > 0 && len(items) < mostListed {
		run := min(2, len(numbers))
		for run < len(numbers) && numbers[run].Add(numbers[0]).Equal(numbers[run-1].Add(numbers[1])) {
			run++
		}
		if run < shortestRun {
			items, numbers = append(items, numbers[0].Brief()), numbers[1:]
		} else {
			items, numbers = append(items, nat.Join(numbers[:2], ", ")+", …, "+numbers[run-1].Brief()), numbers[run:]
		}
	}
	if len(numbers) > 0 {
		items = append(items, fmt.Sprintf("one of %d more", len(numbers)))
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " or " + items[last]
}

// residueRule names the heaps whose residues are listed in words.
func residueRule(residues string, modulus nat.Nat) string {
	switch {
	case modulus.Is(2) && residues == "0":
		return "an even number"
	case modulus.Is(2) && residues == "1":
		return "an odd number"
	case residues == "0":
		return "a multiple of " + modulus.Brief()
	}
	return residues + " modulo " + modulus.Brief()
}

// rangeText writes "3", "3 or 4" or "3 to 9".
func rangeText(lo, hi nat.Nat) string {
	switch {
	case lo.Equal(hi):
		return lo.Brief()
	case lo.Inc().Equal(hi):
		return lo.Brief() + " or " + hi.Brief()
	}
	return lo.Brief() + " to " + hi.Brief()
}

// choose returns yes if the condition holds, and otherwise no.
func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// saying returns an explanation that is already written.
func saying(steps ...string) func() (game.Explanation, error) {
	return func() (game.Explanation, error) { return game.Explanation{Steps: steps}, nil }
}

// binaryTable lines up heaps in binary over a last row, unless they would not fit a screen.
func binaryTable(heaps []nat.Nat, label string, lastRow func(column int) string) (rows []string, fits bool) {
	var largest nat.Nat
	for _, heap := range heaps {
		largest = nat.Max(largest, heap)
	}
	if len(heaps) > mostListed || largest.BitLen() > 64 {
		return nil, false
	}
	row := func(label string, digit func(column int) string, width int) string {
		var digits []string
		for column := max(largest.BitLen(), 1) - 1; column >= 0; column-- {
			digits = append(digits, fmt.Sprintf("%*s", choose(len(heaps) > 9, 2, 1), digit(column)))
		}
		return fmt.Sprintf("  %*s | %s", width, label, strings.Join(digits, " "))
	}
	width := max(len(label), len(largest.String()))
	for _, heap := range heaps {
		rows = append(rows, row(heap.String(), func(column int) string { return choose(heap.Bit(column), "1", "0") }, width))
	}
	return append(rows, row(label, lastRow, width)), true
}
