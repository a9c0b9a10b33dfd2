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

	rows int
}

// write writes a row, after the head if it is the first. Nothing is written
// until then, so a request that fails at once leaves only its error.
func (l *Listing) write(head func() string, row func(text []byte) []byte) bool {
	if l.rows++; l.rows == 1 {
		_, _ = l.Out.WriteString(head())
	} else if l.Format == "json" {
		_ = l.Out.WriteByte(',')
	}
	_, err := l.Out.Write(row(l.Out.AvailableBuffer()))
	return err == nil
}

func (l *Listing) jsonHead(fields string) string {
	name, _ := json.Marshal(l.Game.Name()) // a string always encodes
	return fmt.Sprintf(`{"game":%s,"from":"%s","to":"%s",%s:[`, name, l.Range.From, l.Range.To, fields)
}

// finish ends the list. A JSON list that fails midway is closed and given the
// error, so that it is still one object.
func (l *Listing) finish(head func() string, basis claim.Basis, err error) error {
	switch {
	case l.Format != "json" || err != nil && l.rows == 0:
		return err
	case err != nil:
		failure, _ := json.Marshal(NewFailure(err)) // strings always encode
		_, _ = fmt.Fprintf(l.Out, "],%s\n", failure[1:])
		return Reported{err}
	case l.rows == 0:
		_, _ = l.Out.WriteString(head())
	}
	_, err = fmt.Fprintf(l.Out, "],\"basis\":\"%s\"}\n", basis)
	return err
}

// Reported wraps an error that the user has been told of already.
type Reported struct{ Err error }

func (r Reported) Error() string { return r.Err.Error() }
func (r Reported) Unwrap() error { return r.Err }

func appendQuoted(n nat.Nat, text []byte) []byte { return append(n.Append(append(text, '"')), '"') }

// Values lists nim values.
func (l *Listing) Values(work *budget.Work) error {
	if game.SizeOf(l.Game) == 2 {
		return l.table(work)
	}
	width := max(len("heap"), len(l.Range.To.String()))
	head := func() string {
		return map[string]string{"text": fmt.Sprintf("%-*s  value\n", width, "heap"), "csv": "heap,value\n", "json": l.jsonHead(`"values"`)}[l.Format]
	}
	basis, err := l.Solver.Values(work, l.Game, l.Range, func(heap, value nat.Nat) bool {
		return l.write(head, func(text []byte) []byte {
			switch l.Format {
			case "json":
				return appendQuoted(value, text)
			case "csv":
				text = append(heap.Append(text), ',')
			case "bfile":
				text = append(heap.Append(text), ' ')
			default:
				for text = heap.Append(text); len(text) < width+2; {
					text = append(text, ' ')
				}
			}
			return append(value.Append(text), '\n')
		})
	})
	return l.finishValues(head, basis, err)
}

// Losing lists losing heaps, in the format "text" or "json".
func (l *Listing) Losing(work *budget.Work, misere bool) error {
	head := func() string {
		return map[string]string{"json": l.jsonHead(fmt.Sprintf(`"misere":%t,"losing"`, misere))}[l.Format]
	}
	basis, err := l.Solver.Losing(work, l.Game, l.Range, misere, func(state game.State) bool {
		return l.write(head, func(text []byte) []byte {
			switch {
			case l.Format != "json":
				return append(appendAll(text, state, ' ', nat.Nat.Append), '\n')
			case len(state) == 1:
				return appendQuoted(state[0], text)
			}
			return append(appendAll(append(text, '['), state, ',', appendQuoted), ']')
		})
	})
	return l.finish(head, basis, err)
}

func (l *Listing) finishValues(head func() string, basis claim.Basis, err error) error {
	if err == nil && l.Format == "text" {
		_, err = fmt.Fprintf(l.Out, "(%s)\n", basis)
	}
	return l.finish(head, basis, err)
}

func appendAll(text []byte, numbers []nat.Nat, gap byte, appendOne func(nat.Nat, []byte) []byte) []byte {
	for i, n := range numbers {
		if i > 0 {
			text = append(text, gap)
		}
		text = appendOne(n, text)
	}
	return text
}

// table lists the values of a game of two heaps, with a row for each first heap.
func (l *Listing) table(work *budget.Work) error {
	if l.Format == "bfile" {
		return fault.Invalid.Errorf("a game of two heaps has a table of values, which a b-file cannot hold: use text, csv or json")
	}
	width := len(l.Range.To.Lsh(1).String())
	padded := func(n nat.Nat, text []byte) []byte { return fmt.Appendf(text, "%*s", width, n) }
	var head func() string
	basis, err := l.Solver.Table(work, l.Game, l.Range, func(heap nat.Nat, row []nat.Nat) bool {
		head = func() string {
			heaps := make([]nat.Nat, len(row))
			for i := range heaps {
				heaps[i] = l.Range.From.Add(nat.FromInt(i))
			}
			return map[string]string{
				"text": fmt.Sprintf("%*s | %s\n", width, "", appendAll(nil, heaps, ' ', padded)),
				"csv":  fmt.Sprintf("heap,%s\n", appendAll(nil, heaps, ',', nat.Nat.Append)),
				"json": l.jsonHead(`"values"`),
			}[l.Format]
		}
		return l.write(head, func(text []byte) []byte {
			switch l.Format {
			case "json":
				return append(appendAll(append(text, '['), row, ',', appendQuoted), ']')
			case "csv":
				return append(appendAll(append(heap.Append(text), ','), row, ',', nat.Nat.Append), '\n')
			}
			return append(appendAll(append(padded(heap, text), " | "...), row, ' ', padded), '\n')
		})
	})
	return l.finishValues(head, basis, err)
}
