package budget

import (
	"context"
	"errors"
	"math"
	"runtime"
	"testing"
	"time"

	"example.com/takeaway/internal/base/fault"
)

func TestDefaultsAreFilledIn(t *testing.T) {
	for _, limits := range []Limits{{}, {Memory: -1, Threads: -1}} {
		work := Start(t.Context(), limits)
		if work.Memory != DefaultMemory || work.Threads != runtime.GOMAXPROCS(0) || work.Reach != 0 {
			t.Errorf("got %+v", work.Limits)
		}
		if work.Warn == nil || work.Progress == nil {
			t.Error("a callback is nil")
		}
	}
}

func TestWithChangesACopyOfTheSameJob(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	work := Start(ctx, Limits{Memory: 5, Reach: 7})
	changed := work.With(func(limits *Limits) { limits.Reach = 9 })
	if work.Reach != 7 || changed.Reach != 9 || changed.Memory != 5 || changed.Cancelled() {
		t.Errorf("%+v became %+v", work.Limits, changed.Limits)
	}
	cancel()
	if !changed.Cancelled() {
		t.Error("the copy was not cancelled")
	}
}

func TestOnlyADeadlineAsksForMoreTime(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	late, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	for _, c := range []struct {
		ctx    context.Context
		text   string
		remedy fault.Remedy
	}{
		{cancelled, "stopped at heap 12", ""},
		{late, "time ran out at heap 12", fault.RaiseTime},
	} {
		err := Start(c.ctx, Limits{}).Stopped("at heap %d", 12)
		if err.Error() != c.text || fault.RemedyOf(err) != c.remedy {
			t.Errorf("got %q with the remedy %q, want %q", err, fault.RemedyOf(err), c.text)
		}
		if !errors.Is(err, fault.Undecided) || !errors.Is(err, c.ctx.Err()) {
			t.Errorf("%q does not match its kind and its context", err)
		}
	}
}

func TestReach(t *testing.T) {
	const byDefault = 100
	for _, c := range []struct{ reach, listed, want int }{
		{0, 0, byDefault},
		{-1, 0, byDefault},
		{50, 0, 50},
		{0, 70, byDefault},
		{50, 70, 70},
		{math.MaxInt, 0, math.MaxInt / 8},
		{0, math.MaxInt, math.MaxInt / 8},
	} {
		got := Limits{Reach: c.reach, Listed: c.listed}.ReachOr(byDefault)
		if got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestMoreMemoryIsAdvisedOnlyIfItCanBeHad(t *testing.T) {
	limits := Limits{Memory: 1000}
	err := limits.Afford(1000, "a table")
	if err != nil {
		t.Error(err)
	}
	remedies := map[float64]fault.Remedy{1001: fault.RaiseMemory, 2 * machineMemory(): "", math.Inf(1): ""}
	for bytes, want := range remedies {
		err := limits.Afford(bytes, "a table")
		if !errors.Is(err, fault.Undecided) || fault.RemedyOf(err) != want {
			t.Errorf("%g bytes: got %v, with the remedy %q", bytes, err, fault.RemedyOf(err))
		}
	}
}
