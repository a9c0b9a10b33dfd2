package logic

import (
	"maps"
	"slices"
)

// Var is a variable. It stands for a natural number.
type Var int

// Term is a constant plus multiples of variables. It never changes, and the zero Term is 0.
type Term struct {
	Constant int64
	// Factors has no zeros.
	Factors map[Var]int64
	// TooLarge says that a number has left the bounds, on the way to this term. Then it has no meaning.
	TooLarge bool
}

// The bounds on the numbers of a term, within which nothing here overflows.
const (
	MostConstant = 1 << 52
	MostFactor   = 1 << 20
)

// Number returns a constant term.
func Number(n int64) Term {
	return Term{Constant: n, TooLarge: n > MostConstant || n < -MostConstant}
}

// Term returns the variable as one.
func (v Var) Term() Term { return Term{Factors: map[Var]int64{v: 1}} }

// Vars returns those of a term, in rising order.
func (t Term) Vars() []Var { return slices.Sorted(maps.Keys(t.Factors)) }

// IsConstant reports whether a term has no variable.
func (t Term) IsConstant() bool { return len(t.Factors) == 0 }

// AsVar reports whether a term is just a variable.
func (t Term) AsVar() (v Var, isVar bool) {
	for v, factor := range t.Factors {
		return v, factor == 1 && len(t.Factors) == 1 && t.Constant == 0
	}
	return 0, false
}

// Equal reports whether two terms are the same.
func (t Term) Equal(u Term) bool {
	return t.Constant == u.Constant && t.TooLarge == u.TooLarge && maps.Equal(t.Factors, u.Factors)
}

// Plus returns t + u.
func (t Term) Plus(u Term) Term {
	if t.TooLarge || u.TooLarge {
		return Term{TooLarge: true}
	}
	sum := Number(t.Constant + u.Constant)
	sum.Factors = make(map[Var]int64, len(t.Factors)+len(u.Factors))
	maps.Copy(sum.Factors, t.Factors)
	for v, factor := range u.Factors {
		sum.Factors[v] += factor
		sum.TooLarge = sum.TooLarge || abs(sum.Factors[v]) > MostFactor
		if sum.Factors[v] == 0 {
			delete(sum.Factors, v)
		}
	}
	return sum
}

// Minus returns t − u.
func (t Term) Minus(u Term) Term { return t.Plus(u.Times(-1)) }

// Add returns t + n.
func (t Term) Add(n int64) Term { return t.Plus(Number(n)) }

// Times returns n·t.
func (t Term) Times(n int64) Term {
	switch {
	case t.TooLarge || Number(n).TooLarge || n != 0 && abs(t.Constant) > MostConstant/abs(n):
		return Term{TooLarge: true}
	case n == 0:
		return Term{}
	}
	product := Term{Constant: n * t.Constant, Factors: make(map[Var]int64, len(t.Factors))}
	for v, factor := range t.Factors {
		if abs(factor) > MostFactor/abs(n) {
			return Term{TooLarge: true}
		}
		product.Factors[v] = n * factor
	}
	return product
}

// Replace returns the term with another in the place of a variable.
func (t Term) Replace(v Var, by Term) Term {
	return t.Plus(by.Minus(v.Term()).Times(t.Factors[v]))
}

// Signs reports whether the term has a variable that raises it, and one that lowers it.
func (t Term) Signs() (rises, falls bool) {
	for _, factor := range t.Factors {
		rises, falls = rises || factor > 0, falls || factor < 0
	}
	return rises, falls
}

// At returns the term's value, where variable i is the small number values[i].
func (t Term) At(values []int64) int64 {
	sum := t.Constant
	for v, factor := range t.Factors {
		sum += factor * values[v]
	}
	return sum
}

func abs(n int64) int64 { return max(n, -n) }

func floorMod(n, modulus int64) int64 { return (n%modulus + modulus) % modulus }
