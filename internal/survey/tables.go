package survey

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/octal"
)

// tableWriter writes a report in one of the Formats. It returns no errors, because
// the bufio.Writer under it keeps the first.
type tableWriter interface {
	begin()
	// add writes a row, and may change its cells.
	add(cells []string)
	finish()
}

func newTable(format string, out *bufio.Writer) tableWriter {
	switch format {
	case "markdown":
		return markdownTable{out}
	case "csv":
		return csvTable{csv.NewWriter(out)}
	}
	return &jsonTable{out: out}
}

// cells returns the text of each of the Columns.
func (r Row) cells() []string {
	cells := []string{r.Game}
	for _, n := range r.numbers() {
		cell := ""
		if *n != empty {
			cell = strconv.Itoa(*n)
		}
		cells = append(cells, cell)
	}
	basis := claim.Computed
	if r.hasPeriod() {
		basis = claim.Proven
	}
	return append(cells, basis.String())
}

type markdownTable struct{ out *bufio.Writer }

func (t markdownTable) begin() {
	t.writeLine(Columns)
	fmt.Fprintf(t.out, "%s|\n", strings.Repeat("|---", len(Columns)))
}

func (t markdownTable) add(cells []string) {
	// A bar in a name would end the cell, and a backquote the code span.
	escaper := strings.NewReplacer("|", `\|`, "`", "'")
	cells[0] = "`" + escaper.Replace(cells[0]) + "`"
	t.writeLine(cells)
}

func (t markdownTable) finish() {}

func (t markdownTable) writeLine(cells []string) {
	fmt.Fprintf(t.out, "| %s |\n", strings.Join(cells, " | "))
}

type csvTable struct{ out *csv.Writer }

func (t csvTable) begin() { _ = t.out.Write(Columns) }

func (t csvTable) add(cells []string) {
	cells[0] = spreadsheetText(cells[0])
	_ = t.out.Write(cells)
}

func (t csvTable) finish() { t.out.Flush() }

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

// jsonTable writes a list of objects, one on each line.
type jsonTable struct {
	out     *bufio.Writer
	hasRows bool
}

func (t *jsonTable) begin() { fmt.Fprint(t.out, "[") }

func (t *jsonTable) add(cells []string) {
	separator := "\n"
	if t.hasRows {
		separator = ",\n"
	}
	t.hasRows = true
	fmt.Fprint(t.out, separator, jsonObject(cells))
}

func (t *jsonTable) finish() { fmt.Fprint(t.out, "\n]\n") }

// jsonObject writes the cells in the order of the Columns, with null for an empty one.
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
