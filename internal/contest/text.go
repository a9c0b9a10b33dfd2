package contest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game/notation"
)

// caseReader reads cases forgivingly: it looks at neither spacing nor limits.
type caseReader struct {
	*Problem
	in       *text.Reader
	read, of int // cases so far, and in all if that is known
	current  Case
}

// Read calls visit with each case. A case is good only during that call.
func (p *Problem) Read(in *text.Reader, visit func(Case) error) error {
	r := caseReader{Problem: p, in: in, of: -1, current: Case{Values: make([][]nat.Nat, len(p.Fields))}}
	switch p.Cases {
	case One:
		r.of = 1
	case Counted:
		count, err := in.Number()
		if errors.Is(err, io.EOF) {
			return in.Errorf("the input is empty: it must start with the number of cases")
		} else if err != nil {
			return err
		}
		r.of = count.Clamp()
	}
	for ; r.read != r.of; r.read++ {
		more, err := r.next()
		if !more || err != nil {
			return err
		}
		if err := visit(r.current); err != nil {
			return fmt.Errorf("line %d, case %d: %w", in.Line(), r.read+1, err)
		}
	}
	if _, err := in.Word(); err == nil {
		return in.Errorf("more follows the last of the %d cases", r.of)
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (r *caseReader) next() (more bool, err error) {
	values := r.current.Values
	for i, line := range r.Lines {
		zeros := true
		for j, field := range line {
			err := r.readField(field, values)
			if errors.Is(err, io.EOF) && i+j == 0 && r.of < 0 {
				return false, nil
			}
			if err != nil {
				return false, r.ended(field, err)
			}
			zeros = zeros && !slices.ContainsFunc(values[field], func(n nat.Nat) bool { return !n.IsZero() })
		}
		if i == 0 && zeros && r.Cases == UntilZero {
			return false, nil
		}
	}
	r.current.Rows = r.current.Rows[:0]
	for r.RowCount >= 0 && len(r.current.Rows) < values[r.RowCount][0].Clamp() {
		row := make([][]nat.Nat, len(r.Fields))
		for _, field := range r.Row {
			if err := r.readField(field, row); err != nil {
				return false, r.ended(field, err)
			}
		}
		r.current.Rows = append(r.current.Rows, row)
	}
	return true, nil
}

func (r *caseReader) ended(field int, err error) error {
	if errors.Is(err, io.EOF) {
		return r.in.Errorf("the input ends too soon: case %d needs more for %s", r.read+1, r.Fields[field].Name)
	}
	return err
}

func (r *caseReader) readField(field int, values [][]nat.Nat) error {
	f, list := &r.Fields[field], values[field][:0]
	count := 1
	if f.Length >= 0 {
		if count = values[f.Length][0].Clamp(); count > notation.MaxHeaps {
			return fault.TooLarge.Errorf("line %d: a list may have up to %d numbers", r.in.Line(), notation.MaxHeaps)
		}
	}
	if f.Cells {
		word, err := r.in.Word()
		if err == nil && len(bytes.Trim(word, ".X")) > 0 {
			err = r.in.Errorf("%s is not a row of . and X", nat.Quote(string(word)))
		}
		for _, cell := range word {
			list = append(list, nat.FromInt(bytes.IndexByte([]byte("X"), cell)+1))
		}
		values[field] = list
		return err
	}
	for len(list) < count {
		plain := r.in.Plain()
		plain = plain[:min(len(plain), count-len(list))]
		for _, n := range plain {
			list = append(list, nat.New(n))
		}
		if r.in.Skip(len(plain)); len(plain) == 0 {
			n, err := r.in.Number()
			if err != nil {
				return err
			}
			list = append(list, n)
		}
	}
	values[field] = list
	return nil
}

// Write returns the one exact text of an input.
func (p *Problem) Write(cases []Case) (text []byte) {
	line := func(fields []int, values [][]nat.Nat) {
		for _, field := range fields {
			for i, n := range values[field] {
				if !p.Fields[field].Cells {
					text = append(n.Append(text), ' ')
				} else if text = append(text, ".X"[n.Clamp()]); i+1 == len(values[field]) {
					text = append(text, ' ')
				}
			}
		}
		text = append(bytes.TrimSuffix(text, []byte(" ")), '\n')
	}
	if p.Cases == Counted {
		text = fmt.Appendln(text, len(cases))
	}
	for _, c := range cases {
		for _, fields := range p.Lines {
			line(fields, c.Values)
		}
		for _, row := range c.Rows {
			line(p.Row, row)
		}
	}
	if p.Cases == UntilZero {
		zeros := make([][]nat.Nat, len(p.Fields))
		for i, f := range p.Fields {
			if f.Length < 0 {
				zeros[i] = []nat.Nat{nat.Zero}
			}
		}
		line(p.Lines[0], zeros)
	}
	return text
}
