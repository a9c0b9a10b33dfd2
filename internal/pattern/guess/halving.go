package guess

import (
	"slices"

	"example.com/takeaway/internal/pattern"
)

// halvings proposes values that follow from those at a half or a third of the heap.
func halvings(seen []uint32) (found []pattern.Rule) {
	const fewestForEachBranch = 8
	for base := 2; base <= 3 && len(seen) >= fewestForEachBranch*base; base++ {
		rule := pattern.Halving{Start: slices.Clone(seen[:pattern.FirstBranch*base])}
		for digit := range base {
			if branch, fits := fitBranch(seen, int64(base), int64(digit)); fits {
				rule.Branches = append(rule.Branches, branch)
			}
		}
		if len(rule.Branches) == base {
			found = append(found, rule)
		}
	}
	return found
}

// fitBranch tries a few multiples of f(n) or f(n−1). What such a multiple leaves of
// f(base·n + digit) must be linear in n, so the first two n give its slope and offset.
func fitBranch(seen []uint32, base, digit int64) (pattern.Branch, bool) {
	const first = pattern.FirstBranch
	end := (int64(len(seen)) - digit + base - 1) / base // the first n whose heap is not seen
	for _, b := range []pattern.Branch{{}, {Scale: 1}, {Scale: 1, Back: 1}, {Scale: 2}, {Scale: -1}, {Scale: 3}} {
		rest := func(n int64) int64 { return int64(seen[base*n+digit]) - b.Scale*int64(seen[n-b.Back]) }
		b.Slope = rest(first+1) - rest(first)
		b.Offset = rest(first) - b.Slope*first
		n := int64(first)
		for n < end && rest(n) == b.Slope*n+b.Offset {
			n++
		}
		if n == end {
			return b, true
		}
	}
	return pattern.Branch{}, false
}
