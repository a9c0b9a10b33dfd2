// Package octal computes the nim values of octal games and of Grundy's game,
// and proves their periods.
//
// Callers use a Code and a Table. The comment on engine gives the method, and Plain
// is the definition against which it is tested.
package octal

import (
	"cmp"
	"errors"
	"strings"
)

// The bits of a digit say what may be left after its take.
const (
	Nothing  = 1
	OneHeap  = 2
	TwoHeaps = 4
)

// MaxDigits is the longest code, not counting the digit before the point.
const MaxDigits = 100

// Code is the rules of a game. It is comparable.
type Code struct {
	digits  string // by take, from 0, as numbers; the last is not 0 unless it is the only one
	Unequal bool   // the two heaps of a split must differ
}

// Grundy is Grundy's game.
var Grundy = Code{digits: "\x04", Unequal: true}

// LooksLikeCode reports whether a game's name is meant as an octal code.
func LooksLikeCode(name string) bool {
	return strings.Contains(name, ".") && strings.Trim(name, "0123456789.") == ""
}

// Parse reads a code such as .77, 0.77 or 4.3, with up to MaxDigits digits after the point.
func Parse(text string) (Code, error) {
	lead, rest, _ := strings.Cut(text, ".")
	switch {
	case lead != "" && lead != "0" && lead != "4":
		return Code{}, errors.New("only 0 or 4 may stand before the point")
	case strings.Trim(rest, "01234567") != "" || lead+rest == "":
		return Code{}, errors.New("after the point there must be digits from 0 to 7")
	case len(rest) > MaxDigits:
		return Code{}, errors.New("it may have up to 100 digits")
	}
	lead = cmp.Or(lead, "0")
	digits := []byte(lead + strings.TrimRight(rest, "0"))
	for i := range digits {
		digits[i] -= '0'
	}
	return Code{digits: string(digits)}, nil
}

// String returns "grundy", or the code with no leading 0 and no needless zeros at its end.
func (c Code) String() string {
	if c.Unequal {
		return "grundy"
	}
	text := []byte(c.digits)
	for i := range text {
		text[i] += '0'
	}
	lead := strings.TrimPrefix(string(text[:1]), "0")
	rest := cmp.Or(string(text[1:]), "0")
	return lead + "." + rest
}

// Largest returns the largest take.
func (c Code) Largest() int { return len(c.digits) - 1 }

// Allows reports whether a take, of 0 or more, may leave what one of the bits stands for.
func (c Code) Allows(take int, bits byte) bool {
	return take < len(c.digits) && c.digits[take]&bits != 0
}

// allowsWhole reports whether a take may leave the rest of the chips without splitting them.
func (c Code) allowsWhole(take, rest int) bool {
	if rest == 0 {
		return c.Allows(take, Nothing)
	}
	return c.Allows(take, OneHeap)
}

// LastSplit returns the largest size of the smaller heap when so many chips are split.
// It is below 1 if they cannot be.
func (c Code) LastSplit(chips int) int {
	if c.Unequal {
		chips--
	}
	return chips / 2
}
