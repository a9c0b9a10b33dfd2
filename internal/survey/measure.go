package survey

import (
	"cmp"
	"errors"
	"math/bits"
	"strconv"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/engine/subtract"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
)

func within(work *budget.Work, reach int, checkpoint string) *budget.Work {
	limits := work.Limits
	limits.Reach, limits.Checkpoint = reach, checkpoint
	return budget.Start(work.Context(), limits)
}

// settled records a period, or how far there is none, and returns the last heap that can hold the largest value.
func (r *Row) settled(preperiod, period, reach int) int {
	if period == 0 {
		r.Searched = reach
		return reach
	}
	r.Period, r.Preperiod, r.Saltus, r.Searched = period, preperiod, 0, -1
	return preperiod + period - 1
}

func (r *Row) note(heap, value int) {
	if value > r.Largest {
		r.Largest, r.LargestAt = value, heap
	}
}

// SetOf returns the set that has bit t−1 for each take t, with its name.
func SetOf(takes uint64) (set subtract.Set, name string) {
	text := []byte("take:")
	for takes != 0 {
		lo := bits.TrailingZeros64(takes) + 1
		hi := lo + bits.TrailingZeros64(^(takes >> (lo - 1))) - 1
		if text = strconv.AppendInt(text, int64(lo), 10); hi > lo {
			text = strconv.AppendInt(append(text, ",-"[min(hi-lo-1, 1)]), int64(hi), 10)
		}
		set, text, takes = append(set, subtract.Span{Lo: lo, Hi: hi}), append(text, ','), takes>>hi<<hi
	}
	return set, string(text[:len(text)-1])
}

func (r Run) measureSets(work *budget.Work, chunk int, rows []Row, reach int) (_ []Row, err error) {
	work = within(work, reach, "")
	for i, takes := 0, r.firstSet(chunk); i < r.gamesIn(chunk); i, takes = i+1, r.nextSet(takes) {
		set, name := SetOf(takes)
		if i == len(rows) {
			rows = append(rows, blankRow(name))
		}
		if err == nil && rows[i].Period < 0 && rows[i].Searched < reach {
			err = measureSet(work, &rows[i], set, reach)
		}
	}
	return rows, err
}

func measureSet(work *budget.Work, row *Row, set subtract.Set, reach int) error {
	began, result := time.Now(), *row
	sequence, err := subtract.NewSequence(work, set, claim.Values)
	if err != nil {
		return err
	}
	cycle, err := sequence.Cycle(work)
	if _, none := errors.AsType[fault.NoPeriodError](err); err != nil && !none {
		return err
	}
	if result.Largest, result.LargestAt, err = sequence.Largest(work, result.settled(cycle.Preperiod, cycle.Period, reach)); err == nil {
		result.Microseconds += int(time.Since(began).Microseconds())
		*row = result
	}
	return err
}

func (r Run) measureGroup(work *budget.Work, chunk int, before []Row, reach int) (rows []Row, err error) {
	began := time.Now()
	name := r.groups[chunk][0].name
	if sum, _ := checksum(name); notation.IsRulesFile(name) && sum != r.Checksums[name] {
		return nil, fault.Invalid.Errorf("it has changed or gone since the survey began: restore it, or use another --dir")
	}
	game, err := (&notation.Parser{Open: r.Open}).Game(name)
	if err != nil {
		return nil, err
	}
	if code, isOctal := builtin.CodeOf(game); isOctal {
		rows, err = r.measureOctal(work, chunk, code, reach)
	} else {
		rows = []Row{blankRow(name)}
		err = measureAny(within(work, reach, ""), &rows[0], game, reach)
	}
	if err != nil {
		return nil, err
	}
	if rows[0].Microseconds = int(time.Since(began).Microseconds()); before != nil {
		rows[0].Microseconds += before[0].Microseconds
	}
	return rows, nil
}

func measureAny(work *budget.Work, row *Row, rules game.Game, reach int) error {
	var s solve.Solver
	var period game.Period
	if _, periodic := rules.(game.Periodic); periodic {
		var err error
		if period, err = s.Period(work, rules, claim.Values); work.Cancelled() {
			return cmp.Or(err, work.Stopped("after the search for a period"))
		}
	}
	if nat.New(1 << 62).Less(period.Period) {
		return fault.TooLarge.Errorf("a survey records periods below 2^62; `takeaway period` gives this one")
	}
	const longestScan = 1 << 26
	last := row.settled(period.Preperiod.Clamp(), period.Period.Clamp(), reach)
	if !period.Saltus.IsZero() {
		row.Saltus = period.Saltus.Clamp()
		return nil // there is no largest value
	}
	if last > max(reach, longestScan) {
		return nil // a part of the period would not show the largest value
	}
	totals, err := s.Totals(work, rules, solve.Range{To: nat.FromInt(last)})
	row.Largest, row.LargestAt = totals.Largest.Clamp(), totals.LargestAt.Clamp()
	return err
}

func (r Run) measureOctal(work *budget.Work, chunk int, code octal.Code, reach int) (rows []Row, err error) {
	table := &octal.Table{Code: code}
	if err := r.extend(work, chunk, table, reach); err != nil {
		return nil, err
	}
	for _, m := range r.groups[chunk] {
		value := func(heap int) uint32 { return table.Value(max(heap-m.shift, 0)) }
		row, start, length := blankRow(m.name), table.Cycle.Preperiod+m.shift, table.Cycle.Period
		for length > 0 && start > 0 && value(start-1) == value(start-1+length) {
			start--
		}
		for heap := range row.settled(start, length, reach) + 1 {
			row.note(heap, int(value(heap)))
		}
		if length == 0 {
			rarity := table.Rarity(reach - m.shift)
			row.Rare, row.LastRare = rarity.Count, rarity.Last+m.shift
		}
		rows = append(rows, row)
	}
	return rows, nil
}
