package pattern

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern/code"
)

// Number is a constant of a rule. It may instead be left to the input of a program,
// as the m of take:1-{m} is; the rule can then be turned into code, but covers no state.
type Number struct {
	Value nat.Nat // for an input, the most that it can be
	Input string  // the name in the input, if any
	List  bool    // the input is a list of numbers
}

// Fixed returns a constant.
func Fixed(n nat.Nat) Number { return Number{Value: n} }

// Is reports whether the number is the constant n.
func (n Number) Is(constant uint64) bool { return n.Input == "" && n.Value.Is(constant) }

func (n Number) String() string { return cmp.Or(n.Input, n.Value.Brief()) }

// MarshalText writes a constant in decimal, and an input as its name in braces.
func (n Number) MarshalText() ([]byte, error) {
	if n.Input != "" {
		return []byte("{" + n.Input + "}"), nil
	}
	return n.Value.MarshalText()
}

// code returns the number as an expression.
func (n Number) code() string {
	if n.Input != "" {
		return code.Input(n.Input)
	}
	return n.Value.String()
}

// sumCode adds constants at once, since in C++ a sum of two literals may overflow an int.
func sumCode(a, b Number) string {
	if allFixed(a, b) {
		return a.Value.Add(b.Value).String()
	}
	return "(" + a.code() + " + " + b.code() + ")"
}

func sumWords(a, b Number) string {
	if allFixed(a, b) {
		return a.Value.Add(b.Value).Brief()
	}
	return fmt.Sprintf("%s + %s", a, b)
}

func allFixed(numbers ...Number) bool {
	return !slices.ContainsFunc(numbers, func(n Number) bool { return n.Input != "" })
}

// allFit reports whether a program can hold the numbers.
func allFit(numbers ...Number) bool {
	return !slices.ContainsFunc(numbers, func(n Number) bool { return n.Value.Clamp() > code.Largest })
}
