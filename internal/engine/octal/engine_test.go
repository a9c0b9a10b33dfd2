package octal

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/kernel"
	"example.com/takeaway/internal/testkit"
)

func mustCode(t testing.TB, name string) Code {
	if name == "grundy" {
		return Grundy
	}
	code, err := Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

// checkEveryKernel holds so many heaps against Plain, and returns the bytes that a value ends with.
func checkEveryKernel(t *testing.T, name string, count int, ceilings [2]uint32) (width int) {
	t.Helper()
	code := mustCode(t, name)
	want := Plain(code, nil, count)
	for i, k := range kernel.Available() {
		table := &Table{Code: code, kernel: k, ceilings: ceilings}
		threads := 1
		if (i+count)%2 == 1 { // so odd and even counts give each kernel both
			threads = 4
		}
		work := budget.Start(t.Context(), budget.Limits{Threads: threads})
		for _, last := range []int{count / 3, count - 1} {
			if err := table.Extend(work, last, false); err != nil {
				t.Fatal(err)
			}
		}
		for n, value := range want {
			if table.Value(n) != value {
				t.Fatalf("%s with %s: heap %d has %d, want %d", name, k.Name, n, table.Value(n), value)
			}
		}
		width = table.store.width()
	}
	return width
}

// randomCode returns a short code, or now and then one with a far take.
func randomCode(random *rand.Rand) string {
	lead := 0
	if random.IntN(4) == 3 {
		lead = 4
	}
	places := 2 + random.IntN(3)
	digits := random.IntN(8 << (3 * random.IntN(4)))
	name := fmt.Sprintf("%d.%0*o", lead, places, digits)
	if random.IntN(12) == 0 {
		name += fmt.Sprintf("%040d", 2+random.IntN(6))
	}
	return name
}

func TestKernelsAgreeWithPlainOnRandomCodes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	codes := 150
	if testing.Short() {
		codes = 8
	}
	for range codes {
		checkEveryKernel(t, randomCode(random), 3000+random.IntN(5000), [2]uint32{})
	}
}

// New taps go on appearing in these ranges, long after the run has gone ahead on
// candidates. The last games need the heap's parity.
func TestKernelsAgreeWhileRareValuesAppear(t *testing.T) {
	if testing.Short() {
		checkEveryKernel(t, ".16", 15_000, [2]uint32{})
		return
	}
	counts := map[string]int{
		"grundy": 50_001, ".6": 40_001, ".376": 30_000, ".127": 30_001, ".16": 30_000, ".007": 30_001,
		".106": 20_000, ".104": 20_001, ".205": 20_000,
	}
	for name, count := range counts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkEveryKernel(t, name, count, [2]uint32{})
		})
	}
}

func TestValuesWidenAndNeverWrap(t *testing.T) {
	width := checkEveryKernel(t, ".04", 15_000, [2]uint32{})
	if width != 2 {
		t.Errorf(".04 ends at width %d", width)
	}
	// Lower ceilings bring the moments of widening within the reach of Plain.
	for _, ceilings := range [][2]uint32{{7, 40}, {10, 12}, {13, 14}} {
		width = checkEveryKernel(t, ".16", 12_000, ceilings)
		if width < 2 {
			t.Errorf("ceilings %v end at width %d", ceilings, width)
		}
	}
	width = checkEveryKernel(t, ".6", 9000, [2]uint32{60, 100})
	if width != 4 {
		t.Errorf(".6 ends at width %d", width)
	}
}

// BenchmarkEngine is for profiling. The published figures come from ./bench.
func BenchmarkEngine(b *testing.B) {
	lasts := map[string]int{
		".6": 1 << 21, "grundy": 1 << 21, ".16": 1 << 20, ".354": 1 << 25, ".376": 1 << 25, ".007": 1 << 17,
	}
	for name, last := range lasts {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				table := Table{Code: mustCode(b, name)}
				if err := table.Extend(testkit.Work(b), last, false); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
