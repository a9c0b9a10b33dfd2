package learn

import (
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/packed"
)

// mostVars bounds the numbers of a position and the counters of a nest, together.
const mostVars = 12

// values are the numbers of a position, and then the counters.
type values [mostVars]int64

// affine is a term over values.
type affine struct {
	constant int64
	factors  []int64
}

func (a affine) at(v *values) int64 {
	sum := a.constant
	for i, factor := range a.factors {
		sum += factor * v[i]
	}
	return sum
}

// nest is loops that go through just the moves of one case. Rules often count much further, and then filter.
type nest struct {
	tracks, parts int
	// levels[0] is what must hold of the position. Each of the others has a counter, and bounds that end with it.
	levels  []level
	results []affine
}

type level struct {
	atMostZero []affine
	remainders []remainder
}

type remainder struct {
	affine
	modulus    int64
	isMultiple bool
}

// newNests replaces the variables that an equation gives, and makes a counter of each other one.
func newNests(c logic.Case, tracks int, parts [][]logic.Var) (nests []*nest, found bool) {
	var results []logic.Term
	for _, v := range slices.Concat(parts...) {
		results = append(results, v.Term())
	}
	for _, v := range countersOf(c, results, tracks) {
		c.AtMostZero = append(slices.Clip(c.AtMostZero), v.Term().Times(-1))
	}
	c, results = solveEquations(c, results, tracks)
	for _, line := range linesOfBand(c, results, tracks) {
		line, ofLine := solveEquations(line, slices.Clone(results), tracks)
		n, found := newNest(line, ofLine, tracks, len(parts))
		if !found {
			return nil, false
		}
		nests = append(nests, n)
	}
	return nests, true
}

// linesOfBand makes a case of each value that a term can have between two close bounds, as when two takes must
// be nearly equal. A few long runs of moves are searched far faster than many short ones.
func linesOfBand(c logic.Case, results []logic.Term, tracks int) (lines []logic.Case) {
	const widest = 16
	if len(countersOf(c, results, tracks)) < 2 {
		return []logic.Case{c}
	}
	for _, upper := range c.AtMostZero {
		for _, lower := range c.AtMostZero {
			width := upper.Plus(lower).Times(-1)
			if !width.IsConstant() || width.TooLarge || width.Constant >= widest || !hasCounter(upper, tracks) {
				continue
			}
			for slack := range width.Constant + 1 {
				c.Zero = []logic.Term{upper.Add(slack)}
				lines = append(lines, c)
			}
			return lines
		}
	}
	return []logic.Case{c}
}

func hasCounter(t logic.Term, tracks int) bool {
	return slices.ContainsFunc(t.Vars(), func(v logic.Var) bool { return int(v) >= tracks })
}

// newNest finds the bounds of each counter by the method of Fourier and Motzkin: a lower and an upper bound
// on an inner counter make a bound on the outer ones.
func newNest(c logic.Case, results []logic.Term, tracks, parts int) (n *nest, found bool) {
	const mostBounds = 150
	order := append(logic.FirstVars(tracks), countersOf(c, results, tracks)...)
	if len(order) > mostVars {
		return nil, false
	}
	n, found = &nest{tracks: tracks, parts: parts, levels: make([]level, len(order)-tracks+1)}, true
	convert := func(t logic.Term) (a affine, depth int) {
		found = found && !t.TooLarge
		a.constant = t.Constant
		for i, v := range order {
			if t.Factors[v] != 0 {
				a.factors = append(append(a.factors, make([]int64, i-len(a.factors))...), t.Factors[v])
			}
		}
		return a, max(0, len(a.factors)-tracks)
	}
	bounds := c.AtMostZero
	for _, v := range slices.Backward(order[tracks:]) {
		inner := order[slices.Index(order, v)+1:]
		var isBounded bool
		if bounds, isBounded = eliminate(bounds, v, inner, tracks); !isBounded || len(bounds) > mostBounds {
			return nil, false
		}
	}
	for _, bound := range bounds {
		a, depth := convert(bound)
		n.levels[depth].atMostZero = append(n.levels[depth].atMostZero, a)
	}
	for _, r := range c.Remainders {
		a, depth := convert(r.Term)
		n.levels[depth].remainders = append(n.levels[depth].remainders, remainder{a, r.Modulus, r.IsMultiple})
	}
	for _, result := range results {
		a, _ := convert(result)
		n.results = append(n.results, a)
	}
	return n, found
}

func countersOf(c logic.Case, results []logic.Term, tracks int) (counters []logic.Var) {
	terms := slices.Concat(c.AtMostZero, c.Zero, results)
	for _, r := range c.Remainders {
		terms = append(terms, r.Term)
	}
	for _, t := range terms {
		counters = append(counters, t.Vars()...)
	}
	slices.Sort(counters)
	return slices.DeleteFunc(slices.Compact(counters), func(v logic.Var) bool { return int(v) < tracks })
}

// solveEquations leaves none: one that gives no variable becomes two bounds.
func solveEquations(c logic.Case, results []logic.Term, tracks int) (logic.Case, []logic.Term) {
	c = logic.Case{
		AtMostZero: slices.Clone(c.AtMostZero), Zero: slices.Clone(c.Zero), Remainders: slices.Clone(c.Remainders),
	}
	for ; len(c.Zero) > 0; c.Zero = c.Zero[1:] {
		equation := c.Zero[0]
		vars := equation.Vars()
		given := slices.IndexFunc(vars, func(v logic.Var) bool {
			return int(v) >= tracks && equation.Factors[v]*equation.Factors[v] == 1
		})
		if given < 0 {
			c.AtMostZero = append(c.AtMostZero, equation, equation.Times(-1))
			continue
		}
		v := vars[given]
		value := v.Term().Minus(equation.Times(equation.Factors[v]))
		for _, terms := range [][]logic.Term{c.AtMostZero, c.Zero, results} {
			for i := range terms {
				terms[i] = terms[i].Replace(v, value)
			}
		}
		for i := range c.Remainders {
			c.Remainders[i].Term = c.Remainders[i].Term.Replace(v, value)
		}
	}
	return c, results
}

// eliminate adds what the bounds on a counter, that speak of no inner one, say of the outer ones.
func eliminate(bounds []logic.Term, v logic.Var, inner []logic.Var, tracks int) (all []logic.Term, isBounded bool) {
	var lower, upper []logic.Term
	for _, bound := range bounds {
		all = withBound(all, bound)
	}
	for _, bound := range all {
		switch {
		case slices.ContainsFunc(inner, func(other logic.Var) bool { return bound.Factors[other] != 0 }):
		case bound.Factors[v] < 0:
			lower = append(lower, bound)
		case bound.Factors[v] > 0:
			upper = append(upper, bound)
		}
	}
	for _, low := range lower {
		for _, high := range upper {
			outer := low.Times(high.Factors[v]).Plus(high.Times(-low.Factors[v]))
			if hasCounter(outer, tracks) {
				all = withBound(all, outer)
			}
		}
	}
	return all, len(lower) > 0 && len(upper) > 0
}

// withBound keeps only the tighter of two that differ in their constants.
func withBound(bounds []logic.Term, bound logic.Term) []logic.Term {
	for i, other := range bounds {
		if gap := bound.Minus(other); gap.IsConstant() && !gap.TooLarge {
			bounds[i] = other.Add(max(0, gap.Constant))
			return bounds
		}
	}
	return append(bounds, bound)
}

// list adds the moves, given the position among the values.
func (n *nest) list(v *values, out *packed.Moves) {
	out.Steps += 20
	for _, bound := range n.levels[0].atMostZero {
		if bound.at(v) > 0 {
			return
		}
	}
	switch {
	case !n.levels[0].admits(v):
	case len(n.levels) == 1:
		n.addRun(v, 1, out)
	default:
		n.count(1, v, out)
	}
}

func (l *level) admits(v *values) bool {
	for _, r := range l.remainders {
		if (r.at(v)%r.modulus == 0) != r.isMultiple {
			return false
		}
	}
	return true
}

// mostSteps is where a list of moves is given up.
const mostSteps = 1 << 28

func (n *nest) count(depth int, v *values, out *packed.Moves) {
	l, counter := &n.levels[depth], n.tracks+depth-1
	first, last := int64(0), int64(1<<62)
	v[counter] = 0
	for _, bound := range l.atMostZero {
		switch rest, factor := bound.at(v), bound.factors[counter]; {
		case factor == 1:
			last = min(last, -rest)
		case factor == -1:
			first = max(first, rest)
		case factor < 0:
			first = max(first, (rest-factor-1)/-factor)
		case rest > 0:
			return
		default:
			last = min(last, -rest/factor)
		}
	}
	out.Steps += int64(10 + 5*len(l.atMostZero))
	isInnermost := depth == len(n.levels)-1
	for v[counter] = first; v[counter] <= last && out.Steps < mostSteps; v[counter]++ {
		out.Steps += int64(10 * len(l.remainders))
		switch {
		case !l.admits(v):
		case !isInnermost:
			n.count(depth+1, v, out)
		case len(l.remainders) > 0:
			n.addRun(v, 1, out)
		default:
			n.addRun(v, last-first+1, out)
			return
		}
	}
}

// addRun adds the moves for so many values of the innermost counter, from the one that it has.
func (n *nest) addRun(v *values, count int64, out *packed.Moves) {
	from, innermost := len(out.Numbers), n.tracks+len(n.levels)-2
	for _, result := range n.results {
		out.Numbers = append(out.Numbers, result.at(v))
	}
	for _, result := range n.results {
		var gain int64
		if count > 1 && innermost < len(result.factors) {
			gain = result.factors[innermost]
		}
		out.Numbers = append(out.Numbers, gain)
	}
	out.Steps += 60
	out.Batches = append(out.Batches,
		packed.Batch{
			Layout: packed.Run, From: from, To: len(out.Numbers), Count: count, Parts: n.parts, Arity: n.tracks,
		})
}
