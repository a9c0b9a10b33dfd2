package subtract

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/testkit"
)

func plainSequence(set Set, of claim.Subject, length int) []uint32 {
	entries := make([]uint32, length)
	seenAt := make([]int, set.size()+2)
	for n := range entries {
		for _, span := range set {
			for take := span.Lo; take <= min(span.Hi, n); take++ {
				seenAt[entries[n-take]] = n + 1
			}
		}
		for seenAt[entries[n]] == n+1 {
			entries[n]++
		}
		if of != claim.Values {
			entries[n] = min(entries[n], 1)
		}
		if of == claim.MisereOutcomes && n < set[0].Lo {
			entries[n] = 1
		}
	}
	return entries
}

func plainCycle(entries []uint32) Cycle {
	for period := 1; ; period++ {
		start := len(entries) - period
		for start > 0 && entries[start-1] == entries[start-1+period] {
			start--
		}
		if start < len(entries)/3 {
			return Cycle{start, period}
		}
	}
}

func randomSet(random *rand.Rand) (set Set) {
	widths := []int{1, 1, 3, 15, 90}
	widest := widths[random.IntN(len(widths))]
	next := 1
	for range 1 + random.IntN(4) {
		lo := next + random.IntN(6)
		set = append(set, Span{lo, lo + random.IntN(widest)})
		next = set.Largest() + 2
	}
	return set
}

func TestCyclesAndWindowsAgreeWithAPlainTable(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 240 {
		set := randomSet(random)
		of := claim.Subject(random.IntN(3))
		s, _ := NewSequence(testkit.Work(t), set, of)
		cycle, err := s.Cycle(testkit.Work(t))
		if err != nil {
			t.Fatal(err)
		}
		proof := cycle.Preperiod + cycle.Period + set.Largest()
		want := plainSequence(set, of, 4*proof+200)
		if cycle != plainCycle(want) {
			t.Fatalf("%v, sequence %d: got %v, want %v", set, of, cycle, plainCycle(want))
		}
		for range 30 {
			n := random.IntN(len(want))
			take := random.IntN(min(n, set.Largest()) + 1)
			window, err := s.Window(testkit.Work(t), nat.FromInt(n))
			if err != nil || window.After(take) != want[n-take] {
				t.Fatalf("%v, sequence %d: wrong at %d - %d (error: %v)", set, of, n, take, err)
			}
		}
		for last, provable := range map[int]bool{proof - 1: true, proof - 2: false} {
			s, _ := NewSequence(testkit.Work(t), set, of)
			got, err := s.Cycle(budget.Start(t.Context(), budget.Limits{Reach: last}))
			if last > 0 && (provable && got != cycle || !provable && !errors.Is(err, fault.Undecided)) {
				t.Fatalf("%v, sequence %d, to %d: got %v, %v", set, of, last, got, err)
			}
		}
	}
}

// Althöfer and Bülterman's family.
func TestCubicPeriodsNeedNoTable(t *testing.T) {
	for _, s := range []int{2, 7, 30} {
		set := Set{{s, s}, {4 * s, 4 * s}, {12*s + 1, 12*s + 1}, {16*s + 1, 16*s + 1}}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		sequence, _ := NewSequence(testkit.Work(t), set, claim.Outcomes)
		cycle, err := sequence.Cycle(testkit.Work(t))
		runtime.ReadMemStats(&after)
		wantPeriod := 56*s*s*s + 52*s*s + 9*s + 1
		if err != nil || cycle.Period != wantPeriod {
			t.Errorf("s = %d: got %v, %v; want period %d", s, cycle, err, wantPeriod)
		}
		allocated := after.TotalAlloc - before.TotalAlloc
		if allocated > 64<<10 {
			t.Errorf("s = %d: the search allocated %d bytes", s, allocated)
		}
		want := plainSequence(set, claim.Outcomes, 2*cycle.Period)
		for _, n := range []int{len(want) - 1, 5, cycle.Period - 1, cycle.Period / 2} {
			window, err := sequence.Window(testkit.Work(t), nat.FromInt(n))
			if err != nil || window.After(0) != want[n] {
				t.Errorf("s = %d: wrong at heap %d (error: %v)", s, n, err)
			}
		}
	}
}
