package period

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func plainOfTail(text []byte, tail int) (start, period int, found bool) {
	for period = 1; period+tail <= len(text); period++ {
		start = len(text) - period
		for start > 0 && text[start-1] == text[start-1+period] {
			start--
		}
		if len(text)-period-start >= tail {
			return start, period, true
		}
	}
	return 0, 0, false
}

// Long repeats with a few flaws make the word search give up, so both searches are tried.
func TestOfTailAgreesWithPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 3000 {
		unit := make([]byte, 1+random.IntN(1<<random.IntN(7)))
		for i := range unit {
			unit[i] = byte(random.IntN(3))
		}
		text := slices.Repeat(unit, 1+random.IntN(1000/len(unit)))
		for range random.IntN(4) {
			text[random.IntN(len(text))] = 9
		}
		wide := make([]uint16, len(text))
		for i, entry := range text {
			wide[i] = uint16(entry) << 8
		}
		tail := 1 + random.IntN(len(text))
		wantStart, wantPeriod, wantFound := plainOfTail(text, tail)
		check := func(start, period int, found bool) {
			if start != wantStart || period != wantPeriod || found != wantFound {
				t.Fatalf("tail %d of %v: got %d, %d, %v, want %d, %d, %v",
					tail, text, start, period, found, wantStart, wantPeriod, wantFound)
			}
		}
		check(OfTail(text, tail))
		check(OfTail(wide, tail))
	}
}
