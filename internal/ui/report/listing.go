package report

import (
	"bufio"
	"encoding/json"
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// Formats are the ways in which values can be listed.
var Formats = []string{"text", "csv", "json", "bfile"}

// Listing writes the heaps of a range as they are found, so that a long list
// takes no memory. The writer keeps its first error, and Flush returns it.
type Listing struct {
	Out    *bufio.Writer
	Solver *solve.Solver
	Game   game.Game
	Range  solve.Range
	Format string
	Advice fault.Wording // for an error in the midst of JSON

	head string // what comes before the first row
	rows int
}

func (l *Listing) isJSON() bool { return l.Format == "json" }

// beginRow writes what comes before a row, and returns a buffer to append the row to. Nothing
// is written until the first, so a request that fails at once leaves only its error.
func (l *Listing) beginRow() []byte {
	l.rows++
	if l.rows == 1 {
		_, _ = l.Out.WriteString(l.head)
	} else if l.isJSON() {
		_ = l.Out.WriteByte(',')
	}
	return l.Out.AvailableBuffer()
}

// endRow reports whether to go on.
func (l *Listing) endRow(line []byte) bool {
	_, err := l.Out.Write(line)
	return err == nil
}

func (l *Listing) jsonHead(fields string) string {
	name, _ := json.Marshal(l.Game.Name()) // a string always encodes
	return fmt.Sprintf(`{"game":%s,"from":"%s","to":"%s",%s:[`, name, l.Range.From, l.Range.To, fields)
}

// finish ends the list. A JSON list that fails midway is closed and given the
// error, so that it is still one object.
func (l *Listing) finish(basis claim.Basis, err error) error {
	switch {
	case !l.isJSON() || err != nil && l.rows == 0:
		return err
	case err != nil:
		failure, _ := json.Marshal(NewFailure(err, l.Advice).Error) // plain fields always encode
		fmt.Fprintf(l.Out, "],\"error\":%s}\n", failure)
		return Reported{err}
	case l.rows == 0:
		_, _ = l.Out.WriteString(l.head)
	}
	_, err = fmt.Fprintf(l.Out, "],\"basis\":\"%s\"}\n", basis)
	return err
}

func (l *Listing) finishValues(basis claim.Basis, err error) error {
	if err == nil && l.Format == "text" {
		_, err = fmt.Fprintf(l.Out, "(%s)\n", basis)
	}
	return l.finish(basis, err)
}

// Values lists nim values.
func (l *Listing) Values(work *budget.Work) error {
	if l.Game.Form().Heaps == 2 {
		return l.table(work)
	}
	width := max(len("heap"), len(l.Range.To.String()))
	switch l.Format {
	case "text":
		l.head = fmt.Sprintf("%-*s  value\n", width, "heap")
	case "csv":
		l.head = "heap,value\n"
	case "json":
		l.head = l.jsonHead(`"values"`)
	}
	basis, err := l.Solver.Values(work, l.Game, l.Range, func(v solve.HeapValue) bool {
		line := l.beginRow()
		switch l.Format {
		case "json":
			return l.endRow(appendQuoted(v.Value, line))
		case "csv":
			line = append(v.Heap.Append(line), ',')
		case "bfile":
			line = append(v.Heap.Append(line), ' ')
		default:
			line = v.Heap.Append(line)
			for len(line) < width+2 {
				line = append(line, ' ')
			}
		}
		return l.endRow(append(v.Value.Append(line), '\n'))
	})
	return l.finishValues(basis, err)
}

// Losing lists losing heaps, in the format "text" or "json".
func (l *Listing) Losing(work *budget.Work, misere bool) error {
	if l.isJSON() {
		l.head = l.jsonHead(fmt.Sprintf(`"misere":%t,"losing"`, misere))
	}
	basis, err := l.Solver.Losing(work, l.Game, l.Range, misere, func(state game.State) bool {
		line := l.beginRow()
		switch {
		case !l.isJSON():
			line = append(appendAll(line, state, ' ', nat.Nat.Append), '\n')
		case len(state) == 1:
			line = appendQuoted(state[0], line)
		default:
			line = appendJSONList(line, state)
		}
		return l.endRow(line)
	})
	return l.finish(basis, err)
}

// table lists the values of a game of two heaps, with a row for each first heap.
func (l *Listing) table(work *budget.Work) error {
	if l.Format == "bfile" {
		return fault.Invalid.Errorf(
			"a game of two heaps has a table of values, which a b-file cannot hold: use text, csv or json")
	}
	basis, err := l.Solver.Table(work, l.Game, l.Range, func(heap nat.Nat, values []nat.Nat) bool {
		if l.rows == 0 {
			l.head = l.tableHead(len(values))
		}
		return l.endRow(l.appendTableRow(l.beginRow(), heap.String(), values))
	})
	return l.finishValues(basis, err)
}

func (l *Listing) tableHead(columns int) string {
	heaps := make([]nat.Nat, columns)
	for i := range heaps {
		heaps[i] = l.Range.From.Add(nat.FromInt(i))
	}
	switch l.Format {
	case "json":
		return l.jsonHead(`"values"`)
	case "csv":
		return string(l.appendTableRow(nil, "heap", heaps))
	}
	return string(l.appendTableRow(nil, "", heaps))
}

func (l *Listing) appendTableRow(line []byte, label string, cells []nat.Nat) []byte {
	switch l.Format {
	case "json":
		return appendJSONList(line, cells)
	case "csv":
		line = appendAll(append(line, label+","...), cells, ',', nat.Nat.Append)
	default:
		width := len(l.Range.To.Lsh(1).String()) // room for the sum of two heaps
		padded := func(n nat.Nat, line []byte) []byte { return fmt.Appendf(line, "%*s", width, n) }
		line = appendAll(fmt.Appendf(line, "%*s | ", width, label), cells, ' ', padded)
	}
	return append(line, '\n')
}

func appendQuoted(n nat.Nat, line []byte) []byte { return append(n.Append(append(line, '"')), '"') }

func appendJSONList(line []byte, numbers []nat.Nat) []byte {
	return append(appendAll(append(line, '['), numbers, ',', appendQuoted), ']')
}

func appendAll(line []byte, numbers []nat.Nat, gap byte, appendOne func(nat.Nat, []byte) []byte) []byte {
	for i, n := range numbers {
		if i > 0 {
			line = append(line, gap)
		}
		line = appendOne(n, line)
	}
	return line
}
