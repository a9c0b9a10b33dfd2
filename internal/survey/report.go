package survey

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/octal"
)

// Columns are the columns of a report. All but the last can sort it.
var Columns = []string{"game", "period", "preperiod", "saltus", "searched_to", "largest", "largest_at", "rare", "last_rare", "microseconds", "basis"}

// Formats are the formats of a report.
var Formats = []string{"markdown", "csv", "json"}

// Report says what to list. An empty Sort is the order of the family.
type Report struct {
	Format, Sort string
	Reverse      bool
	Top          int // 0 for all
}

// order puts large numbers first, and names in alphabetical order.
func (r Report) order(a, b Row) int {
	order := strings.Compare(a.Game, b.Game)
	if column := slices.Index(Columns, r.Sort); column > 0 {
		x, y := *a.numbers()[column-1], *b.numbers()[column-1]
		if order = cmp.Compare(y, x); min(x, y) < 0 {
			return order // empty cells come last either way
		}
	}
	if r.Reverse {
		return -order
	}
	return order
}

// each yields the games that have results. Only a sort with no Top holds them all.
func (s *Survey) each(work *budget.Work, r Report, yield func(Row) bool) error {
	var kept []Row
	for chunk := range s.chunks() {
		_, rows, err := s.read(chunk, true)
		if work.Cancelled() {
			err = work.Stopped("while reading the results")
		}
		if err = cmp.Or(err, work.Afford(300*float64(len(kept)), "sorting without --top")); err != nil {
			return err
		}
		for _, row := range rows {
			switch {
			case row.Period < 0 && row.Searched < 0:
			case r.Sort == "" && !yield(row):
				return nil
			case r.Sort != "" && r.Top == 0:
				kept = append(kept, row)
			case r.Sort != "" && (len(kept) < r.Top || r.order(row, kept[len(kept)-1]) < 0):
				at := sort.Search(len(kept), func(i int) bool { return r.order(row, kept[i]) < 0 })
				kept = slices.Insert(kept, at, row)[:min(len(kept)+1, r.Top)]
			}
		}
	}
	slices.SortStableFunc(kept, r.order)
	slices.Values(kept)(yield)
	return nil
}

func (r Row) cells() []string {
	cells := []string{r.Game}
	for _, n := range r.numbers() {
		if cells = append(cells, ""); *n >= 0 {
			cells[len(cells)-1] = strconv.Itoa(*n)
		}
	}
	if r.Period > 0 {
		return append(cells, claim.Proven.String())
	}
	return append(cells, claim.Computed.String())
}

// spreadsheetText keeps a name from being read as a number or a formula.
func spreadsheetText(name string) string {
	switch {
	case octal.LooksLikeCode(name):
		return "octal " + name
	case strings.ContainsAny(name[:1], "=+-@"):
		return "game " + name
	}
	return name
}

// Write writes a report. The writer keeps its first error.
func (s *Survey) Write(work *budget.Work, out *bufio.Writer, r Report) error {
	table, count := csv.NewWriter(out), 0
	ends := map[string][2]string{
		"markdown": {"| " + strings.Join(Columns, " | ") + " |\n" + strings.Repeat("|---", len(Columns)) + "|\n", ""},
		"csv":      {strings.Join(Columns, ",") + "\n", ""},
		"json":     {"[", "\n]\n"},
	}[r.Format]
	fmt.Fprint(out, ends[0])
	err := s.each(work, r, func(row Row) bool {
		cells := row.cells()
		switch r.Format {
		case "csv":
			cells[0] = spreadsheetText(cells[0])
			_ = table.Write(cells)
		case "markdown":
			cells[0] = "`" + strings.NewReplacer("|", `\|`, "`", "'").Replace(cells[0]) + "`"
			fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
		default:
			fmt.Fprint(out, ",\n"[1-min(count, 1):], jsonObject(cells))
		}
		count++
		_, err := out.Write(nil)
		return err == nil && count != r.Top
	})
	table.Flush()
	fmt.Fprint(out, ends[1])
	return err
}

func jsonObject(cells []string) string {
	fields := make([]string, len(cells))
	for i, cell := range cells {
		value := []byte("null")
		if cell != "" {
			value, _ = json.Marshal(cell) // a string always encodes
		}
		fields[i] = `"` + Columns[i] + `":` + string(value)
	}
	return "{" + strings.Join(fields, ",") + "}"
}
