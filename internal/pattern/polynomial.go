package pattern

import (
	"fmt"
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// Polynomial says that the losing heaps are those in Also, and Σ Differences[i]·C(k, i)
// for k = 0, 1, 2, … No difference is negative and the last is positive, so the sum
// never falls as k rises. Its degree is from 1 to 4.
type Polynomial struct {
	Differences []int64 `json:"differences"`
	Also        []int64 `json:"also,omitempty"`
}

// Kind returns "polynomial".
func (Polynomial) Kind() string { return "polynomial" }

func (r Polynomial) term(k nat.Nat) (sum nat.Nat) {
	binomial := nat.One
	for i, difference := range r.Differences {
		sum = sum.Add(binomial.Mul(nat.New(uint64(difference))))
		binomial = binomial.Mul(k.Monus(nat.FromInt(i))).Div(nat.FromInt(i + 1))
	}
	return sum
}

// lastIndex returns the largest k whose term is at most n, or 0, one binary digit at a time.
func (r Polynomial) lastIndex(n nat.Nat) (k nat.Nat) {
	degree := len(r.Differences) - 1
	for bit := n.BitLen()/degree + 4; bit >= 0; bit-- {
		higher := k.Add(nat.One.Lsh(bit))
		if r.term(higher).AtMost(n) {
			k = higher
		}
	}
	return k
}

// At costs a few multiplications for each digit of the heap.
func (r Polynomial) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 {
		return nat.Zero, ErrNotCovered
	}
	if state[0].BitLen() > longestWalk {
		return nat.Zero, errLongWalk
	}
	heap := state[0]
	return entryOf(slices.Contains(r.Also, int64(heap.Clamp())) || r.term(r.lastIndex(heap)).Equal(heap)), nil
}

// Words gives the polynomial and its first terms.
func (r Polynomial) Words(claim.Subject) string {
	var first []nat.Nat
	for k := range termsShown {
		first = append(first, r.term(nat.FromInt(k)))
	}
	text := "the losing heaps are " + r.inPowers() + " for k = 0, 1, 2, …: " + words.List(first) + ", …"
	if len(r.Also) > 0 {
		text += " and also " + words.List(r.Also)
	}
	return text
}

// termsShown is how many losing heaps follow the words of their rule.
const termsShown = 10

// inPowers expands the binomials in powers of k, over their least common denominator.
func (r Polynomial) inPowers() string {
	const denominator = 24 // 4!, which every i! divides
	var factors [5]int64   // of k^0 to k^4, times the denominator
	falling := [6]int64{1} // those of k(k−1)…(k−i+1)
	factorial := int64(1)
	for i, difference := range r.Differences {
		for power := range factors {
			factors[power] += difference * falling[power] * denominator / factorial
		}
		for power := i + 1; power > 0; power-- {
			falling[power] = falling[power-1] - int64(i)*falling[power]
		}
		falling[0] *= -int64(i)
		factorial *= int64(i + 1)
	}
	common := big.NewInt(denominator)
	for _, factor := range factors {
		common.GCD(nil, nil, common, big.NewInt(factor))
	}
	var terms []words.Term
	for power, name := range slices.Backward([]string{"", "k", "k²", "k³", "k⁴"}) {
		terms = append(terms, words.Term{Factor: factors[power] / common.Int64(), Name: name})
	}
	if common.Int64() == denominator {
		return words.Sum(terms...)
	}
	return fmt.Sprintf("(%s)/%d", words.Sum(terms...), denominator/common.Int64())
}

// Code searches by halves among the k whose terms lie in the domain. For those, no
// product exceeds four times the largest heap.
func (r Polynomial) Code(program *code.Program, domain Domain) (Code, error) {
	program.Define(`
func polynomialTerm(k int, differences []int) int {
	total := differences[0]
	binomial := 1
	for i := 1; i < len(differences); i++ {
		binomial = binomial * (k - i + 1) / i
		total += binomial * differences[i]
	}
	return total
}

// Whether a heap is none of the terms 0 to high, and none of the other losing heaps.
func isOffPolynomial(heap int, differences []int, high int, also []int) bool {
	for _, losing := range also {
		if losing == heap {
			return false
		}
	}
	low := 0
	for low < high {
		middle := (low + high) / 2
		if polynomialTerm(middle, differences) < heap {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return polynomialTerm(low, differences) != heap
}`)
	const about = "Losing heap k is the sum of entry i times C(k, i)."
	differences := code.Table(program, "DIFFERENCES", about, r.Differences)
	also := code.Table(program, "ALSO", "These heaps lose too.", r.Also)
	return Code{Wins: calling("isOffPolynomial", differences, r.lastIndex(domain.Largest), also)}, nil
}
