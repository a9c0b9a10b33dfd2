package guess

import (
	"slices"

	"example.com/takeaway/internal/pattern"
)

// digitRules proposes that the losing heaps are told by one count of their digits.
func digitRules(seen []uint32) (found []pattern.Rule) {
	const exceptions = 3 // the first heaps need not follow the rule
	start := slices.Clone(seen[:exceptions])
	for _, test := range countTests() {
		for _, feature := range pattern.Features() {
			found = append(found, pattern.Digits{Count: feature, Test: test, Start: start})
		}
	}
	return found
}

func countTests() []pattern.Test {
	tests := []pattern.Test{{Lo: 0, Modulus: 2}, {Lo: 1, Modulus: 2}}
	for k := range 4 {
		tests = append(tests,
			pattern.Test{Lo: k, Hi: k},
			pattern.Test{Lo: 0, Hi: k},
			pattern.Test{Lo: k + 1, Hi: pattern.NoEnd},
			pattern.Test{Lo: k, Modulus: 3})
	}
	return tests
}
