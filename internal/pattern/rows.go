package pattern

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/row"
	"example.com/takeaway/internal/pattern/code"
)

// Row is the rule of piles that are taken in order, which package row explains. It
// gives the nim value, or in misère play who wins.
type Row struct {
	Misere bool `json:"misere"`
}

// Kind returns "row".
func (Row) Kind() string { return "row" }

// At costs a step for each pile.
func (r Row) At(_ *budget.Work, piles nat.Tuple) (nat.Nat, error) {
	if r.Misere {
		return entryOf(!row.LeadOf(piles).Wins(true)), nil
	}
	return row.Value(piles), nil
}

// Words gives the theorem.
func (r Row) Words(claim.Subject) string {
	if r.Misere {
		return "a row loses when it begins with an odd number of piles of 1"
	}
	return "a pile of n in front of a row of value r has value n − 1 if n ≤ r, and otherwise n"
}

func (Row) losingWords(uint32) string {
	return "a row loses when an odd number of piles of 1 stand before a larger pile, " +
		"or it is an even number of piles of 1"
}

// Code passes over the piles once.
func (r Row) Code(program *code.Program, _ Domain) (Code, error) {
	if r.Misere {
		program.Define(misereRowWins)
		return Code{ReadsList: true, Wins: calling("misereRowWins")}, nil
	}
	program.Define(rowValue)
	return byEntry(calling("rowValue")).onLists(), nil
}

const rowValue = `
// A pile of n in front of a row of value r has value n - 1 if n <= r, and otherwise n.
func rowValue(piles []int) int {
	result := 0
	for i := 0; i < len(piles); i++ {
		pile := piles[len(piles)-1-i]
		if pile > result {
			result = pile
		} else {
			if pile > 0 {
				result = pile - 1
			}
		}
	}
	return result
}`

const misereRowWins = `
// Piles of one are forced, and whoever meets a larger pile wins.
func misereRowWins(piles []int) bool {
	ones := 0
	for _, pile := range piles {
		if pile > 1 {
			break
		}
		ones += pile
	}
	return ones%2 == 0
}`

// EachStart is who wins a ring of piles from each start. Its entry is that of the
// first start, and its code has them all.
type EachStart struct {
	Misere bool `json:"misere"`
}

// Kind returns "each-start".
func (EachStart) Kind() string { return "each-start" }

// At costs a step for each pile.
func (r EachStart) At(_ *budget.Work, piles nat.Tuple) (nat.Nat, error) {
	return entryOf(!row.LeadOf(piles).Wins(r.Misere)), nil
}

// Words gives the theorem.
func (r EachStart) Words(of claim.Subject) string {
	const lead = "each start is a row that goes once round the ring, and "
	if r.Misere {
		return lead + Row{Misere: true}.Words(of)
	}
	return lead + Row{}.losingWords(0)
}

// Code decides all the starts in one pass.
func (r EachStart) Code(program *code.Program, _ Domain) (Code, error) {
	program.Define(`
// Each start follows from the next: a pile of one passes the turn, and a larger pile wins.
func ringWinners(piles []int, misere bool) []int {
	n := len(piles)
	ones := 0
	larger := 0
	for _, pile := range piles {
		if pile > 1 {
			larger = 1
			break
		}
		ones += pile
	}
	winners := zeros(n)
	for i := 0; i < n; i++ {
		// With no larger pile, every start has all the ones before it.
		ones += larger * piles[n-1-i]
		if piles[n-1-i] > 1 {
			ones = 0
		}
		if (ones%2 == 0) == (larger == 1 || misere) {
			winners[n-1-i] = 1
		}
	}
	return winners
}`)
	starts := calling("ringWinners", r.Misere)
	wins := func(piles string) string { return starts(piles) + "[0] == 1" }
	return Code{ReadsList: true, Starts: starts, Wins: wins}, nil
}

// Quotients reads two numbers as the quotients of Euclid's algorithm, to which it
// applies the rule of a Row.
type Quotients struct {
	Row Row `json:"-"`
}

// Kind returns "quotients".
func (Quotients) Kind() string { return "quotients" }

// Inner returns the rule of the row.
func (r Quotients) Inner() Rule { return r.Row }

// At costs a division for each quotient that matters.
func (r Quotients) At(work *budget.Work, pair nat.Tuple) (nat.Nat, error) {
	if len(pair) != 2 {
		return nat.Zero, ErrNotCovered
	}
	piles, err := row.Quotients(work, pair[0], pair[1])
	if err != nil {
		return nat.Zero, err
	}
	return r.Row.At(work, piles)
}

// Words gives the theorem.
func (r Quotients) Words(of claim.Subject) string {
	return "the quotients of Euclid's algorithm are a row of piles, and " + r.Row.Words(of)
}

// losingWords is the theorem of Cole and Davie (1969).
func (Quotients) losingWords(uint32) string {
	return "two numbers lose when one is 0, or when they differ and their ratio is below the golden ratio"
}

// Code runs Euclid's algorithm.
func (r Quotients) Code(program *code.Program, domain Domain) (Code, error) {
	inner, err := r.Row.Code(program, domain)
	program.Define(`
// A move lowers the first quotient of Euclid's algorithm, so the quotients are piles taken in order.
func quotientsOf(pair []int) []int {
	order(pair)
	smaller := pair[0]
	larger := pair[1]
	var piles []int
	for smaller > 0 {
		push(piles, larger/smaller)
		rest := larger % smaller
		larger = smaller
		smaller = rest
	}
	return piles
}`)
	piles := calling("quotientsOf")
	c := Code{ReadsList: true, Wins: func(pair string) string { return inner.Wins(piles(pair)) }}
	if inner.Entry != nil {
		c.Entry = func(pair string) string { return inner.Entry(piles(pair)) }
	}
	return c, err
}
