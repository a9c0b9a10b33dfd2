package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestMatchFindsTheLastRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a, xor := make([]byte, 64*(1+random.IntN(6))), byte(random.Uint32())
		b := make([]byte, len(a))
		wantStart, wantPlaces := 0, uint64(0)
		for i := range a {
			if a[i], b[i] = byte(random.Uint32()), byte(random.Uint32()); a[i]^b[i] == xor {
				if i&^63 != wantStart {
					wantStart, wantPlaces = i&^63, 0
				}
				wantPlaces |= 1 << (i % 64)
			}
		}
		for _, k := range Available() {
			if start, places := k.Match(a, b, xor); start != wantStart || places != wantPlaces {
				t.Fatalf("%s: got %d and %b, want %d and %b", k.Name, start, places, wantStart, wantPlaces)
			}
		}
	}
}
