// Shrinking is greedy. It tries a smaller input, and keeps it if it is valid and gets
// the same verdict, so what it holds is always a true failure and it may stop at any
// time. Each try costs a run of the solution, so the boldest come first: a single case,
// then long runs of cases, rows and list items, and last the numbers one by one.

package stress

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
)

const (
	// shrinkTime bounds shrinking, which a slow solution could draw out.
	shrinkTime = 30 * time.Second
	// Only the first few cases, and the first few rows of each, are shrunk within.
	mostCasesShrunk = 20
	mostRowsShrunk  = 20
	// rememberedBytes bounds what is kept of each input tried. A longer one may be tried again.
	rememberedBytes = 1 << 12
	// smallNumbers is how many numbers from 0 are each tried in place of a larger one.
	smallNumbers = 13
)

// shrinker keeps the smallest valid input that still fails in the same way.
type shrinker struct {
	Check
	work     *budget.Work
	deadline time.Time
	best     Trial
	gains    int // how often best has been replaced
	tried    map[string]bool
	err      error // it ends the shrinking
}

// shrink returns a failure like the given one, on as small an input as it can find.
func (c Check) shrink(work *budget.Work, failed Trial) (Trial, error) {
	s := &shrinker{
		Check:    c,
		work:     work,
		deadline: time.Now().Add(shrinkTime),
		best:     failed,
		tried:    map[string]bool{},
	}
	s.tryWrongCaseAlone()
	s.tryNastyCases()
	for {
		// One gain can open the way to another, so go round until there is none.
		before := s.gains
		s.dropCases()
		for i := range min(len(s.best.Cases), mostCasesShrunk) {
			s.shrinkCase(i)
		}
		if s.gains == before {
			return s.best, s.err
		}
	}
}

func (s *shrinker) mustStop() bool { return s.err != nil || time.Now().After(s.deadline) }

// try reports whether an input is valid, new and fails as best does. If so, it becomes best.
func (s *shrinker) try(cases []contest.Case) bool {
	if s.mustStop() || s.Judge.CheckAll(cases) != nil {
		return false
	}
	input := string(s.Judge.Write(cases))
	if s.tried[input] {
		return false
	}
	s.tried[input[:min(len(input), rememberedBytes)]] = true
	t, err := s.Try(s.work, cases)
	if err != nil {
		s.err = err
		return false
	}
	if t.Verdict != s.best.Verdict {
		return false
	}
	s.best = t
	s.gains++
	return true
}

func (s *shrinker) tryWrongCaseAlone() {
	wrong := s.best.Mismatch
	if wrong != nil && wrong.Case < len(s.best.Cases) {
		s.try(s.best.Cases[wrong.Case : wrong.Case+1])
	}
}

// tryNastyCases looks among the nasty cases for a smaller one that fails. A fault
// on rare positions leaves no trail of failing neighbours to follow down.
func (s *shrinker) tryNastyCases() {
	cases, err := gen.New(s.Judge.Problem, 0).Nasty(s.work)
	if err != nil {
		return // they are only a short cut
	}
	inputOf := func(c contest.Case) string { return string(s.Judge.Write([]contest.Case{c})) }
	slices.SortStableFunc(cases, func(a, b contest.Case) int { return compareInputs(inputOf(a), inputOf(b)) })
	for _, c := range cases {
		if compareInputs(inputOf(c), string(s.best.Input)) >= 0 {
			return
		}
		s.try([]contest.Case{c})
	}
}

// compareInputs puts the shorter input first, and of two as long the one that sorts first.
func compareInputs(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// dropRuns removes runs from a list of the given length, long runs first. The
// function returns the best input without some items of the list as it then is.
func (s *shrinker) dropRuns(length int, without func(from, to int) []contest.Case) {
	for size := (length + 1) / 2; size > 0 && !s.mustStop(); size = shorterRun(size) {
		from := 0
		for from+size <= length && !s.mustStop() {
			if s.try(without(from, from+size)) {
				length -= size
			} else {
				from += size
			}
		}
	}
}

// shorterRun halves the size of a run, but never skips 2. Heaps often cancel in
// pairs, so that two can go where one cannot.
func shorterRun(size int) int {
	if size <= 2 {
		return size - 1
	}
	return max(size/2, 2)
}

func (s *shrinker) dropCases() {
	s.dropRuns(len(s.best.Cases), func(from, to int) []contest.Case {
		return slices.Delete(slices.Clone(s.best.Cases), from, to)
	})
}

// edited returns the best input with case i changed, and its lengths set to match.
func (s *shrinker) edited(i int, edit func(*contest.Case)) []contest.Case {
	cases := slices.Clone(s.best.Cases)
	cases[i] = cases[i].Clone()
	edit(&cases[i])
	s.Judge.Settle(cases[i])
	return cases
}

// outsideRows stands for a case's own values, where the index of a row could.
const outsideRows = -1

// valuesAt returns a row of a case, or its own values.
func valuesAt(c contest.Case, row int) [][]nat.Nat {
	if row == outsideRows {
		return c.Values
	}
	return c.Rows[row]
}

// shrinkCase drops rows from case i, and then shrinks each field outside them and within.
func (s *shrinker) shrinkCase(i int) {
	s.dropRuns(len(s.best.Cases[i].Rows), func(from, to int) []contest.Case {
		return s.edited(i, func(c *contest.Case) { c.Rows = slices.Delete(c.Rows, from, to) })
	})
	rows := min(len(s.best.Cases[i].Rows), mostRowsShrunk)
	for row := outsideRows; row < rows; row++ {
		for field := range s.Judge.Fields {
			s.shrinkField(i, row, field)
		}
	}
}

// shrinkField drops what it can from one field of case i, and lowers the numbers that stay.
func (s *shrinker) shrinkField(i, row, field int) {
	f := s.Judge.Fields[field]
	bestList := func() []nat.Nat { return valuesAt(s.best.Cases[i], row)[field] }
	if f.IsList() || f.Cells {
		s.dropRuns(len(bestList()), func(from, to int) []contest.Case {
			return s.edited(i, func(c *contest.Case) {
				values := valuesAt(*c, row)
				values[field] = slices.Delete(values[field], from, to)
			})
		})
	}
	if f.IsLength {
		return // it follows what it counts
	}
	for k := 0; k < len(bestList()) && !s.mustStop(); k++ {
		s.lower(bestList()[k], func(n nat.Nat) bool {
			lowered := s.edited(i, func(c *contest.Case) { valuesAt(*c, row)[field][k] = n })
			return s.try(lowered)
		})
	}
}

// lower tries the smallest numbers in place of n, and then steps down by halving
// distances, which takes one try for each bit of n.
func (s *shrinker) lower(n nat.Nat, stillFails func(nat.Nat) bool) {
	for small := range min(n.Clamp(), smallNumbers) {
		if stillFails(nat.FromInt(small)) {
			return
		}
	}
	for step := n.Rsh(1); !step.IsZero() && !s.mustStop(); step = step.Rsh(1) {
		lower := n.Sub(step)
		if stillFails(lower) {
			n = lower
		}
	}
}
