package contest

import (
	"slices"

	"example.com/takeaway/internal/base/nat"
)

func countersTwist() *Twist {
	return &Twist{Heaps: gapsOfCounters, Program: Program{Heaps: gapsProgram}}
}

// gapsOfCounters turns counters on a strip into a staircase. It returns the empty
// cells to the left of each counter, the rightmost first. Sliding a counter left moves
// cells from its gap to the one before it in that list, or for the first gap out of play.
func gapsOfCounters(c Case) []nat.Nat {
	const placesField = 1 // after the number of counters
	places := slices.SortedFunc(slices.Values(c.Values[placesField]), nat.Nat.Cmp)
	gaps := make([]nat.Nat, len(places))
	previous := nat.Zero // the cells count from 1
	for i, place := range places {
		gaps[i] = place.Sub(previous).Monus(nat.One)
		previous = place
	}
	slices.Reverse(gaps)
	return gaps
}

// gapsProgram is gapsOfCounters for an emitted solution.
const gapsProgram = `
// The empty cells to the left of each counter, the rightmost first, are a staircase.
func heapsOf(places []int) []int {
	order(places)
	gaps := zeros(len(places))
	before := 0
	for i := 0; i < len(places); i++ {
		gaps[len(places)-1-i] = places[i] - before - 1
		before = places[i]
	}
	return gaps
}`
