package octal

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/takeaway/internal/engine/kernel"
)

// No game reaches large values within the reach of Plain, so the early values
// are made up. About nine splits have each value, which puts the least missing
// one anywhere, also among those that share a bucket and a tag.
func TestDenseAgreesWithPlainAfterRandomValues(t *testing.T) {
	const splitsPerValue = 9
	random := rand.New(rand.NewPCG(4, 4))
	for name, bound := range map[string]int{".04": 8192, "grundy": 4096, ".764": 16384, "4.07": 512} {
		code := mustCode(t, name)
		takes := len(newEngine[uint16](code, nil, 0).splits)
		early := make([]uint32, 2*splitsPerValue*bound/takes)
		for n := 1; n < len(early); n++ {
			early[n] = uint32(random.IntN(bound))
		}
		want := Plain(code, early, len(early)+150)
		for i, k := range kernel.Available() {
			e := newEngine[uint16](code, k, math.MaxUint16)
			e.reserve(len(want))
			for _, value := range early[1:] {
				e.push(value)
			}
			e.threads = 1 + i
			for e.length() < len(want) {
				e.denseBlock(len(want))
			}
			for n, value := range want {
				if e.at(n) != value {
					t.Fatalf("%s with %s: heap %d has %d, want %d", name, k.Name, n, e.at(n), value)
				}
			}
		}
	}
}
