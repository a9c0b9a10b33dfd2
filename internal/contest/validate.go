package contest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
)

// Validate is the strict reader. An input is valid if it keeps every limit and
// is, byte for byte, what Write makes of its cases.
func (p *Problem) Validate(typed []byte) (cases []Case, err error) {
	err = p.Read(text.NewReader(bytes.NewReader(typed)), func(c Case) error {
		cases = append(cases, c.Clone())
		return p.CheckCase(c)
	})
	if err == nil {
		err = p.checkTotals(cases)
	}
	if err == nil {
		err = compareBytes(typed, p.Write(cases))
	}
	if err != nil {
		return nil, fault.Rejected.Errorf("%s", err.Error())
	}
	return cases, nil
}

func compareBytes(got, want []byte) error {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	if at == len(got) && at == len(want) {
		return nil
	}
	name := func(text []byte) string {
		if at == len(text) {
			return "the end of the input"
		}
		return cmp.Or(map[byte]string{' ': "a space", '\n': "a line feed", '\r': "a carriage return", '\t': "a tab"}[text[at]], fmt.Sprintf("%+q", text[at:at+1]))
	}
	return fmt.Errorf("line %d, column %d: expected %s, found %s", 1+bytes.Count(got[:at], []byte("\n")), at-bytes.LastIndexByte(got[:at], '\n'), name(want), name(got))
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

func (p *Problem) checkTotals(cases []Case) error {
	if err := p.Count.check(Case{}, []nat.Nat{nat.FromInt(len(cases))}); err != nil {
		return err
	}
	for i, f := range p.Fields {
		var total nat.Nat
		for k := 0; f.Total > 0 && k < len(cases); k++ {
			for _, values := range append([][][]nat.Nat{cases[k].Values}, cases[k].Rows...) {
				for _, n := range values[i] {
					total = total.Add(n)
				}
			}
		}
		if total.Clamp() > f.Total {
			return fmt.Errorf("%s sums to %s over all cases, above the limit of %d", f.Name, total.Brief(), f.Total)
		}
	}
	return nil
}

// CheckCase holds one case to the limits.
func (p *Problem) CheckCase(c Case) error {
	if p.Cases == UntilZero && !slices.ContainsFunc(p.Lines[0], func(field int) bool {
		return slices.ContainsFunc(c.Values[field], nat.Zero.Less)
	}) {
		return errors.New("a first line of zeros ends the input")
	}
	for i, f := range p.Fields {
		places := c.Rows
		if !f.InRow {
			places = [][][]nat.Nat{c.Values}
		}
		for _, values := range places {
			if err := f.check(c, values[i]); err != nil {
				return err
			}
		}
	}
	if p.Twist.Check != nil {
		return p.Twist.Check(c)
	}
	return nil
}

func (f Field) check(c Case, list []nat.Nat) error {
	name := f.Name
	if f.Cells {
		name, list = "the length of "+name, []nat.Nat{nat.FromInt(len(list))}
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
	case f.Distinct && len(slices.CompactFunc(slices.SortedFunc(slices.Values(list), nat.Nat.Cmp), nat.Nat.Equal)) < len(list):
		return fmt.Errorf("%s holds a number twice", name)
	}
	return nil
}
