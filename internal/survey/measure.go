package survey

import (
	"errors"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/engine/subtract"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
)

const (
	// longestPeriod is the longest that a row's int is trusted with.
	longestPeriod = 1 << 62
	// longestScan is how far past the budget a known period is read for its largest value.
	longestScan = 1 << 26
)

// upTo returns the job of measuring one game. An empty checkpointPath keeps no checkpoint.
func upTo(work *budget.Work, lastHeap int, checkpointPath string) *budget.Work {
	return work.With(func(limits *budget.Limits) {
		limits.Reach = lastHeap
		limits.Checkpoint = checkpointPath
	})
}

func microsecondsSince(began time.Time) int { return int(time.Since(began).Microseconds()) }

// measureSets takes a chunk of sets up to lastHeap, from the rows that it has so far.
// After a failure it measures no more, but it still returns a row for every set, so
// that what was finished can be saved.
func (r Run) measureSets(work *budget.Work, chunk int, rows []Row, lastHeap int) ([]Row, error) {
	work = upTo(work, lastHeap, "")
	var err error
	mask := r.firstSet(chunk)
	for i := range r.gamesIn(chunk) {
		set, name := SetOf(mask)
		if i == len(rows) {
			rows = append(rows, blankRow(name))
		}
		row := &rows[i]
		if err == nil && !row.hasPeriod() && row.Searched < lastHeap {
			err = measureSet(work, row, set, lastHeap)
		}
		mask = r.nextSet(mask)
	}
	return rows, err
}

// measureSet searches a set up to lastHeap. If it fails, the row stays as it was.
func measureSet(work *budget.Work, row *Row, set subtract.Set, lastHeap int) error {
	began := time.Now()
	sequence, err := subtract.NewSequence(work, set, claim.Values)
	if err != nil {
		return err
	}
	cycle, err := sequence.Cycle(work)
	if _, noPeriod := errors.AsType[fault.NoPeriodError](err); err != nil && !noPeriod {
		return err
	}
	measured := *row
	lastToScan := measured.recordSearch(cycle.Preperiod, cycle.Period, lastHeap)
	measured.Largest, measured.LargestAt, err = sequence.Largest(work, lastToScan)
	if err != nil {
		return err
	}
	measured.Microseconds += microsecondsSince(began)
	*row = measured
	return nil
}

// measureGroup returns the rows of a game and its shifts up to lastHeap. Only the
// first game is run, so all the time is put down to it, with that of the rows before.
func (r Run) measureGroup(work *budget.Work, chunk int, before []Row, lastHeap int) ([]Row, error) {
	began := time.Now()
	name := r.groups[chunk][0].name
	if err := r.checkUnchanged(name); err != nil {
		return nil, err
	}
	parser := notation.Parser{Open: r.Open}
	g, err := parser.Game(name)
	if err != nil {
		return nil, err
	}
	var rows []Row
	if coded, isOctal := g.(game.Coded); isOctal {
		rows, err = r.measureOctal(work, chunk, coded.Code(), lastHeap)
	} else {
		rows = []Row{blankRow(name)}
		err = measureAny(upTo(work, lastHeap, ""), &rows[0], g, lastHeap)
	}
	if err != nil {
		return nil, err
	}
	rows[0].Microseconds = microsecondsSince(began)
	if before != nil {
		rows[0].Microseconds += before[0].Microseconds
	}
	return rows, nil
}

// measureAny fills in the row of any game of single heaps, by asking the solver.
func measureAny(work *budget.Work, row *Row, g game.Game, lastHeap int) error {
	var solver solve.Solver
	period, err := provenPeriod(work, &solver, g)
	if err != nil {
		return err
	}
	if nat.New(longestPeriod).Less(period.Period) {
		return fault.TooLarge.Errorf("a survey records periods below 2^62; `takeaway period` gives this one")
	}
	lastToScan := row.recordSearch(period.Preperiod.Clamp(), period.Period.Clamp(), lastHeap)
	if !period.Saltus.IsZero() {
		row.Saltus = period.Saltus.Clamp()
		return nil // there is no largest value
	}
	if lastToScan > max(lastHeap, longestScan) {
		return nil // a part of the period would not show the largest value
	}
	totals, err := solver.Totals(work, g, solve.HeapsUpTo(work, g, nat.FromInt(lastToScan)))
	row.Largest, row.LargestAt = totals.Largest.Clamp(), totals.LargestAt.Clamp()
	return err
}

// provenPeriod returns the period of a game's values, or the zero Period. To find
// none within the limits is a result, and so is to be told that the game has none.
func provenPeriod(work *budget.Work, solver *solve.Solver, g game.Game) (game.Period, error) {
	if _, periodic := g.(game.Periodic); !periodic {
		return game.Period{}, nil
	}
	period, err := solver.Period(work, g, claim.Values)
	if err != nil && fault.KindOf(err) == fault.System {
		return game.Period{}, err
	}
	if !work.Cancelled() {
		return period, nil
	}
	if err != nil {
		return game.Period{}, err
	}
	return game.Period{}, work.Stopped("after the search for a period")
}

// measureOctal computes the first game of a chunk, and reads every member's row from its table.
func (r Run) measureOctal(work *budget.Work, chunk int, code octal.Code, lastHeap int) (rows []Row, err error) {
	table := &octal.Table{Code: code}
	if err := r.extend(work, chunk, table, lastHeap); err != nil {
		return nil, err
	}
	for _, m := range r.groups[chunk] {
		rows = append(rows, m.row(table, lastHeap))
	}
	return rows, nil
}

// row reads a member's row from the table of its chunk's first game.
//
// The member's values are the table's, after shift more heaps that have no move and
// so are worth what heap 0 is. The period is the same. The preperiod is at most shift
// longer, and less than that if those first heaps happen to fit the period.
func (m member) row(table *octal.Table, lastHeap int) Row {
	value := func(heap int) uint32 { return table.Value(max(heap-m.shift, 0)) }
	period := table.Cycle.Period
	preperiod := table.Cycle.Preperiod + m.shift
	for period > 0 && preperiod > 0 && value(preperiod-1) == value(preperiod-1+period) {
		preperiod--
	}
	row := blankRow(m.name)
	lastToScan := row.recordSearch(preperiod, period, lastHeap)
	for heap := range lastToScan + 1 {
		row.recordValue(heap, int(value(heap)))
	}
	if period == 0 {
		rarity := table.Rarity(lastHeap - m.shift)
		row.Rare = rarity.Count
		row.LastRare = rarity.Last + m.shift
	}
	return row
}
