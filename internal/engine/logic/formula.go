// Package logic decides sentences about natural numbers that have sums, comparisons, remainders,
// quantifiers and sets that an automaton reads. This is Büchi arithmetic.
//
// The solutions of a formula are the words of an automaton: "and" is a product, "not" is a
// complement, and "there is" is a projection.
package logic

import (
	"slices"

	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/primes"
)

// Formula never changes. Formulas share their parts.
type Formula struct {
	kind    kind
	term    Term
	modulus int64
	parts   []*Formula
	vars    []Var // that are bound, or that a set is asked about
	set     *automaton.Automaton

	free    []Var // in rising order
	usesSet bool
}

type kind uint8

const (
	atMostZero kind = iota
	isZero
	isMultiple
	member
	not
	and
	or
	exists
)

// The formulas that say nothing about any number.
var (
	True  = &Formula{kind: and}
	False = &Formula{kind: or}
)

// Truth returns True or False.
func Truth(holds bool) *Formula {
	if holds {
		return True
	}
	return False
}

// Free returns the variables that a formula speaks of, in rising order.
func (f *Formula) Free() []Var { return f.free }

// Uses reports whether a variable is free in a formula.
func (f *Formula) Uses(v Var) bool { return slices.Contains(f.free, v) }

// AtMost says that t ≤ u.
func AtMost(t, u Term) *Formula { return atom(atMostZero, t.Minus(u), 0) }

// Less says that t < u.
func Less(t, u Term) *Formula { return AtMost(t.Add(1), u) }

// Equal says that t = u.
func Equal(t, u Term) *Formula { return atom(isZero, t.Minus(u), 0) }

// Multiple says that t is a multiple of a positive modulus.
func Multiple(t Term, modulus int64) *Formula { return atom(isMultiple, t, modulus) }

// atom settles at once what the signs and the common divisor of the factors settle.
func atom(k kind, t Term, modulus int64) *Formula {
	if t.TooLarge {
		return &Formula{kind: k, term: t} // which a Solver refuses
	}
	var divisor int64
	for _, factor := range t.Factors {
		divisor = int64(primes.GCD(uint64(divisor), uint64(abs(factor))))
	}
	rises, falls := t.Signs()
	switch {
	case k == isMultiple && divisor%modulus == 0:
		return Truth(t.Constant%modulus == 0)
	case k == isMultiple:
		return &Formula{kind: k, term: t, modulus: modulus, free: t.Vars()}
	case !falls && t.Constant > 0, k == isZero && !rises && t.Constant < 0:
		return False
	case divisor == 0, k == atMostZero && !rises && t.Constant <= 0:
		return True
	case k == isZero && t.Constant%divisor != 0:
		return False
	}
	reduced := Term{Constant: (t.Constant + floorMod(-t.Constant, divisor)) / divisor, Factors: map[Var]int64{}}
	for v, factor := range t.Factors {
		reduced.Factors[v] = factor / divisor
	}
	return &Formula{kind: k, term: reduced, free: t.Vars()}
}

// In says that a set has the word of some variables, one on each track. It must read the
// numeration of the Solver, and leading zeros must not change what it says.
func In(set *automaton.Automaton, vars ...Var) *Formula {
	return &Formula{kind: member, set: set, vars: vars, free: union(vars), usesSet: true}
}

// Not says that a formula is false.
func Not(f *Formula) *Formula {
	switch {
	case f == True || f == False:
		return Truth(f == False)
	case f.kind == not:
		return f.parts[0]
	case f.kind == atMostZero:
		return Less(Term{}, f.term)
	}
	return compound(not, f)
}

// And says that all the formulas hold.
func And(parts ...*Formula) *Formula { return join(and, parts) }

// Or says that one of them does.
func Or(parts ...*Formula) *Formula { return join(or, parts) }

func join(k kind, parts []*Formula) *Formula {
	const mostCompared = 32
	decisive := Truth(k == or)
	var kept []*Formula
	for _, part := range parts {
		operands := []*Formula{part}
		if part.kind == k {
			operands = part.parts
		}
		for _, operand := range operands {
			recent := kept[max(0, len(kept)-mostCompared):]
			if operand == decisive || slices.ContainsFunc(recent, operand.opposes) {
				return decisive
			}
			if !slices.ContainsFunc(recent, operand.same) {
				kept = append(kept, operand)
			}
		}
	}
	switch len(kept) {
	case 0:
		return Not(decisive)
	case 1:
		return kept[0]
	}
	return compound(k, kept...)
}

func compound(k kind, parts ...*Formula) *Formula {
	f := &Formula{kind: k, parts: parts}
	for _, part := range parts {
		f.free, f.usesSet = append(f.free, part.free...), f.usesSet || part.usesSet
	}
	f.free = union(f.free)
	return f
}

// same and opposes see only what is plain at a glance.
func (f *Formula) same(g *Formula) bool {
	isAtom := f.kind < member && !f.term.TooLarge
	return f == g || isAtom && f.kind == g.kind && f.modulus == g.modulus && f.term.Equal(g.term)
}

func (f *Formula) opposes(g *Formula) bool {
	if f.kind == atMostZero && g.kind == atMostZero {
		return f.term.Constant+g.term.Constant == 1 && slices.Equal(f.free, g.free) &&
			f.term.Plus(g.term).Equal(Number(1))
	}
	return f.kind == not && f.parts[0].same(g) || g.kind == not && g.parts[0].same(f)
}

func union(lists ...[]Var) []Var {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Clip(slices.Compact(all))
}
