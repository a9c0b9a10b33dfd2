package logic

import "slices"

// Exists says that a formula holds for some values of some variables.
//
// Each variable multiplies an automaton's alphabet. So one that an equation gives is replaced,
// and each of the others is bound around no more of the formula than speaks of it.
func Exists(vars []Var, f *Formula) *Formula {
	vars = slices.DeleteFunc(slices.Clone(vars), func(v Var) bool { return !f.Uses(v) })
	if len(vars) == 0 {
		return f
	}
	for _, v := range vars {
		if value, isGiven := f.solveFor(v); isGiven {
			return Exists(vars, And(AtMost(Term{}, value), f.Replace(v, value)))
		}
	}
	v := slices.MinFunc(vars, func(a, b Var) int { return f.cost(a) - f.cost(b) })
	inside, outside := f.split(v)
	bound := compound(exists, And(inside...))
	bound.vars = []Var{v}
	bound.free = slices.DeleteFunc(bound.free, func(other Var) bool { return other == v })
	return Exists(vars, And(append(outside, bound)...))
}

func (f *Formula) conjuncts() []*Formula {
	if f.kind == and {
		return f.parts
	}
	return []*Formula{f}
}

func (f *Formula) split(v Var) (inside, outside []*Formula) {
	for _, part := range f.conjuncts() {
		if part.Uses(v) {
			inside = append(inside, part)
		} else {
			outside = append(outside, part)
		}
	}
	return inside, outside
}

// cost is how many tracks it takes to project a variable away.
func (f *Formula) cost(v Var) int {
	inside, _ := f.split(v)
	return len(compound(and, inside...).free)
}

// solveFor returns the shortest term that an equation gives for a variable. A set can be asked only about variables.
func (f *Formula) solveFor(v Var) (value Term, isGiven bool) {
	inside, _ := f.split(v)
	for _, part := range inside {
		if part.usesSet {
			return Term{}, false
		}
		factor := part.term.Factors[v]
		if part.kind == isZero && abs(factor) == 1 && (!isGiven || len(part.free) <= len(value.Factors)) {
			value, isGiven = v.Term().Minus(part.term.Times(factor)), true
		}
	}
	return value, isGiven
}

// Replace returns a formula with a term in the place of a variable about which it asks no set.
// The formula must bind none of the term's variables.
func (f *Formula) Replace(v Var, by Term) *Formula {
	done := map[*Formula]*Formula{}
	var replace func(f *Formula) *Formula
	replace = func(f *Formula) *Formula {
		if !f.Uses(v) {
			return f
		}
		if done[f] == nil {
			done[f] = f.rebuild(replace, func(t Term) Term { return t.Replace(v, by) })
		}
		return done[f]
	}
	return replace(f)
}

func (f *Formula) rebuild(changePart func(*Formula) *Formula, changeTerm func(Term) Term) *Formula {
	parts := make([]*Formula, len(f.parts))
	for i, part := range f.parts {
		parts[i] = changePart(part)
	}
	switch f.kind {
	case member:
		panic("a set can be asked only about variables")
	case not:
		return Not(parts[0])
	case and, or:
		return join(f.kind, parts)
	case exists:
		return Exists(f.vars, parts[0])
	}
	return atom(f.kind, changeTerm(f.term), f.modulus)
}
