package contest

import (
	"cmp"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

const (
	// casesName is the name under which Spec.Limits bounds the number of cases.
	casesName = "cases"
	// anyCount is that bound where the problem gives none.
	anyCount = "1..10^18"
	// largestEach bounds a heap that is answered with every heap below it.
	largestEach = 100_000_000
)

// newLayout reads the input, the limits and the roles that a Spec gives its names.
func newLayout(spec Spec) (Layout, error) {
	l := Layout{RowCount: noField}
	if err := l.addInput(spec.Input, spec.Limits); err != nil {
		return Layout{}, err
	}
	for name := range spec.Limits {
		if name != casesName && l.find(name) == noField {
			return Layout{}, fault.Invalid.Errorf("there is a limit for %q, which is not in the input", name)
		}
	}
	if err := l.addCount(cmp.Or(spec.Limits[casesName], anyCount)); err != nil {
		return Layout{}, err
	}
	if err := l.addHeaps(spec.Heaps, spec.Each); err != nil {
		return Layout{}, err
	}
	if err := l.addParameters(spec.Game); err != nil {
		return Layout{}, err
	}
	return l, nil
}

// addInput reads lines such as "n a[n]". The last may be repeated, as in "m * x y".
func (l *Layout) addInput(input []string, limits map[string]string) error {
	for i, line := range input {
		countName, row, repeated := strings.Cut(line, "*")
		if !repeated {
			fields, err := l.addFields(line, limits, false)
			if err != nil {
				return err
			}
			l.Lines = append(l.Lines, fields)
			continue
		}
		count, err := l.earlierNumber(strings.TrimSpace(countName))
		if err != nil {
			return err
		}
		if i != len(input)-1 {
			return fault.Invalid.Errorf("only the last line of the input may be repeated")
		}
		l.RowCount = count
		l.Fields[count].IsLength = true
		l.Row, err = l.addFields(row, limits, true)
		if err != nil {
			return err
		}
	}
	return nil
}

// addFields adds the fields of one line, and returns their indexes.
func (l *Layout) addFields(line string, limits map[string]string, inRow bool) (fields []int, err error) {
	for _, word := range strings.Fields(line) {
		f, err := l.newField(word, inRow)
		if err != nil {
			return nil, err
		}
		if err := l.setLimits(&f, limits[f.Name]); err != nil {
			return nil, err
		}
		fields = append(fields, len(l.Fields))
		l.Fields = append(l.Fields, f)
	}
	if len(fields) == 0 {
		return nil, fault.Invalid.Errorf("a line of the input names nothing")
	}
	return fields, nil
}

// newField reads "n" or "a[n]". A length serves only one list, so that Settle can
// always set it from that list.
func (l *Layout) newField(word string, inRow bool) (Field, error) {
	name, lengthName, isList := strings.Cut(strings.TrimSuffix(word, "]"), "[")
	if !isFieldName(name) || l.find(name) != noField {
		return Field{}, fault.Invalid.Errorf(
			"%q in the input must be a new name of letters and digits, or a list such as a[n]", word)
	}
	if !isList {
		return Field{Name: name, Length: noField, InRow: inRow}, nil
	}
	length, err := l.earlierNumber(lengthName)
	if err != nil {
		return Field{}, err
	}
	if l.Fields[length].IsLength || l.Fields[length].InRow != inRow {
		return Field{}, fault.Invalid.Errorf("%s needs a length of its own, on a line that repeats as it does", word)
	}
	l.Fields[length].IsLength = true
	return Field{Name: name, Length: length, InRow: inRow}, nil
}

func isFieldName(name string) bool {
	const letters, digits = "abcdefghijklmnopqrstuvwxyz_", "0123456789"
	if name == "" || name == casesName || strings.ContainsAny(name[:1], digits) {
		return false
	}
	return strings.Trim(strings.ToLower(name), letters+digits) == ""
}

// earlierNumber returns the field of a name, which must have been added and be no list.
func (l *Layout) earlierNumber(name string) (field int, err error) {
	field = l.find(name)
	if field == noField || l.Fields[field].IsList() {
		return noField, fault.Invalid.Errorf("%q must be a number that comes earlier in the input", name)
	}
	return field, nil
}

// addCount sets the limits on the number of cases.
func (l *Layout) addCount(limits string) error {
	l.Count = Field{Name: "the number of cases", Length: noField}
	if err := l.setLimits(&l.Count, limits); err != nil {
		return err
	}
	if l.Count.Lo.isField() || l.Count.Hi.isField() {
		return fault.Invalid.Errorf("the limits of cases must be numbers")
	}
	return nil
}

// addHeaps reads the names that hold the heaps, such as "a b" or "p[1:]".
func (l *Layout) addHeaps(heaps string, each bool) error {
	heaps, l.SkipFirst = strings.CutSuffix(heaps, "[1:]")
	for _, name := range strings.Fields(heaps) {
		field := l.find(name)
		if field == noField {
			return fault.Invalid.Errorf("heaps names %q, which is not in the input", name)
		}
		l.HeapFields = append(l.HeapFields, field)
	}
	oneList := len(l.HeapFields) == 1 && l.heapsInList()
	if l.SkipFirst && !oneList {
		return fault.Invalid.Errorf("with [1:], heaps must name one list")
	}
	oneSmallHeap := l.SingleHeap() && l.Widest(l.Fields[l.HeapFields[0]].Hi).Clamp() <= largestEach
	if each && !oneSmallHeap {
		return fault.Invalid.Errorf("with each, heaps must name one number of at most 10^8")
	}
	return nil
}

// addParameters finds the fields that a game's name holds, as in "take:1-{m}".
func (l *Layout) addParameters(template string) error {
	pieces := Pieces(template)
	for i := 1; i < len(pieces); i += 2 {
		before, name, after := pieces[i-1], pieces[i], pieces[i+1]
		if !isWholeArgument(before, after) {
			return fault.Invalid.Errorf("in game, {%s} must stand for a whole number, as in take:1-{m}", name)
		}
		field := l.find(name)
		if field == noField || l.Fields[field].InRow {
			return fault.Invalid.Errorf("game names {%s}, which is not in the input, or is on a repeated line", name)
		}
		l.Parameters = append(l.Parameters, field)
	}
	return nil
}

// isWholeArgument reports whether what stands between two pieces of a game's name
// is a number by itself, and not some digits of a longer one or of an octal code.
func isWholeArgument(before, after string) bool {
	const separators = ",-/"
	begins := before != "" && strings.ContainsAny(before[len(before)-1:], ":="+separators)
	ends := after == "" || strings.ContainsAny(after[:1], ":"+separators)
	return begins && ends
}

// setLimits reads limits such as "1..n distinct".
func (l *Layout) setLimits(f *Field, limits string) error {
	terms := strings.Fields(limits)
	if len(terms) == 0 || !strings.Contains(terms[0], "..") {
		return fault.Invalid.Errorf("%s needs limits such as \"1..10^9\"", f.Name)
	}
	lo, hi, _ := strings.Cut(terms[0], "..")
	var loErr, hiErr error
	f.Lo, loErr = l.parseBound(lo)
	f.Hi, hiErr = l.parseBound(hi)
	if err := cmp.Or(loErr, hiErr); err != nil {
		return fault.BadNumberIn("the limits of "+f.Name, err)
	}
	if l.Widest(f.Hi).Less(f.Lo.Value) {
		return fault.Invalid.Errorf("the limits of %s run backwards", f.Name)
	}
	for _, flag := range terms[1:] {
		if err := f.setFlag(flag); err != nil {
			return err
		}
	}
	return nil
}

// parseBound reads a number, or the name of an earlier one that is not in a row.
func (l *Layout) parseBound(word string) (Bound, error) {
	named := l.find(word)
	if named != noField && !l.Fields[named].InRow {
		field, err := l.earlierNumber(word)
		return Bound{Field: field}, err
	}
	value, err := nat.Parse(word)
	return Bound{Value: value, Field: noField}, err
}

func (f *Field) setFlag(flag string) error {
	switch flag {
	case "distinct":
		f.Distinct = true
	case "sorted":
		f.Sorted = true
	case "has-1":
		f.HasOne = true
	case "cells":
		f.Cells = true
	default:
		number, isTotal := strings.CutPrefix(flag, "total=")
		total, err := nat.Parse(number)
		if !isTotal || err != nil {
			return fault.Invalid.Errorf("the limits of %s: %q is not distinct, sorted, has-1 or total=N", f.Name, flag)
		}
		f.Total = total.Clamp()
	}
	return nil
}
