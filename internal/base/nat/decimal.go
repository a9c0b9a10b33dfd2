package nat

import (
	"math/big"
	"strconv"
)

// wordDigits decimal digits always fit in a word: 10^19 < 2^64.
const wordDigits = 19

func powerOfTen(exponent int) Nat { return New(10).Pow(exponent) }

// isDigits reports whether text is one or more decimal digits.
func isDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 { // a byte below '0' wraps to above 9
			return false
		}
	}
	return text != ""
}

// fromDigits converts text that holds nothing but digits.
func fromDigits(digits string) Nat {
	if len(digits) <= wordDigits {
		n, _ := strconv.ParseUint(digits, 10, 64) // fails only on "", which stands for 0
		return New(n)
	}
	return byHalves(digits, map[int]Nat{})
}

// byHalves converts a long number in the time of a few multiplications of its size,
// where big.Int.SetString is quadratic.
//
// If the low half has k digits, the number is high·10^k + low. Writing 10^k as
// 5^k·2^k leaves a shorter factor and a shift. Pieces at one depth have at most two
// lengths, so few powers are needed, and each is kept.
func byHalves(digits string, powersOfFive map[int]Nat) Nat {
	const mostDirect = 1000
	if len(digits) <= mostDirect {
		n, _ := new(big.Int).SetString(digits, 10)
		return FromBig(n)
	}
	k := len(digits) / 2
	power, known := powersOfFive[k]
	if !known {
		power = New(5).Pow(k)
		powersOfFive[k] = power
	}
	cut := len(digits) - k
	high := byHalves(digits[:cut], powersOfFive)
	raised := high.Mul(power).Lsh(k)
	low := byHalves(digits[cut:], powersOfFive)
	return raised.Add(low)
}
