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

func rowsOf(t *testing.T, s *Survey) map[string]Row {
	rows := map[string]Row{}
	if err := s.each(testkit.Work(t), Report{}, func(row Row) bool { rows[row.Game] = row; return true }); err != nil {
		t.Fatal(err)
	}
	return rows
}

func surveyed(t *testing.T, family string, last int) map[string]Row {
	s, err := Create(t.TempDir(), family, nil)
	if err == nil {
		err = Run{Survey: s, Last: last, Shard: Shard{1, 1}}.Do(testkit.Work(t))
	}
	if err != nil {
		t.Fatal(err)
	}
	return rowsOf(t, s)
}

func TestGamesThatAreRunOnceHaveTheSameValues(t *testing.T) {
	groups := group(octalCodes(3))
	for _, members := range groups {
		first, _ := octal.Parse(members[0].name)
		want := octal.Plain(first, nil, 200)
		for _, m := range members {
			code, _ := octal.Parse(m.name)
			for heap, value := range octal.Plain(code, nil, 200) {
				if value != want[max(heap-m.shift, 0)] {
					t.Fatalf("%v differs from %s at heap %d", m, members[0].name, heap)
				}
			}
		}
	}
	// .161 and .36 agree up to heap 518, and .6 is .37 shifted.
	if got := group([]string{".161", ".36", ".6", ".37"}); fmt.Sprint(got) != "[[{.161 0}] [{.36 0}] [{.37 0} {.6 1}]]" {
		t.Errorf("got %v", got)
	}
}

func TestOctalPeriodsAgreeWithThePublishedOnes(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes seconds")
	}
	rows, compared := surveyed(t, "octal:3", 1<<14), 0
	for _, published := range testkit.Table(t, "periods.tsv") {
		if row, found := rows[published[0]]; found && len(published[1]) <= 4 {
			if compared++; fmt.Sprint(row.Preperiod, row.Period) != published[1]+" "+published[2] {
				t.Errorf("got %+v, want %v", row, published)
			}
		}
	}
	if len(rows) != 511+64 || compared < 70 {
		t.Errorf("%d games, of which %d were compared", len(rows), compared)
	}
}

func TestSetsAgreeWithTheLibrary(t *testing.T) {
	rows := surveyed(t, "subsets:9", 1<<20)
	for name, row := range rows {
		game, _ := builtin.Parse(name)
		want := blankRow(game.Name())
		period, _ := new(solve.Solver).Period(testkit.Work(t), game, claim.Values)
		if err := measureAny(testkit.Work(t), &want, game, 1<<20); err != nil || period.Period.Clamp() != row.Period {
			t.Fatal(name, err)
		}
		if row.Microseconds = 0; row != want || len(rows) != 511 {
			t.Fatalf("got %+v, want %+v", row, want)
		}
	}
}

func TestSetsOfOneSizeRunOnAcrossChunks(t *testing.T) {
	f, _ := description{Family: "subsets:30:4"}.family()
	set := f.firstSet(0)
	for i := range f.games {
		if bits.OnesCount64(set) != 4 || set >= 1<<30 || i%setsPerChunk == 0 && set != f.firstSet(i/setsPerChunk) {
			t.Fatalf("set %d is %b", i, set)
		}
		set = f.nextSet(set)
	}
	if set < 1<<30 {
		t.Errorf("%b was left out", set)
	}
}

// This folder was written by format version 1, and must open in every release.
func TestVersion1Opens(t *testing.T) {
	s, err := Open("testdata/version1")
	if err != nil {
		t.Fatal(err)
	}
	rows := rowsOf(t, s)
	if status, err := s.Status(); err != nil || status.Unfinished != 0 || len(rows) != 8 || rows[".4"].Preperiod != 54 || rows[".6"].Searched != 1000 {
		t.Errorf("got %+v, %v, %v", status, rows, err)
	}
}
