package contest

import (
	"cmp"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// Layout is the shape of a problem's input.
type Layout struct {
	Fields []Field
	Lines  [][]int // the fields on each line of a case
	// Row is the fields of a last line that comes as many times as field RowCount says.
	Row      []int
	RowCount int
	Count    Field // the number of cases

	HeapFields, Parameters []int
	SkipFirst              bool // the first heap given is not in play
}

// Field is a number or a list of the input.
type Field struct {
	Name                     string
	Length                   int  // for a list, the field that gives its length; otherwise -1
	IsLength                 bool // it gives the length of a list, or the number of rows
	InRow                    bool
	Lo, Hi                   Bound
	Total                    int // if not 0, the most that it may sum to over all cases
	Distinct, Sorted, HasOne bool
	Cells                    bool // a word of . and X, held as 0 and 1; the bounds are on its length
}

// Bound is a number, or an earlier field.
type Bound struct {
	Value nat.Nat
	Field int // or -1
}

// At returns the bound within a case.
func (b Bound) At(c Case) nat.Nat {
	if b.Field >= 0 {
		return c.Values[b.Field][0]
	}
	return b.Value
}

// Widest returns the largest value that an upper bound can have.
func (l Layout) Widest(b Bound) nat.Nat {
	if b.Field >= 0 {
		return l.Widest(l.Fields[b.Field].Hi)
	}
	return b.Value
}

// SingleHeap reports whether the heaps are one number, and not several or a list.
func (l Layout) SingleHeap() bool {
	return len(l.HeapFields) == 1 && l.Fields[l.HeapFields[0]].Length < 0
}

// HeapsInRow reports whether any heap is on the repeated line, so that each row asks a question.
func (l Layout) HeapsInRow() bool {
	return slices.ContainsFunc(l.HeapFields, func(field int) bool { return l.Fields[field].InRow })
}

// Case is one case of an input. Values has a list for each field; a row has its own.
type Case struct {
	Values [][]nat.Nat
	Rows   [][][]nat.Nat
}

// Clone returns a copy that may be changed.
func (c Case) Clone() Case {
	clone := func(values [][]nat.Nat) [][]nat.Nat {
		values = slices.Clone(values)
		for i := range values {
			values[i] = slices.Clone(values[i])
		}
		return values
	}
	result := Case{Values: clone(c.Values)}
	for _, row := range c.Rows {
		result.Rows = append(result.Rows, clone(row))
	}
	return result
}

// UnboundedCases is the most cases of a problem whose statement sets no bound.
const UnboundedCases = 100_000

func (l *Layout) find(name string) int {
	return slices.IndexFunc(l.Fields, func(f Field) bool { return f.Name == name })
}

// number returns an earlier field that is a single number.
func (l *Layout) number(name string) (int, error) {
	i := l.find(name)
	if i < 0 || l.Fields[i].Length >= 0 {
		return 0, fault.Invalid.Errorf("%q must be a number that comes earlier in the input", name)
	}
	return i, nil
}

func newLayout(spec Spec) (l Layout, err error) {
	l.RowCount = -1
	for i, line := range spec.Input {
		count, rest, repeated := strings.Cut(line, "*")
		if repeated {
			if l.RowCount, err = l.number(strings.TrimSpace(count)); err != nil || i+1 < len(spec.Input) {
				return l, cmp.Or(err, fault.Invalid.Errorf("only the last line of the input may be repeated"))
			}
			l.Fields[l.RowCount].IsLength = true
			l.Row, err = l.addLine(rest, spec.Limits, true)
		} else {
			var fields []int
			fields, err = l.addLine(line, spec.Limits, false)
			l.Lines = append(l.Lines, fields)
		}
		if err != nil {
			return l, err
		}
	}
	for name := range spec.Limits {
		if name != "cases" && l.find(name) < 0 {
			return l, fault.Invalid.Errorf("there is a limit for %q, which is not in the input", name)
		}
	}
	l.Count = Field{Name: "the number of cases", Length: -1}
	if err := l.setLimits(&l.Count, cmp.Or(spec.Limits["cases"], "1..10^18")); err != nil || l.Count.Hi.Field >= 0 || l.Count.Lo.Field >= 0 {
		return l, cmp.Or(err, fault.Invalid.Errorf("the limits of cases must be numbers"))
	}
	return l, l.addRoles(spec)
}

func (l *Layout) addRoles(spec Spec) error {
	heaps, skip := strings.CutSuffix(spec.Heaps, "[1:]")
	l.SkipFirst = skip
	for _, name := range strings.Fields(heaps) {
		if l.HeapFields = append(l.HeapFields, l.find(name)); l.find(name) < 0 {
			return fault.Invalid.Errorf("heaps names %q, which is not in the input", name)
		}
	}
	if skip && (len(l.HeapFields) != 1 || l.Fields[l.HeapFields[0]].Length < 0) {
		return fault.Invalid.Errorf("with [1:], heaps must name one list")
	}
	if spec.Each && (!l.SingleHeap() || l.Widest(l.Fields[l.HeapFields[0]].Hi).Clamp() > 1e8) {
		return fault.Invalid.Errorf("with each, heaps must name one number of at most 10^8")
	}
	pieces := Pieces(spec.Game)
	for i, name := range pieces {
		if i%2 == 1 {
			if before, after := pieces[i-1], pieces[i+1]+","; before == "" || !strings.ContainsAny(before[len(before)-1:], ":,-/") || !strings.ContainsAny(after[:1], ",-/") {
				return fault.Invalid.Errorf("in game, {%s} must stand for a whole number, as in take:1-{m}", name)
			}
			if l.Parameters = append(l.Parameters, l.find(name)); l.find(name) < 0 || l.Fields[l.find(name)].InRow {
				return fault.Invalid.Errorf("game names {%s}, which is not in the input, or is on a repeated line", name)
			}
		}
	}
	return nil
}

func (l *Layout) addLine(line string, limits map[string]string, inRow bool) (fields []int, err error) {
	for _, word := range strings.Fields(line) {
		name, length, isList := strings.Cut(strings.TrimSuffix(word, "]"), "[")
		f := Field{Name: name, Length: -1, InRow: inRow}
		if name == "" || name == "cases" || l.find(name) >= 0 || strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_") != "" || name[0] <= '9' {
			return nil, fault.Invalid.Errorf("%q in the input must be a new name of letters and digits, or a list such as a[n]", word)
		}
		if isList {
			if f.Length, err = l.number(length); err != nil {
				return nil, err
			}
			if l.Fields[f.Length].IsLength || l.Fields[f.Length].InRow != inRow {
				return nil, fault.Invalid.Errorf("%s needs a length of its own, on a line that repeats as it does", word)
			}
			l.Fields[f.Length].IsLength = true
		}
		if err := l.setLimits(&f, limits[name]); err != nil {
			return nil, err
		}
		fields, l.Fields = append(fields, len(l.Fields)), append(l.Fields, f)
	}
	if len(fields) == 0 {
		return nil, fault.Invalid.Errorf("a line of the input names nothing")
	}
	return fields, nil
}

// setLimits reads text such as "1..n distinct".
func (l *Layout) setLimits(f *Field, text string) error {
	words := strings.Fields(text + " ")
	if len(words) == 0 || !strings.Contains(words[0], "..") {
		return fault.Invalid.Errorf("%s needs limits such as \"1..10^9\"", f.Name)
	}
	lo, hi, _ := strings.Cut(words[0], "..")
	for i, bound := range []*Bound{&f.Lo, &f.Hi} {
		var err error
		text := []string{lo, hi}[i]
		if *bound = (Bound{Field: -1}); l.find(text) >= 0 && !l.Fields[l.find(text)].InRow {
			bound.Field, err = l.number(text)
		} else {
			bound.Value, err = nat.Parse(text)
		}
		if err != nil {
			return fault.BadNumberIn("the limits of "+f.Name, err)
		}
	}
	if l.Widest(f.Hi).Less(f.Lo.Value) {
		return fault.Invalid.Errorf("the limits of %s run backwards", f.Name)
	}
	flags := map[string]*bool{"distinct": &f.Distinct, "sorted": &f.Sorted, "has-1": &f.HasOne, "cells": &f.Cells}
	for _, word := range words[1:] {
		total, err := nat.Parse(strings.TrimPrefix(word, "total="))
		switch {
		case flags[word] != nil:
			*flags[word] = true
		case err == nil && strings.HasPrefix(word, "total="):
			f.Total = total.Clamp()
		default:
			return fault.Invalid.Errorf("the limits of %s: %q is not distinct, sorted, has-1 or total=N", f.Name, word)
		}
	}
	return nil
}

// Settle sets each length from the list or the rows that it counts.
func (l Layout) Settle(c Case) {
	for _, values := range append([][][]nat.Nat{c.Values}, c.Rows...) {
		for i, f := range l.Fields {
			if f.Length >= 0 && len(values[f.Length]) > 0 {
				values[f.Length][0] = nat.FromInt(len(values[i]))
			}
		}
	}
	if l.RowCount >= 0 {
		c.Values[l.RowCount][0] = nat.FromInt(len(c.Rows))
	}
}
