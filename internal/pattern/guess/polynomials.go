package guess

import (
	"slices"

	"example.com/takeaway/internal/pattern"
)

// polynomials proposes that the losing heaps, after the first few, have constant
// differences of some order.
func polynomials(losing []int64) (found []pattern.Rule) {
	const mostSkipped, confirmations = 2, 2
	for degree := 2; degree <= 4; degree++ {
		for skip := 0; skip <= mostSkipped && len(losing) >= skip+degree+1+confirmations; skip++ {
			leading, beyond := differences(losing[skip:], degree)
			rises := slices.Min(leading) >= 0 && leading[degree] > 0
			if rises && slices.Max(beyond) == 0 && slices.Min(beyond) == 0 {
				found = append(found, pattern.Polynomial{Differences: leading, Also: slices.Clone(losing[:skip])})
			}
		}
	}
	return found
}

// differences returns the first difference of each order up to degree, and all those of the next order.
func differences(terms []int64, degree int) (leading, beyond []int64) {
	row := slices.Clone(terms)
	for range degree + 1 {
		leading = append(leading, row[0])
		for i := range len(row) - 1 {
			row[i] = row[i+1] - row[i]
		}
		row = row[:len(row)-1]
	}
	return leading, row
}
