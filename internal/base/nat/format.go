package nat

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String returns a in decimal.
func (a Nat) String() string {
	if a.big == nil {
		return strconv.FormatUint(a.word, 10)
	}
	return a.big.String()
}

// Append appends a, in decimal, to text.
func (a Nat) Append(text []byte) []byte {
	if a.big == nil {
		return strconv.AppendUint(text, a.word, 10)
	}
	return a.big.Append(text, 10)
}

// MarshalText makes a number a decimal string in JSON, where 2^53 is no limit.
func (a Nat) MarshalText() ([]byte, error) { return a.Append(nil), nil }

// Brief returns a for use in a sentence: whole below 2^199, which has 60 digits,
// and otherwise its first and last digits and its length. It costs a power and two
// divisions, and never writes out the digits between.
func (a Nat) Brief() string {
	const (
		mostWholeBits = 199
		shown         = 10 // digits at each end
	)
	if a.BitLen() <= mostWholeBits {
		return a.String()
	}
	// The logarithm may be off by a digit, so the head gets some to spare. Its length
	// then makes the count exact.
	hidden := int(a.Log()/math.Ln10) - shown - 1
	head := a.Div(powerOfTen(hidden)).String()
	tail := a.Mod(powerOfTen(shown)).word
	return fmt.Sprintf("%s…%0*d (%d digits)", head[:shown], shown, tail, hidden+len(head))
}

// Join returns the Brief forms of the numbers with a separator between them.
func Join(numbers []Nat, separator string) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = n.Brief()
	}
	return strings.Join(texts, separator)
}

// Quote returns a user's text for an error message: escaped, and cut if long.
func Quote(text string) string {
	const mostBytes = 40
	if len(text) <= mostBytes {
		return strconv.Quote(text)
	}
	start := strings.ToValidUTF8(text[:mostBytes], "") // the cut may fall within a character
	return strconv.Quote(start) + "…"
}
