package nat

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// MaxDigits is the length of the longest number that Parse accepts.
const MaxDigits = 10_000_000

// ErrTooLong is wrapped by the error for a number of more than MaxDigits digits.
var ErrTooLong = errors.New("has more than ten million digits, which is the limit")

var (
	errSyntax    = errors.New("is not a number (write 1000000, 1_000_000, 1e6, 10^6 or 10^18+7)")
	errNegative  = errors.New("is negative")
	errFraction  = errors.New("is not a whole number")
	errSeparator = errors.New("has a comma in it: write a number without one, as 1000 or 1_000")
)

// Parse reads a number typed as 1000000, 1_000_000, 1e6, 2.5e6, 10^6, or a sum,
// difference or product of those:
//
//	sum     = ["+" | "-"] product {("+" | "-") product}
//	product = factor {"*" factor}
//	factor  = digits | digits "^" digits | digits ["." digits] "e" digits
//
// It checks each length before it expands, and takes few operators, so a short text
// cannot ask for more than a bounded number of operations on MaxDigits digits.
func Parse(text string) (Nat, error) {
	if isDigits(text) && len(text) <= wordDigits {
		return fromDigits(text), nil
	}
	n, err := parseSum(text)
	if err != nil {
		return Zero, fmt.Errorf("%s %w", Quote(text), err)
	}
	return n, nil
}

// parseSum adds up the terms of each sign apart, so only the whole must be natural.
func parseSum(text string) (Nat, error) {
	const mostOperators = 16
	if strings.Contains(text, ",") && isDigits(strings.ReplaceAll(text, ",", "")) {
		return Zero, errSeparator
	}
	text = respell(text)
	operators := strings.Count(text, "+") + strings.Count(text, "-") + strings.Count(text, "*")
	if text == "" || operators > mostOperators {
		return Zero, errSyntax
	}
	var plus, minus Nat
	for text != "" {
		negative := text[0] == '-'
		if negative || text[0] == '+' {
			text = text[1:]
		}
		end := strings.IndexAny(text, "+-")
		if end < 0 {
			end = len(text)
		}
		term, err := parseProduct(text[:end])
		if err != nil {
			return Zero, err
		}
		if negative {
			minus = minus.Add(term)
		} else {
			plus = plus.Add(term)
		}
		text = text[end:]
	}
	if plus.Less(minus) {
		return Zero, errNegative
	}
	return plus.Sub(minus), nil
}

// respell writes 10**6 as 10^6 and 1E+6 as 1e6, so that each * and + left is an operator.
func respell(text string) string {
	text = strings.ToLower(text)
	text = strings.ReplaceAll(text, "**", "^")
	return strings.ReplaceAll(text, "e+", "e")
}

func parseProduct(text string) (Nat, error) {
	product := One
	for factor := range strings.SplitSeq(text, "*") {
		n, err := parseFactor(factor)
		if err != nil {
			return Zero, err
		}
		if !product.Is(1) && tooLong(product.Log()+n.Log()) {
			return Zero, ErrTooLong
		}
		product = product.Mul(n)
	}
	return product, nil
}

func parseFactor(text string) (Nat, error) {
	if base, exponent, found := strings.Cut(text, "^"); found {
		return parsePower(base, exponent)
	}
	mantissa, exponent, scientific := strings.Cut(text, "e")
	whole, fraction, hasPoint := strings.Cut(mantissa, ".")
	if hasPoint && (!isDigits(whole) || !isDigits(fraction)) {
		return Zero, errSyntax
	}
	if scientific {
		return parseScientific(whole, fraction, exponent)
	}
	if hasPoint {
		return Zero, errFraction // 1.000 is a thousand to some and one to others
	}
	return parseDigits(text)
}

// parseScientific returns whole.fraction × 10^exponent, if that is a whole number.
func parseScientific(whole, fraction, exponent string) (Nat, error) {
	fraction = strings.TrimRight(fraction, "0")
	digits, err := parseDigits(whole + fraction)
	if err != nil {
		return Zero, err
	}
	shift, err := parseDigits(exponent)
	if err != nil || digits.IsZero() {
		return Zero, err
	}
	zeros := shift.Clamp() - len(fraction)
	if zeros < 0 {
		return Zero, errFraction
	}
	if tooLong(digits.Log() + float64(zeros)*math.Ln10) {
		return Zero, ErrTooLong
	}
	return digits.Mul(powerOfTen(zeros)), nil
}

func parsePower(baseText, exponentText string) (Nat, error) {
	base, err := parseDigits(baseText)
	if err != nil {
		return Zero, err
	}
	exponent, err := parseDigits(exponentText)
	if err != nil {
		return Zero, err
	}
	// Clamping changes no power of 0 or 1, and any other that it would change is too long.
	power := exponent.Clamp()
	if One.Less(base) && tooLong(base.Log()*float64(power)) {
		return Zero, ErrTooLong
	}
	return base.Pow(power), nil
}

// tooLong reports whether the number with this natural logarithm has over MaxDigits digits.
func tooLong(log float64) bool {
	const margin = 1e-6 // keeps rounding from admitting 10^MaxDigits
	return log/math.Ln10 > MaxDigits-margin
}

// parseDigits reads digits, which single underscores may group.
func parseDigits(text string) (Nat, error) {
	for group := range strings.SplitSeq(text, "_") {
		if !isDigits(group) {
			return Zero, errSyntax
		}
	}
	digits := strings.ReplaceAll(text, "_", "")
	digits = strings.TrimLeft(digits, "0")
	if len(digits) > MaxDigits {
		return Zero, ErrTooLong
	}
	return fromDigits(digits), nil
}
