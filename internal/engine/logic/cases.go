package logic

import (
	"maps"
	"slices"
)

// Case is conditions that all hold.
type Case struct {
	AtMostZero, Zero []Term
	Remainders       []Remainder
}

// Remainder says whether a term is a multiple of a modulus.
type Remainder struct {
	Term       Term
	Modulus    int64
	IsMultiple bool
}

// Split returns the parts of a conjunction that speak of some variables, and the others.
func (f *Formula) Split(vars []Var) (inside, outside *Formula) {
	inside, outside = True, True
	for _, part := range f.conjuncts() {
		if slices.ContainsFunc(vars, part.Uses) {
			inside = And(inside, part)
		} else {
			outside = And(outside, part)
		}
	}
	return inside, outside
}

// Cases returns a formula as cases, of which one holds for some values of the variables that it binds.
// It reports false if that takes more than so many, or the formula denies a quantifier or asks a set.
func (f *Formula) Cases(most int) (cases []Case, found bool) { return f.cases(true, most) }

func (f *Formula) cases(holds bool, most int) (cases []Case, found bool) {
	positive, negative := Case{AtMostZero: []Term{f.term.Times(-1).Add(1)}}, Case{AtMostZero: []Term{f.term.Add(1)}}
	switch {
	case f.kind == member || f.kind == exists && !holds:
		return nil, false
	case f.kind == not || f.kind == exists:
		return f.parts[0].cases(holds == (f.kind == exists), most)
	case f.kind == isMultiple:
		return []Case{{Remainders: []Remainder{{f.term, f.modulus, holds}}}}, true
	case f.kind == atMostZero && holds:
		return []Case{{AtMostZero: []Term{f.term}}}, true
	case f.kind == atMostZero:
		return []Case{positive}, true
	case f.kind == isZero && holds:
		return []Case{{Zero: []Term{f.term}}}, true
	case f.kind == isZero:
		return []Case{positive, negative}, true
	}
	needsAll := (f.kind == and) == holds
	if needsAll {
		cases = []Case{{}}
	}
	for _, part := range f.parts {
		own, found := part.cases(holds, most)
		if needsAll {
			cases = product(cases, own)
		} else {
			cases = append(cases, own...)
		}
		if cases = withoutNarrower(cases); !found || len(cases) > most {
			return nil, false
		}
	}
	return cases, true
}

func product(some, others []Case) (both []Case) {
	for _, a := range some {
		for _, b := range others {
			if !a.excludes(b) {
				both = append(both, Case{
					slices.Concat(a.AtMostZero, b.AtMostZero), slices.Concat(a.Zero, b.Zero),
					slices.Concat(a.Remainders, b.Remainders),
				})
			}
		}
	}
	return both
}

func (c Case) bounds() []Term {
	bounds := slices.Clip(c.AtMostZero)
	for _, t := range c.Zero {
		bounds = append(bounds, t, t.Times(-1))
	}
	return bounds
}

// excludes and implies see only what one bound says of another with the same variables.
func (c Case) excludes(other Case) bool {
	own := c.bounds()
	return slices.ContainsFunc(other.bounds(), func(t Term) bool { return hasAtLeast(own, t.Times(-1).Add(1)) })
}

func (c Case) implies(other Case) bool {
	own := c.bounds()
	return len(other.Remainders) == 0 &&
		!slices.ContainsFunc(other.bounds(), func(t Term) bool { return !hasAtLeast(own, t) })
}

func hasAtLeast(terms []Term, least Term) bool {
	return slices.ContainsFunc(terms, func(t Term) bool {
		return t.Constant >= least.Constant && maps.Equal(t.Factors, least.Factors)
	})
}

func withoutNarrower(cases []Case) (kept []Case) {
	for _, c := range cases {
		if !slices.ContainsFunc(kept, c.implies) {
			kept = append(slices.DeleteFunc(kept, func(other Case) bool { return other.implies(c) }), c)
		}
	}
	return kept
}
