package survey

import (
	"fmt"
	"math/bits"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func created(t *testing.T, familyName string) *Survey {
	t.Helper()
	s, err := Create(t.TempDir(), familyName, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// rowsOf returns the rows of a survey by the names of their games.
func rowsOf(t *testing.T, s *Survey) map[string]Row {
	t.Helper()
	rows := map[string]Row{}
	err := s.each(testkit.Work(t), Report{}, func(row Row) bool {
		rows[row.Game] = row
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func rowsAfterRun(t *testing.T, s *Survey, lastHeap int) map[string]Row {
	t.Helper()
	run := Run{Survey: s, Last: lastHeap, Shard: Shard{Index: 1, Count: 1}}
	if err := run.Do(testkit.Work(t)); err != nil {
		t.Fatal(err)
	}
	return rowsOf(t, s)
}

func TestGamesThatAreRunOnceHaveTheSameValues(t *testing.T) {
	const heaps = 200
	for _, members := range groupShifts(octalCodes(3)) {
		first, _ := octal.Parse(members[0].name)
		want := octal.Plain(first, nil, heaps)
		for _, m := range members {
			code, _ := octal.Parse(m.name)
			for heap, value := range octal.Plain(code, nil, heaps) {
				if value != want[max(heap-m.shift, 0)] {
					t.Fatalf("%v differs from %s at heap %d", m, members[0].name, heap)
				}
			}
		}
	}
	// .161 and .36 agree up to heap 518, and .6 is .37 shifted.
	got := groupShifts([]string{".161", ".36", ".6", ".37"})
	if fmt.Sprint(got) != "[[{.161 0}] [{.36 0}] [{.37 0} {.6 1}]]" {
		t.Errorf("got %v", got)
	}
}

func TestOctalPeriodsAgreeWithThePublishedOnes(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes seconds")
	}
	const mostPreperiodDigits = 4 // a later period is not proven within 2^14 heaps
	rows := rowsAfterRun(t, created(t, "octal:3"), 1<<14)
	compared := 0
	for _, published := range testkit.Table(t, "periods.tsv") {
		name, preperiod, period := published[0], published[1], published[2]
		row, found := rows[name]
		if !found || len(preperiod) > mostPreperiodDigits {
			continue
		}
		compared++
		if fmt.Sprint(row.Preperiod) != preperiod || fmt.Sprint(row.Period) != period {
			t.Errorf("got %+v, want %v", row, published)
		}
	}
	if len(rows) != 511+64 || compared < 70 {
		t.Errorf("%d games, of which %d were compared", len(rows), compared)
	}
}

func TestSetsAgreeWithTheLibrary(t *testing.T) {
	const lastHeap = 1 << 20
	rows := rowsAfterRun(t, created(t, "subsets:9"), lastHeap)
	if len(rows) != 511 {
		t.Fatalf("%d games", len(rows))
	}
	for name, row := range rows {
		g, _ := builtin.Parse(name)
		period, _ := new(solve.Solver).Period(testkit.Work(t), g, claim.Values)
		if period.Period.Clamp() != row.Period {
			t.Fatalf("got %+v, want period %v", row, period.Period)
		}
		want := blankRow(g.Name())
		if err := measureAny(testkit.Work(t), &want, g, lastHeap); err != nil {
			t.Fatal(name, err)
		}
		row.Microseconds = 0
		if row != want {
			t.Fatalf("got %+v, want %+v", row, want)
		}
	}
}

func TestSetsOfOneSizeRunOnAcrossChunks(t *testing.T) {
	f, _ := description{Family: "subsets:30:4"}.family()
	mask := f.firstSet(0)
	for i := range f.games {
		if bits.OnesCount64(mask) != 4 || mask >= 1<<30 {
			t.Fatalf("set %d is %b", i, mask)
		}
		if i%setsPerChunk == 0 && mask != f.firstSet(i/setsPerChunk) {
			t.Fatalf("set %d is %b, which does not start its chunk", i, mask)
		}
		mask = f.nextSet(mask)
	}
	if mask < 1<<30 {
		t.Errorf("%b was left out", mask)
	}
}

// This folder was written by format version 1, and must open in every release.
func TestVersion1Opens(t *testing.T) {
	s, err := Open("testdata/version1")
	if err != nil {
		t.Fatal(err)
	}
	status, err := s.Status()
	if err != nil || status.Unfinished != 0 {
		t.Errorf("got %+v, %v", status, err)
	}
	rows := rowsOf(t, s)
	if len(rows) != 8 || rows[".4"].Preperiod != 54 || rows[".6"].Searched != 1000 {
		t.Errorf("got %v", rows)
	}
}
