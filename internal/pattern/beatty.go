package pattern

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// Beatty says that the losing pairs are (⌊kα⌋, ⌊kα⌋ + Gap·k), in either order. The
// pairs hold every number once, which fixes α = (2 − Gap + √(Gap²+4))/2. A Gap of 1
// gives Wythoff's pairs (1907).
type Beatty struct {
	Gap uint64 `json:"gap"` // from 1 to 2^31
	// Misere, for Wythoff's pairs, puts 0 1 and 2 2 in place of 0 0 and 1 2.
	Misere bool `json:"misere"`
}

// Kind returns "beatty".
func (Beatty) Kind() string { return "beatty" }

// Lower returns ⌊kα⌋ exactly. Rounding the root down first does not change the floor of the half.
func (r Beatty) Lower(k nat.Nat) nat.Nat {
	root := k.Mul(k).Mul(nat.New(r.Gap*r.Gap + 4)).Sqrt()
	return root.Add(k.Lsh(1)).Sub(k.Mul(nat.New(r.Gap))).Rsh(1)
}

// At costs a square root.
func (r Beatty) At(_ *budget.Work, pair nat.Tuple) (nat.Nat, error) {
	if len(pair) != 2 {
		return nat.Zero, ErrNotCovered
	}
	lower, upper := nat.Min(pair[0], pair[1]), pair.Largest()
	if r.Misere && upper.Clamp() <= 2 {
		return entryOf(lower.Is(2) || lower.Add(upper).Is(1)), nil
	}
	k, rest := upper.Sub(lower).DivMod(nat.New(r.Gap))
	return entryOf(rest.IsZero() && r.Lower(k).Equal(lower)), nil
}

// Words gives the formula.
func (r Beatty) Words(claim.Subject) string {
	const wythoff = "the losing pairs are Wythoff's, (⌊kφ⌋, ⌊kφ⌋ + k) in either order, where φ is the golden ratio"
	switch {
	case r.Misere:
		return wythoff + ", but for the first two: 0 1, 2 2, 3 5, 4 7, …"
	case r.Gap == 1:
		return wythoff + ": 0 0, 1 2, 3 5, 4 7, …"
	}
	root := words.Term{Factor: 1, Name: fmt.Sprint("√", r.Gap*r.Gap+4)}
	twice := words.Sum(root, words.Term{Factor: 2 - int64(r.Gap)})
	return fmt.Sprintf("the losing pairs are (⌊kα⌋, ⌊kα⌋ + %dk) in either order, where α = (%s)/2", r.Gap, twice)
}

// Code compares fractions with α by its continued fraction, so no product can overflow.
func (r Beatty) Code(program *code.Program, _ Domain) (Code, error) {
	program.Define(`
// Whether p/q exceeds the number whose continued fraction is 1, gap, gap, ...
// With a gap of 1 that is the golden ratio. No floating point is needed.
func aboveSlope(p int, q int, gap int) bool {
	term := 1
	flips := 0
	for q > 0 && p/q == term {
		rest := p % q
		p = q
		q = rest
		term = gap
		flips++
	}
	return (q == 0 || p/q > term) == (flips%2 == 0)
}

// The losing pairs are floor(k * slope) and that plus gap * k.
func pairWins(pair []int, gap int, misere bool) bool {
	order(pair)
	if misere && pair[1] <= 2 {
		return pair[0] != 2 && pair[0]+pair[1] != 1
	}
	if (pair[1]-pair[0])%gap != 0 {
		return true
	}
	k := (pair[1] - pair[0]) / gap
	if k == 0 {
		return pair[0] > 0
	}
	return aboveSlope(pair[0], k, gap) || !aboveSlope(pair[0]+1, k, gap)
}`)
	return Code{ReadsList: true, Wins: calling("pairWins", r.Gap, r.Misere)}, nil
}
