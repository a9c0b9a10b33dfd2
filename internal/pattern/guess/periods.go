package guess

import (
	"example.com/takeaway/internal/engine/period"
	"example.com/takeaway/internal/pattern"
)

// settledPeriod finds a period that covers the second half of the entries, and shows twice.
func settledPeriod(entries []uint32) (start, length int, found bool) {
	start, length, found = period.OfTail(entries, len(entries)/3)
	return start, length, found && start <= len(entries)/2 && 2*length <= len(entries)-start
}

func periods(seen []uint32) []pattern.Rule {
	start, length, found := settledPeriod(seen)
	if !found {
		return nil
	}
	return []pattern.Rule{pattern.Repeating(seen, start, length, 0)}
}

// periodsWithSaltus finds a period of the differences between neighbours. They may
// wrap round, since they are only compared.
func periodsWithSaltus(seen []uint32) []pattern.Rule {
	steps := make([]uint32, len(seen)-1)
	for n := range steps {
		steps[n] = seen[n+1] - seen[n]
	}
	start, length, found := settledPeriod(steps)
	if !found || seen[start+length] <= seen[start] {
		return nil
	}
	return []pattern.Rule{pattern.Repeating(seen, start, length, seen[start+length]-seen[start])}
}
