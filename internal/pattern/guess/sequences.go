package guess

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/engine/period"
)

const periodKind = "period"

// sequenceRules proposes rules for the entries of heaps 0, 1, 2, …, simplest first.
func sequenceRules(seen []uint32, of claim.Subject) []Rule {
	if of == claim.Values {
		return slices.Concat(periodic(seen, of), withSaltus(seen), halving(seen))
	}
	var losing []int64
	for n, entry := range seen {
		if entry == 0 {
			losing = append(losing, int64(n))
		}
	}
	return slices.Concat(periodic(seen, of), polynomial(losing), recurrent(losing), onDigits(seen))
}

// settledPeriod finds a period that covers the second half of the entries, and shows twice.
func settledPeriod(entries []uint32) (start, length int, found bool) {
	start, length, found = period.OfTail(entries, len(entries)/3)
	return start, length, found && start <= len(entries)/2 && 2*length <= len(entries)-start
}

// repeating predicts by a period, each of which adds a saltus.
func repeating(seen []uint32, start, length int, saltus uint32) func(nat.Nat) (nat.Nat, bool) {
	return func(n nat.Nat) (nat.Nat, bool) {
		if n.Clamp() < start {
			return nat.New(uint64(seen[n.Clamp()])), true
		}
		laps, rest := n.Sub(nat.FromInt(start)).DivMod(nat.FromInt(length))
		return laps.Mul(nat.New(uint64(saltus))).Add(nat.New(uint64(seen[start+rest.Clamp()]))), true
	}
}

func list[T any](items []T) string {
	const most = 40
	text := strings.ReplaceAll(strings.Trim(fmt.Sprint(items[:min(len(items), most)]), "[]"), " ", ", ")
	if len(items) > most {
		text += ", …"
	}
	return text
}

func periodic(seen []uint32, of claim.Subject) []Rule {
	start, length, found := settledPeriod(seen)
	if !found {
		return nil
	}
	text := fmt.Sprintf("the values have period %d from heap %d: %s", length, start, list(seen[start:start+length]))
	if of != claim.Values {
		text = losingPeriodText(seen, start, length)
	}
	return []Rule{heapRule(periodKind, text, repeating(seen, start, length, 0))}
}

func losingPeriodText(seen []uint32, start, length int) string {
	var early, residues []int
	for n, entry := range seen[:start+length] {
		if entry == 0 && n < start {
			early = append(early, n)
		} else if entry == 0 {
			residues = append(residues, n%length)
		}
	}
	slices.Sort(residues)
	text := fmt.Sprintf("the losing heaps are %s modulo %d", list(residues), length)
	switch {
	case len(residues)+len(early) == 0:
		return "no heap loses"
	case len(residues) == 0:
		return "no heap loses but " + list(early)
	case length == 1:
		text = "every heap loses"
	case slices.Equal(residues, []int{0}):
		text = fmt.Sprintf("the losing heaps are the multiples of %d", length)
	}
	if start > 0 {
		text += fmt.Sprintf(" from heap %d on", start)
	}
	if len(early) > 0 {
		text += ", and before that " + list(early)
	}
	return text
}

// withSaltus finds a period of the differences between neighbours.
func withSaltus(seen []uint32) []Rule {
	steps := make([]uint32, len(seen)-1)
	for n := range steps {
		steps[n] = seen[n+1] - seen[n]
	}
	start, length, found := settledPeriod(steps)
	if !found || seen[start+length] <= seen[start] {
		return nil
	}
	saltus := seen[start+length] - seen[start]
	text := fmt.Sprintf("the values have period %d with saltus %d from heap %d: %s, and each further %[1]d heaps add %[2]d", length, saltus, start, list(seen[start:start+length]))
	if start == 0 && length == 1 && saltus == 1 && seen[0] == 0 {
		text = "a heap's value is its size"
	}
	return []Rule{heapRule(periodKind, text, repeating(seen, start, length, saltus))}
}

// longestWalk bounds the length of a heap for rules that cost a step for each digit.
const longestWalk = 1 << 17

// onDigits proposes that the losing heaps are told by one feature of their digits.
func onDigits(seen []uint32) (found []Rule) {
	const exceptions = 3 // the first heaps need not follow the rule
	zeckendorf := func(n nat.Nat) []int { return slices.Collect(fib.Zeckendorf(n)) }
	features := []struct {
		name string
		of   func(nat.Nat) int
	}{
		{"ones in binary", func(n nat.Nat) int { return strings.Count(n.Big().Text(2), "1") }},
		{"trailing zeros in binary", func(n nat.Nat) int { return int(n.Big().TrailingZeroBits()) }},
		{"digits in binary", nat.Nat.BitLen},
		{"terms in the Zeckendorf sum", func(n nat.Nat) int { return len(zeckendorf(n)) }},
		{"trailing zeros in Zeckendorf digits", func(n nat.Nat) int { return zeckendorf(n)[0] - 2 }},
		{"Zeckendorf digits", func(n nat.Nat) int { return slices.Max(zeckendorf(n)) - 1 }},
	}
	for _, test := range countTests() {
		for _, feature := range features {
			text := fmt.Sprintf("a heap loses when its number of %s is %s", feature.name, test.name)
			var odd []int
			for n := range exceptions {
				if n == 0 && seen[0] == 0 || n > 0 && test.holds(feature.of(nat.FromInt(n))) != (seen[n] == 0) {
					odd = append(odd, n)
				}
			}
			for _, n := range odd {
				text += fmt.Sprintf("; heap %d %s", n, []string{"loses", "wins"}[seen[n]])
			}
			found = append(found, heapRule("digits", text, func(n nat.Nat) (nat.Nat, bool) {
				if n.Clamp() < exceptions {
					return verdict(seen[n.Clamp()] == 0), true
				}
				return verdict(test.holds(feature.of(n))), true
			}))
		}
	}
	return found
}

type countTest struct {
	name  string
	holds func(int) bool
}

func countTests() []countTest {
	tests := []countTest{{"even", func(n int) bool { return n%2 == 0 }}, {"odd", func(n int) bool { return n%2 == 1 }}}
	for k := range 4 {
		tests = append(tests,
			countTest{fmt.Sprint(k), func(n int) bool { return n == k }},
			countTest{fmt.Sprint("at most ", k), func(n int) bool { return n <= k }},
			countTest{fmt.Sprint("more than ", k), func(n int) bool { return n > k }},
			countTest{fmt.Sprint(k, " modulo 3"), func(n int) bool { return n%3 == k }})
	}
	return tests
}
