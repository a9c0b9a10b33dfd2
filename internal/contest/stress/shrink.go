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

// shrinker keeps the smallest valid input that still fails in the same way.
type shrinker struct {
	Check
	work     *budget.Work
	deadline time.Time
	best     Trial
	tried    map[string]bool
	err      error
	gains    int
}

func (c Check) shrink(work *budget.Work, failed Trial) (Trial, error) {
	s := &shrinker{Check: c, work: work, deadline: time.Now().Add(shrinkTime), best: failed, tried: map[string]bool{}}
	if m := failed.Mismatch; m != nil && m.Case < len(failed.Cases) {
		s.try(failed.Cases[m.Case : m.Case+1])
	}
	s.trySmallCases()
	for before := -1; before != s.gains; {
		before = s.gains
		s.dropRuns(len(s.best.Cases), func(from, to int) []contest.Case { return slices.Delete(slices.Clone(s.best.Cases), from, to) })
		for i := 0; i < len(s.best.Cases) && i < 20; i++ {
			s.shrinkCase(i)
		}
	}
	return s.best, s.err
}

func (s *shrinker) spent() bool { return s.err != nil || time.Now().After(s.deadline) }

func (s *shrinker) try(cases []contest.Case) bool {
	if s.spent() || s.Judge.CheckAll(cases) != nil {
		return false
	}
	text := string(s.Judge.Write(cases))
	if s.tried[text] {
		return false
	}
	s.tried[text[:min(len(text), 1<<12)]] = true
	t, err := s.Try(s.work, cases)
	if s.err = err; err != nil || t.Verdict != s.best.Verdict {
		return false
	}
	s.best, s.gains = t, s.gains+1
	return true
}

// trySmallCases looks among the nasty cases for a smaller one that fails. A fault
// on rare positions leaves no trail of failing neighbours to follow down.
func (s *shrinker) trySmallCases() {
	cases, err := gen.New(s.Judge.Problem, 0).Nasty(s.work)
	size := func(c contest.Case) string { return string(s.Judge.Write([]contest.Case{c})) }
	order := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	slices.SortStableFunc(cases, func(a, b contest.Case) int { return order(size(a), size(b)) })
	for i := 0; err == nil && i < len(cases) && order(size(cases[i]), string(s.best.Input)) < 0; i++ {
		s.try(cases[i : i+1])
	}
}

// dropRuns removes runs from a list of the given length, long runs first.
func (s *shrinker) dropRuns(length int, without func(from, to int) []contest.Case) {
	for size := (length + 1) / 2; size > 0 && !s.spent(); size = min(size-1, max(size/2, 2)) {
		for from := 0; from+size <= length && !s.spent(); {
			if s.try(without(from, from+size)) {
				length -= size
			} else {
				from += size
			}
		}
	}
}

// edited returns the best input with one case changed.
func (s *shrinker) edited(i int, edit func(*contest.Case)) []contest.Case {
	cases := slices.Clone(s.best.Cases)
	cases[i] = cases[i].Clone()
	edit(&cases[i])
	s.Judge.Settle(cases[i])
	return cases
}

func (s *shrinker) shrinkCase(i int) {
	s.dropRuns(len(s.best.Cases[i].Rows), func(from, to int) []contest.Case {
		return s.edited(i, func(c *contest.Case) { c.Rows = slices.Delete(c.Rows, from, to) })
	})
	for row := -1; row < min(len(s.best.Cases[i].Rows), 20); row++ {
		for field, f := range s.Judge.Fields {
			list := func(c *contest.Case) *[]nat.Nat {
				if row < 0 {
					return &c.Values[field]
				}
				return &c.Rows[row][field]
			}
			if f.Length >= 0 || f.Cells {
				s.dropRuns(len(*list(&s.best.Cases[i])), func(from, to int) []contest.Case {
					return s.edited(i, func(c *contest.Case) { *list(c) = slices.Delete(*list(c), from, to) })
				})
			}
			for k := 0; !f.IsLength && k < len(*list(&s.best.Cases[i])) && !s.spent(); k++ {
				s.lower((*list(&s.best.Cases[i]))[k], func(n nat.Nat) bool {
					return s.try(s.edited(i, func(c *contest.Case) { (*list(c))[k] = n }))
				})
			}
		}
	}
}

// lower tries the smallest numbers, and then steps down by halving distances.
func (s *shrinker) lower(n nat.Nat, fails func(nat.Nat) bool) {
	for small := nat.Zero; small.Less(nat.Min(n, nat.New(13))); small = small.Inc() {
		if fails(small) {
			return
		}
	}
	for step := n.Rsh(1); !step.IsZero() && !s.spent(); step = step.Rsh(1) {
		if fails(n.Sub(step)) {
			n = n.Sub(step)
		}
	}
}
