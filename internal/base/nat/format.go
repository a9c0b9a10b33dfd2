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

// Brief returns a for use in a sentence: whole up to 60 digits, and otherwise
// its first and last digits and its length.
func (a Nat) Brief() string {
	const shown = 10
	if a.BitLen() < 200 {
		return a.String()
	}
	hidden := int(a.Log()/math.Ln10) - shown - 1
	head := a.Div(New(10).Pow(hidden)).String()
	tail := a.Mod(New(10).Pow(shown)).word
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
	const most = 40
	if len(text) > most {
		return strconv.Quote(strings.ToValidUTF8(text[:most], "")) + "…"
	}
	return strconv.Quote(text)
}
