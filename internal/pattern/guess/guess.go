// Package guess finds the rule that some small cases follow. It proposes rules,
// simplest first, from a few of the cases, and keeps the first that also fits at
// least ten times as many that it had not seen. What it finds is not proven.
package guess

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern"
)

// Shares says how cases are split: one share is seen, and the others test.
const Shares = 11

// FewestSeen is the least number of heaps from which a rule can be proposed.
const FewestSeen = 4

// Example is a small state with its true entry.
type Example struct {
	State nat.Tuple
	Entry uint32
}

// ForHeaps returns the simplest rule for the entries of heaps 0, 1, 2, …, or nil. It
// sees the first len(entries)/Shares of them.
func ForHeaps(work *budget.Work, entries []uint32, of claim.Subject) pattern.Rule {
	seen := entries[:len(entries)/Shares]
	if len(seen) < FewestSeen {
		return nil
	}
	examples := make([]Example, len(entries))
	for heap, entry := range entries {
		examples[heap] = Example{nat.Tuple{nat.FromInt(heap)}, entry}
	}
	return firstFitting(work, heapRules(seen, of), examples)
}

// ForRows returns the simplest rule for states of so many heaps, or of any number if
// that is 0, or nil. These rules have no fitted part, so every example is a test.
func ForRows(work *budget.Work, examples []Example, heaps int, of claim.Subject) pattern.Rule {
	return firstFitting(work, rowRules(heaps, of), examples)
}

func firstFitting(work *budget.Work, candidates []pattern.Rule, examples []Example) pattern.Rule {
	for _, rule := range candidates {
		refutes := func(e Example) bool {
			entry, err := rule.At(work, e.State)
			return err != nil || !entry.Is(uint64(e.Entry))
		}
		if !slices.ContainsFunc(examples, refutes) {
			return rule
		}
	}
	return nil
}

// heapRules proposes rules for single heaps, simplest first.
func heapRules(seen []uint32, of claim.Subject) []pattern.Rule {
	if of == claim.Values {
		return slices.Concat(periods(seen), periodsWithSaltus(seen), halvings(seen))
	}
	var losing []int64
	for heap, entry := range seen {
		if entry == 0 {
			losing = append(losing, int64(heap))
		}
	}
	return slices.Concat(periods(seen), polynomials(losing), recurrences(losing), digitRules(seen))
}
