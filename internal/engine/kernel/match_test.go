package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestMatchFindsTheLastRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a := make([]byte, matchRun*(1+random.IntN(6)))
		b := make([]byte, len(a))
		xor := byte(random.Uint32())
		wantStart, wantPlaces := 0, uint64(0)
		for i := range a {
			a[i], b[i] = byte(random.Uint32()), byte(random.Uint32())
			if a[i]^b[i] != xor {
				continue
			}
			runStart := i - i%matchRun
			if runStart != wantStart {
				wantStart, wantPlaces = runStart, 0
			}
			wantPlaces |= 1 << (i % matchRun)
		}
		for _, k := range Available() {
			start, places := k.Match(a, b, xor)
			if start != wantStart || places != wantPlaces {
				t.Fatalf("%s: got %d and %b, want %d and %b", k.Name, start, places, wantStart, wantPlaces)
			}
		}
	}
}
