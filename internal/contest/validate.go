package contest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
)

// Validate is the strict reader. An input is valid if it keeps every limit and
// is, byte for byte, what Write makes of its cases. So spacing, leading zeros and
// leftovers need no rules of their own.
func (p *Problem) Validate(input []byte) ([]Case, error) {
	cases, err := p.readStrictly(input)
	if err != nil {
		return nil, fault.Rejected.Errorf("%w", err)
	}
	return cases, nil
}

func (p *Problem) readStrictly(input []byte) (cases []Case, err error) {
	in := text.NewReader(bytes.NewReader(input))
	err = p.Read(in, func(c Case) error {
		cases = append(cases, c.Clone())
		return p.CheckCase(c)
	})
	if err != nil {
		return nil, err
	}
	if err := p.checkTotals(cases); err != nil {
		return nil, err
	}
	return cases, compareBytes(input, p.Write(cases))
}

// compareBytes says where got first differs from want, if it does.
func compareBytes(got, want []byte) error {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	if at == len(got) && at == len(want) {
		return nil
	}
	line := 1 + bytes.Count(got[:at], []byte("\n"))
	column := at - bytes.LastIndexByte(got[:at], '\n')
	return fault.At(fault.Place{Line: line, Column: column},
		fmt.Errorf("expected %s, found %s", nameFirstByte(want[at:]), nameFirstByte(got[at:])))
}

// nameFirstByte names the first byte of the rest of an input, even one that cannot be seen.
func nameFirstByte(rest []byte) string {
	if len(rest) == 0 {
		return "the end of the input"
	}
	switch rest[0] {
	case ' ':
		return "a space"
	case '\n':
		return "a line feed"
	case '\r':
		return "a carriage return"
	case '\t':
		return "a tab"
	}
	return fmt.Sprintf("%+q", rest[:1])
}

// CheckAll holds the cases of one input to the limits.
func (p *Problem) CheckAll(cases []Case) error {
	for _, c := range cases {
		if err := p.CheckCase(c); err != nil {
			return err
		}
	}
	return p.checkTotals(cases)
}

// checkTotals holds an input to the limits that span its cases.
func (p *Problem) checkTotals(cases []Case) error {
	count := []nat.Nat{nat.FromInt(len(cases))}
	if err := p.Count.check(Case{}, count); err != nil {
		return err
	}
	for field, f := range p.Fields {
		if f.Total == 0 {
			continue
		}
		total := sumOfField(field, cases)
		if total.Clamp() > f.Total {
			return fmt.Errorf("%s sums to %s over all cases, above the limit of %d", f.Name, total.Brief(), f.Total)
		}
	}
	return nil
}

func sumOfField(field int, cases []Case) (sum nat.Nat) {
	for _, c := range cases {
		for _, values := range c.valuesAndRows() {
			for _, n := range values[field] {
				sum = sum.Add(n)
			}
		}
	}
	return sum
}

// CheckCase holds one case to the limits.
func (p *Problem) CheckCase(c Case) error {
	if p.endsInput(c) {
		return errors.New("a first line of zeros ends the input")
	}
	for field, f := range p.Fields {
		holders := c.Rows
		if !f.InRow {
			holders = [][][]nat.Nat{c.Values}
		}
		for _, values := range holders {
			if err := f.check(c, values[field]); err != nil {
				return err
			}
		}
	}
	if p.Twist.Check != nil {
		return p.Twist.Check(c)
	}
	return nil
}

// check holds a field's numbers to its limits, whose bounds may come from the case.
func (f Field) check(c Case, list []nat.Nat) error {
	name := f.Name
	if f.Cells {
		name = "the length of " + name
		list = []nat.Nat{nat.FromInt(len(list))}
	}
	lo, hi := f.Lo.At(c), f.Hi.At(c)
	for _, n := range list {
		if n.Less(lo) || hi.Less(n) {
			return fmt.Errorf("%s is %s, outside %s..%s", name, n.Brief(), lo.Brief(), hi.Brief())
		}
	}
	switch {
	case f.Sorted && !slices.IsSortedFunc(list, nat.Nat.Cmp):
		return fmt.Errorf("%s is not in rising order", name)
	case f.HasOne && !slices.ContainsFunc(list, nat.One.Equal):
		return fmt.Errorf("%s must hold a 1", name)
	case f.Distinct && hasRepeat(list):
		return fmt.Errorf("%s holds a number twice", name)
	}
	return nil
}

func hasRepeat(list []nat.Nat) bool {
	sorted := slices.SortedFunc(slices.Values(list), nat.Nat.Cmp)
	distinct := slices.CompactFunc(sorted, nat.Nat.Equal)
	return len(distinct) < len(list)
}
