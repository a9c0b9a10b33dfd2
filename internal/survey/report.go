package survey

import (
	"bufio"
	"cmp"
	"slices"
	"sort"
	"strings"

	"example.com/takeaway/internal/base/budget"
)

// Columns are the columns of a report. All but the last can sort it.
var Columns = []string{
	"game",
	"period", "preperiod", "saltus",
	"searched_to",
	"largest", "largest_at",
	"rare", "last_rare",
	"microseconds",
	"basis",
}

// Formats are the formats of a report.
var Formats = []string{"markdown", "csv", "json"}

// Report says what to list. An empty Sort is the order of the family.
type Report struct {
	Format, Sort string
	Reverse      bool
	Top          int // 0 for all
}

// bytesPerKeptRow allows for a Row, its share of the file that its name is cut from,
// and the growth of the list.
const bytesPerKeptRow = 300

// Write writes a report. The writer keeps its first error.
func (s *Survey) Write(work *budget.Work, out *bufio.Writer, r Report) error {
	table := newTable(r.Format, out)
	table.begin()
	count := 0
	err := s.each(work, r, func(row Row) bool {
		table.add(row.cells())
		count++
		_, writeErr := out.Write(nil) // this only asks whether an earlier write failed
		return writeErr == nil && count != r.Top
	})
	table.finish()
	return err
}

// each yields the games that have results, in the report's order. It holds one chunk
// at a time, and the best Top rows of a sort. Only a sort with no Top holds them all.
func (s *Survey) each(work *budget.Work, r Report, yield func(Row) bool) error {
	var kept []Row
	for chunk := range s.chunks() {
		rows, err := s.readRows(chunk)
		if work.Cancelled() {
			return work.Stopped("while reading the results")
		}
		if err != nil {
			return err
		}
		if err := work.Afford(bytesPerKeptRow*float64(len(kept)), "sorting without --top"); err != nil {
			return err
		}
		for _, row := range rows {
			if row.isBlank() {
				continue
			}
			if r.Sort != "" {
				kept = r.keep(kept, row)
			} else if !yield(row) {
				return nil
			}
		}
	}
	slices.SortStableFunc(kept, r.compare)
	for _, row := range kept {
		if !yield(row) {
			break
		}
	}
	return nil
}

// keep adds a row to those that a sorted report may list. With a Top they stay in
// order, and a row goes after its equals, as a stable sort would put it. A row that
// is not among the best so far costs one comparison.
func (r Report) keep(kept []Row, row Row) []Row {
	if r.Top == 0 {
		return append(kept, row)
	}
	if len(kept) == r.Top && r.compare(row, kept[r.Top-1]) >= 0 {
		return kept
	}
	place := sort.Search(len(kept), func(i int) bool { return r.compare(row, kept[i]) < 0 })
	kept = slices.Insert(kept, place, row)
	return kept[:min(len(kept), r.Top)]
}

// compare puts large numbers first, and names in alphabetical order, unless reversed.
func (r Report) compare(a, b Row) int {
	var order int
	column := slices.Index(Columns, r.Sort)
	if column > 0 {
		x, y := *a.numbers()[column-1], *b.numbers()[column-1]
		order = cmp.Compare(y, x)
		if x == empty || y == empty {
			return order // empty cells come last either way
		}
	} else {
		order = strings.Compare(a.Game, b.Game)
	}
	if r.Reverse {
		return -order
	}
	return order
}
