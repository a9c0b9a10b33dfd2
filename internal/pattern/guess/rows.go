package guess

import (
	"math/bits"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/pattern"
)

// rowRules lists the rules for several heaps, simplest first.
func rowRules(heaps int, of claim.Subject) (found []pattern.Rule) {
	const largestModulus, largestGap = 8, 5
	propose := func(xor, sum pattern.Fold) {
		if of == claim.Values {
			found = append(found, xor, sum)
			return
		}
		found = append(found,
			pattern.LosesAt{Rule: xor},
			pattern.LosesAt{Rule: sum},
			pattern.LosesAt{Rule: sum, Entry: 1})
	}
	for _, some := range selections(heaps) {
		propose(pattern.Fold{Heaps: some}, pattern.Fold{Heaps: some, Sum: true, Modulus: 2})
	}
	for modulus := uint32(3); modulus <= largestModulus; modulus++ {
		for _, some := range selections(heaps) {
			propose(pattern.Fold{Heaps: some, Modulus: modulus}, pattern.Fold{Heaps: some, Sum: true, Modulus: modulus})
		}
	}
	if heaps == 2 && of != claim.Values {
		for gap := uint64(1); gap <= largestGap; gap++ {
			found = append(found, pattern.Beatty{Gap: gap})
		}
	}
	return found
}

// selections lists all the heaps, and then every other choice that makes sense for their number.
func selections(heaps int) []pattern.Selection {
	if heaps == 0 {
		return []pattern.Selection{
			{},
			{Alternate: true},
			{Alternate: true, Skip: 1},
			{Alternate: true, FromLast: true},
			{Alternate: true, FromLast: true, Skip: 1},
		}
	}
	all := []pattern.Selection{{}}
	for mask := uint(1); mask < 1<<heaps-1; mask++ {
		var places []int
		for rest := mask; rest != 0; rest &= rest - 1 {
			places = append(places, bits.TrailingZeros(rest))
		}
		all = append(all, pattern.Selection{Places: places})
	}
	return all
}
