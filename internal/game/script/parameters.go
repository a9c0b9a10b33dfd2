package script

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// parameters are those that a game's name sets, as in rules.star:K=3:S=1,3,7, and those that its file declares.
type parameters struct {
	given    []setting
	declared []setting // with their defaults
	// failure is a setting that does not suit its parameter. It waits until all of them are known.
	failure error
	closed  bool // the file has been run
}

type setting struct {
	name    string
	text    string // of a given one, as it was typed
	numbers []starlark.Value
	isList  bool // of a declared one
}

func (s setting) String() string {
	var numbers []string
	for _, n := range s.numbers {
		numbers = append(numbers, n.String())
	}
	return s.name + "=" + strings.Join(numbers, ",")
}

func indexOf(settings []setting, name string) int {
	return slices.IndexFunc(settings, func(s setting) bool { return s.name == name })
}

// parseParameters reads what follows the first colon. A setting that cannot be read is kept as a failure.
func parseParameters(text string) *parameters {
	p := &parameters{}
	if text == "" {
		return p
	}
	for item := range strings.SplitSeq(text, ":") {
		s, err := parseSetting(item)
		if err == nil && indexOf(p.given, s.name) >= 0 {
			err = fmt.Errorf("%s is set twice", s.name)
		}
		if err != nil {
			p.failure = err
			break
		}
		p.given = append(p.given, s)
	}
	return p
}

func parseSetting(item string) (s setting, err error) {
	name, list, hasValue := strings.Cut(item, "=")
	if !hasValue || name == "" {
		return s, fmt.Errorf("%s sets no parameter: write NAME=NUMBER", nat.Quote(item))
	}
	return setting{name: name, text: strings.TrimSuffix(list, ",")}, nil
}

// read returns the numbers of a setting. In a list, as in a set of takes, 1-3 is a range.
func (s setting) read(isList bool) (numbers []starlark.Value, err error) {
	for item := range strings.SplitSeq(s.text, ",") {
		switch first, last, isRange := strings.Cut(item, "-"); {
		case s.text == "":
		case len(item) == 3 && item[0] == '0' && item != s.text:
			return nil, fmt.Errorf("%s could be one number or several: write a number without commas",
				nat.Quote(s.text))
		case isList && isRange && first != "":
			numbers, err = appendRange(numbers, first, last)
		default:
			numbers, err = appendNumber(numbers, item)
		}
		if err != nil {
			return nil, fmt.Errorf("the parameter %s takes whole numbers: %w", nat.Quote(s.name), err)
		}
	}
	if !isList && len(numbers) != 1 {
		return nil, fmt.Errorf("the parameter %s is one number, and %s is not", s.name, nat.Quote(s.text))
	}
	return numbers, nil
}

func appendNumber(numbers []starlark.Value, spelling string) ([]starlark.Value, error) {
	digits, isNegative := strings.CutPrefix(spelling, "-")
	n, err := nat.Parse(digits)
	number := starlark.MakeBigInt(n.Big())
	if isNegative {
		number = starlark.MakeInt(0).Sub(number)
	}
	return append(numbers, number), err
}

func appendRange(numbers []starlark.Value, firstSpelling, lastSpelling string) ([]starlark.Value, error) {
	const longest = 1_000_000
	first, badFirst := nat.Parse(firstSpelling)
	last, badLast := nat.Parse(lastSpelling)
	if err := cmp.Or(badFirst, badLast); err != nil {
		return nil, err
	}
	if last.Less(first) || last.Sub(first).Clamp() >= longest-len(numbers) {
		return nil, fmt.Errorf("the range %s to %s runs backwards, or makes a list of over a million",
			first.Brief(), last.Brief())
	}
	for n := first; n.AtMost(last); n = n.Inc() {
		numbers = append(numbers, starlark.MakeBigInt(n.Big()))
	}
	return numbers, nil
}

// suffix returns the settings as they are written after the file's name.
func (p *parameters) suffix() (text string) {
	for _, s := range p.given {
		if strings.Contains(s.text, "-") { // a range stays short
			text += ":" + s.name + "=" + s.text
		} else {
			text += ":" + s.String()
		}
	}
	return text
}

// values returns the settings, once they have been checked: each a *big.Int, or a list of them.
func (p *parameters) values() map[string]any {
	values := map[string]any{}
	for _, s := range p.given {
		numbers := []*big.Int{}
		for _, n := range s.numbers {
			numbers = append(numbers, n.(starlark.Int).BigInt())
		}
		if p.declared[indexOf(p.declared, s.name)].isList {
			values[s.name] = numbers
		} else {
			values[s.name] = numbers[0]
		}
	}
	return values
}

// declare is the file's function param.
func (p *parameters) declare(
	_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var name string
	var fallback starlark.Value
	if err := starlark.UnpackArgs("param", args, named, "name", &name, "default", &fallback); err != nil {
		return nil, err
	}
	declared, err := declaration(name, fallback)
	switch {
	case p.closed:
		return nil, fmt.Errorf("param: call it at the top of the file, as in %s = param(%q, 2)", name, name)
	case err != nil:
		return nil, err
	case indexOf(p.declared, name) < 0:
		p.declared = append(p.declared, declared)
	}
	i := indexOf(p.given, name)
	if i < 0 {
		return fallback, nil
	}
	numbers, err := p.given[i].read(declared.isList)
	p.given[i].numbers = slices.Clone(numbers)
	switch _, isTuple := fallback.(starlark.Tuple); {
	case err != nil:
		p.failure = err
		return fallback, nil
	case isTuple:
		return starlark.Tuple(numbers), nil
	case declared.isList:
		return starlark.NewList(numbers), nil
	}
	return numbers[0], nil
}

func declaration(name string, fallback starlark.Value) (setting, error) {
	if name == "" || strings.ContainsAny(name, "=:, +") {
		return setting{}, fmt.Errorf("param: %q cannot be typed as the name of a parameter", name)
	}
	s := setting{name: name, numbers: []starlark.Value{fallback}}
	switch list := fallback.(type) {
	case *starlark.List:
		s.numbers, s.isList = slices.Collect(list.Elements()), true
	case starlark.Tuple:
		s.numbers, s.isList = list, true
	}
	if slices.ContainsFunc(s.numbers, func(n starlark.Value) bool { return n.Type() != "int" }) {
		return s, fmt.Errorf("param: the default of %s must be a whole number or a list of them, not %s",
			name, brief(fallback))
	}
	return s, nil
}

// check returns the error for a setting that is unknown or of the wrong type, once the file has run.
func (p *parameters) check() error {
	failure := p.failure
	for _, s := range p.given {
		if failure == nil && indexOf(p.declared, s.name) < 0 {
			failure = fmt.Errorf("there is no parameter %s", nat.Quote(s.name))
		}
	}
	if failure == nil {
		return nil
	}
	if len(p.declared) == 0 {
		return fault.Invalid.Errorf(`%w; the file has none, and declares one as in K = param("K", 2)`, failure)
	}
	var known []string
	for _, s := range p.declared {
		kind := "a number"
		if s.isList {
			kind = "a list"
		}
		known = append(known, fmt.Sprintf("%s (%s)", s, kind))
	}
	return fault.Invalid.Errorf("%w; the file's parameters, with their defaults, are %s",
		failure, strings.Join(known, ", "))
}
