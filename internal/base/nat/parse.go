package nat

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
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
// difference or product of those. It checks each length before it expands.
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

func parseSum(text string) (Nat, error) {
	const mostOperators = 16
	if strings.Contains(text, ",") && isDigits(strings.ReplaceAll(text, ",", "")) {
		return Zero, errSeparator
	}
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "**", "^"), "e+", "e")
	if text == "" || strings.Count(text, "+")+strings.Count(text, "-")+strings.Count(text, "*") > mostOperators {
		return Zero, errSyntax
	}
	var plus, minus Nat
	for text != "" {
		side := &plus
		if text[0] == '-' {
			side = &minus
		}
		if text[0] == '-' || text[0] == '+' {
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
		*side, text = side.Add(term), text[end:]
	}
	if plus.Less(minus) {
		return Zero, errNegative
	}
	return plus.Sub(minus), nil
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
	if !scientific {
		if hasPoint {
			return Zero, errFraction // 1.000 is a thousand to some and one to others
		}
		return parseDigits(text)
	}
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
	return digits.Mul(New(10).Pow(zeros)), nil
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
	if One.Less(base) && tooLong(base.Log()*float64(exponent.Clamp())) {
		return Zero, ErrTooLong
	}
	return base.Pow(exponent.Clamp()), nil
}

// tooLong takes a number's natural logarithm. The margin keeps rounding from
// admitting 10^MaxDigits.
func tooLong(log float64) bool { return log/math.Ln10 > MaxDigits-1e-6 }

func parseDigits(text string) (Nat, error) {
	for group := range strings.SplitSeq(text, "_") {
		if !isDigits(group) {
			return Zero, errSyntax
		}
	}
	text = strings.TrimLeft(strings.ReplaceAll(text, "_", ""), "0")
	if len(text) > MaxDigits {
		return Zero, ErrTooLong
	}
	return fromDigits(text), nil
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return false
		}
	}
	return text != ""
}

// wordDigits decimal digits always fit in a word: 10^19 < 2^64.
const wordDigits = 19

func fromDigits(digits string) Nat {
	if len(digits) <= wordDigits {
		n, _ := strconv.ParseUint(digits, 10, 64) // fails only on "", which stands for 0
		return New(n)
	}
	return byHalves(digits, map[int]Nat{})
}

// byHalves avoids the quadratic cost of big.Int.SetString on long numbers.
func byHalves(digits string, powersOfFive map[int]Nat) Nat {
	const direct = 1000
	if len(digits) <= direct {
		n, _ := new(big.Int).SetString(digits, 10)
		return FromBig(n)
	}
	low := len(digits) / 2
	power, known := powersOfFive[low]
	if !known {
		power = New(5).Pow(low)
		powersOfFive[low] = power
	}
	cut := len(digits) - low
	return byHalves(digits[:cut], powersOfFive).Mul(power).Lsh(low).Add(byHalves(digits[cut:], powersOfFive))
}
