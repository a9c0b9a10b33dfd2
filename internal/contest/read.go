package contest

import (
	"errors"
	"io"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game/notation"
)

// uncounted is the number of cases of an input that runs until a mark or its end.
const uncounted = -1

// caseReader reads cases forgivingly: it looks at neither spacing nor limits. It
// holds one case, and reads the next into the same lists.
type caseReader struct {
	*Problem
	in      *text.Reader
	done    int // cases so far
	total   int // cases in all, or uncounted
	current Case
}

// Read calls visit with each case. A case is good only during that call.
func (p *Problem) Read(in *text.Reader, visit func(Case) error) error {
	total, err := p.readTotal(in)
	if err != nil {
		return err
	}
	r := caseReader{Problem: p, in: in, total: total}
	r.current.Values = make([][]nat.Nat, len(p.Fields))
	for r.done != r.total {
		found, err := r.readCase()
		if !found || err != nil {
			return err
		}
		if err := visit(r.current); err != nil {
			return fault.At(fault.Place{Line: in.Line(), Case: r.done + 1}, err)
		}
		r.done++
	}
	return r.expectEnd()
}

// readTotal returns the number of cases, which it reads if the input begins with it.
func (p *Problem) readTotal(in *text.Reader) (int, error) {
	switch p.Cases {
	case One:
		return 1, nil
	case Counted:
		count, err := in.Number()
		if errors.Is(err, io.EOF) {
			return 0, in.Errorf("the input is empty: it must start with the number of cases")
		}
		return count.Clamp(), err
	}
	return uncounted, nil
}

func (r *caseReader) expectEnd() error {
	_, err := r.in.Word()
	if errors.Is(err, io.EOF) {
		return nil
	}
	if err != nil {
		return err
	}
	return r.in.Errorf("more follows the last of the %d cases", r.total)
}

// readCase reads the next case into current. It finds none at the end of an
// uncounted input, whether or not a closing line of zeros is there.
func (r *caseReader) readCase() (found bool, err error) {
	values := r.current.Values
	for i, line := range r.Lines {
		for _, field := range line {
			err := r.readField(field, values)
			betweenCases := field == 0 && r.total == uncounted
			if betweenCases && errors.Is(err, io.EOF) {
				return false, nil
			}
			if err != nil {
				return false, r.failedAt(field, err)
			}
		}
		if i == 0 && r.endsInput(r.current) {
			return false, nil
		}
	}
	if r.RowCount == noField {
		return true, nil
	}
	return true, r.readRows(values[r.RowCount][0].Clamp())
}

// endsInput reports whether the first line of a case is the mark that closes the input.
func (p *Problem) endsInput(c Case) bool {
	if p.Cases != UntilZero {
		return false
	}
	for _, field := range p.Lines[0] {
		for _, n := range c.Values[field] {
			if !n.IsZero() {
				return false
			}
		}
	}
	return true
}

func (r *caseReader) readRows(count int) error {
	r.current.Rows = r.current.Rows[:0]
	for range count {
		row := make([][]nat.Nat, len(r.Fields))
		for _, field := range r.Row {
			if err := r.readField(field, row); err != nil {
				return r.failedAt(field, err)
			}
		}
		r.current.Rows = append(r.current.Rows, row)
	}
	return nil
}

// failedAt words an end of the input that comes within a case. Other errors pass through.
func (r *caseReader) failedAt(field int, err error) error {
	if errors.Is(err, io.EOF) {
		return r.in.Errorf("the input ends too soon: case %d needs more for %s", r.done+1, r.Fields[field].Name)
	}
	return err
}

// readField reads one field into values, which already holds its length if it is a list.
func (r *caseReader) readField(field int, values [][]nat.Nat) (err error) {
	f := &r.Fields[field]
	count := 1
	if f.IsList() {
		count = values[f.Length][0].Clamp()
	}
	if count > notation.MaxHeaps {
		return fault.AtLine(r.in.Line(), fault.TooLarge.Errorf("a list may have up to %d numbers", notation.MaxHeaps))
	}
	reused := values[field][:0]
	if f.Cells {
		values[field], err = r.readCells(reused)
	} else {
		values[field], err = r.readNumbers(reused, count)
	}
	return err
}

// readCells appends the cells of one word to a list.
func (r *caseReader) readCells(list []nat.Nat) ([]nat.Nat, error) {
	word, err := r.in.Word()
	if err != nil {
		return nil, err
	}
	for _, mark := range word {
		cell := strings.IndexByte(cellMarks, mark)
		if cell < 0 {
			return nil, r.in.Errorf("%s is not a row of . and X", nat.Quote(string(word)))
		}
		list = append(list, nat.FromInt(cell))
	}
	return list, nil
}

// readNumbers fills a list up to count numbers: the plain ones in bulk, and any other singly.
func (r *caseReader) readNumbers(list []nat.Nat, count int) ([]nat.Nat, error) {
	for len(list) < count {
		plain := r.in.Plain()
		if len(plain) == 0 {
			n, err := r.in.Number()
			if err != nil {
				return nil, err
			}
			list = append(list, n)
			continue
		}
		plain = plain[:min(len(plain), count-len(list))]
		for _, n := range plain {
			list = append(list, nat.New(n))
		}
		r.in.Skip(len(plain))
	}
	return list, nil
}
