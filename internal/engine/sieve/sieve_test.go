package sieve

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/testkit"
)

func plainValues(takes []int, last int) []uint32 {
	values := make([]uint32, last+1)
	for n := range values {
		seen := make([]bool, len(takes)+1)
		for _, take := range takes {
			if take <= n {
				seen[values[n-take]] = true
			}
		}
		values[n] = uint32(slices.Index(seen, false))
	}
	return values
}

func check(t *testing.T, takes []int, last int) {
	t.Helper()
	want := plainValues(takes, last)
	values, err := Values(testkit.Work(t), takes, last)
	if err != nil || !slices.Equal(values, want) {
		t.Fatalf("takes %v: got %v, %v; want %v", takes, values, err, want)
	}
	losing, err := Losing(testkit.Work(t), takes, last)
	if err != nil {
		t.Fatal(err)
	}
	for n, value := range want {
		if losing.Has(n) != (value == 0) {
			t.Fatalf("takes %v to %d: heap %d has value %d, and Losing disagrees", takes, last, n, value)
		}
	}
}

func TestEverySmallSetAgreesWithPlain(t *testing.T) {
	for last := range 9 {
		for set := range 1 << last {
			var takes []int
			for take := 1; take <= last; take++ {
				if set>>(take-1)&1 == 1 {
					takes = append(takes, take)
				}
			}
			check(t, takes, last)
		}
	}
}

// Thin sets are marked take by take and thick ones by words. The ranges end at the edges of words.
func TestRandomSetsAgreeWithPlain(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, last := range []int{62, 63, 64, 127, 128, 1023, 1024, 1100} {
		for _, oneIn := range []int{1, 2, 10, 70, 200} {
			var takes []int
			for take := 1; take <= last; take++ {
				if random.IntN(oneIn) == 0 {
					takes = append(takes, take)
				}
			}
			check(t, takes, last)
		}
	}
}

func TestCancelledWorkStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	work := budget.Start(ctx, budget.Limits{})
	if _, err := Losing(work, []int{1}, 100); !errors.Is(err, context.Canceled) {
		t.Errorf("Losing: got %v", err)
	}
	if _, err := Values(work, []int{1}, 100); !errors.Is(err, context.Canceled) {
		t.Errorf("Values: got %v", err)
	}
}
