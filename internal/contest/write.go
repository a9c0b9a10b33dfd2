package contest

import (
	"bytes"
	"fmt"

	"example.com/takeaway/internal/base/nat"
)

// Write returns the one exact text of an input.
func (p *Problem) Write(cases []Case) (input []byte) {
	if p.Cases == Counted {
		input = fmt.Appendln(input, len(cases))
	}
	for _, c := range cases {
		for _, line := range p.Lines {
			input = p.appendLine(input, line, c.Values)
		}
		for _, row := range c.Rows {
			input = p.appendLine(input, p.Row, row)
		}
	}
	if p.Cases == UntilZero {
		input = p.appendLine(input, p.Lines[0], p.zeroValues())
	}
	return input
}

// appendLine appends some fields, with single spaces between and a line feed after.
func (l *Layout) appendLine(input []byte, fields []int, values [][]nat.Nat) []byte {
	for _, field := range fields {
		list := values[field]
		if l.Fields[field].Cells && len(list) > 0 {
			input = appendCells(input, list)
			input = append(input, ' ')
			continue
		}
		for _, n := range list {
			input = n.Append(input)
			input = append(input, ' ')
		}
	}
	input = bytes.TrimSuffix(input, []byte(" "))
	return append(input, '\n')
}

func appendCells(word []byte, cells []nat.Nat) []byte {
	for _, cell := range cells {
		word = append(word, cellMarks[cell.Clamp()])
	}
	return word
}

// zeroValues returns values in which every number is 0, and so every list is empty.
func (l *Layout) zeroValues() [][]nat.Nat {
	values := make([][]nat.Nat, len(l.Fields))
	for field, f := range l.Fields {
		if !f.IsList() {
			values[field] = []nat.Nat{nat.Zero}
		}
	}
	return values
}
