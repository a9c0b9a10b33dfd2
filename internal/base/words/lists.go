package words

import (
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/nat"
)

// MostListed is how many numbers a sentence lists before it says how many more there are.
const MostListed = 24

// longestList is how many items List writes.
const longestList = 40

// List writes "1, 2, 3", and cuts a long list short.
func List[T any](items []T) string {
	var texts []string
	for _, item := range items[:min(len(items), longestList)] {
		texts = append(texts, fmt.Sprint(item))
	}
	if len(items) > longestList {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}

// Finite is List for items that a reader might take to go on for ever. If it is cut, it gives the last and the count.
func Finite[T any](items []T) string {
	if len(items) <= longestList {
		return List(items)
	}
	return fmt.Sprintf("%s, %v (%d in all)", List(items), items[len(items)-1], len(items))
}

// Alternatives writes "0, 2 or 5", and an evenly spaced run as "0, 2, …, 498".
// There must be at least one number.
func Alternatives(numbers []nat.Nat) string {
	const shortestRun = 6
	var items []string
	for len(numbers) > 0 && len(items) < MostListed {
		run := evenRun(numbers)
		if run < shortestRun {
			run = 1
			items = append(items, numbers[0].Brief())
		} else {
			items = append(items, nat.Join(numbers[:2], ", ")+", …, "+numbers[run-1].Brief())
		}
		numbers = numbers[run:]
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

// evenRun counts the first numbers that are evenly spaced.
func evenRun(numbers []nat.Nat) int {
	run := min(2, len(numbers))
	for run < len(numbers) && numbers[run].Add(numbers[0]).Equal(numbers[run-1].Add(numbers[1])) {
		run++
	}
	return run
}

// Range writes "3", "3 or 4" or "3 to 9".
func Range(lo, hi nat.Nat) string {
	switch {
	case lo.Equal(hi):
		return lo.Brief()
	case lo.Inc().Equal(hi):
		return lo.Brief() + " or " + hi.Brief()
	}
	return lo.Brief() + " to " + hi.Brief()
}

// Residues names the numbers that have one of some rising residues, as in "0 or 2 modulo 5".
func Residues(residues []nat.Nat, modulus nat.Nat) string {
	if len(residues) == 1 {
		return ResidueRange(residues[0], residues[0], modulus)
	}
	return Alternatives(residues) + " modulo " + modulus.Brief()
}

// ResidueRange names the numbers whose residues are lo to hi, as in "a multiple of 4".
func ResidueRange(lo, hi, modulus nat.Nat) string {
	switch {
	case modulus.Is(2) && lo.Equal(hi):
		return "an " + Parity(lo.Clamp()) + " number"
	case hi.IsZero():
		return "a multiple of " + modulus.Brief()
	}
	return Range(lo, hi) + " modulo " + modulus.Brief()
}

// Term is a multiple of something in a sum. An empty Name is the unit.
type Term struct {
	Factor int64
	Name   string
}

// Sum writes a sum of multiples, such as "2n − 1".
func Sum(terms ...Term) string {
	var text string
	for _, term := range terms {
		sign, size := " + ", term.Factor
		if size < 0 {
			sign, size = " − ", -size
		}
		if size == 1 && term.Name != "" {
			text += sign + term.Name
		} else if size != 0 {
			text += fmt.Sprint(sign, size, term.Name)
		}
	}
	if text == "" {
		return "0"
	}
	return strings.TrimSpace(strings.TrimPrefix(text, " + "))
}
