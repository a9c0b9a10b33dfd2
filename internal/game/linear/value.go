package linear

import (
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// value is an integer, by cases. Wherever it is used, just one of them holds. It never changes.
type value struct{ cases []valueCase }

type valueCase struct {
	when *logic.Formula
	term logic.Term
}

// mostCases bounds those of a value, the paths through a statement, and the turns that are unrolled on a condition.
const mostCases = 400

func plain(term logic.Term) *value { return &value{[]valueCase{{logic.True, term}}} }

func number(n int64) *value { return plain(logic.Number(n)) }

func truth(holds *logic.Formula) *value { return choose(holds, number(1), number(0)) }

func choose(condition *logic.Formula, then, otherwise *value) *value {
	if then == otherwise {
		return then
	}
	chosen := &value{}
	chosen.addAll(condition, then)
	chosen.addAll(logic.Not(condition), otherwise)
	return chosen.finished()
}

func (x *value) addAll(when *logic.Formula, more *value) {
	for _, c := range more.cases {
		x.add(logic.And(when, c.when), c.term)
	}
}

func (x *value) add(when *logic.Formula, term logic.Term) {
	same := slices.IndexFunc(x.cases, func(c valueCase) bool { return c.term.Equal(term) })
	switch {
	case when == logic.False:
	case same < 0:
		x.cases = append(x.cases, valueCase{when, term})
	default:
		x.cases[same].when = logic.Or(x.cases[same].when, when)
	}
}

// finished drops the condition of an only case. A value with no case is never used, so any will do.
func (x *value) finished() *value {
	switch len(x.cases) {
	case 0:
		return number(0)
	case 1:
		return plain(x.cases[0].term)
	}
	return x
}

func (x *value) constant() (n int64, isConstant bool) {
	term := x.cases[0].term
	return term.Constant, len(x.cases) == 1 && isNumber(term)
}

func isNumber(term logic.Term) bool { return term.IsConstant() && !term.TooLarge }

func (x *value) isTruth() bool {
	return !slices.ContainsFunc(x.cases, func(c valueCase) bool { return !isNumber(c.term) || c.term.Constant&^1 != 0 })
}

// isTrue says that a value is not 0.
func (t *translator) isTrue(x *value) *logic.Formula {
	var ways []*logic.Formula
	for _, c := range x.cases {
		ways = append(ways, logic.And(c.when, logic.Not(t.define(logic.Equal(c.term, logic.Term{})))))
	}
	return logic.Or(ways...)
}

func (t *translator) compare(relation func(a, b logic.Term) *logic.Formula, x, y *value) *logic.Formula {
	t.solver.Meter.Spend(1000 * len(x.cases) * len(y.cases))
	var ways []*logic.Formula
	for _, a := range x.cases {
		for _, b := range y.cases {
			difference := a.term.Minus(b.term)
			if difference.TooLarge {
				t.refuse(logic.And(a.when, b.when), "a constant is too large")
			}
			if !difference.IsConstant() {
				t.rules.Constants = append(t.rules.Constants, max(difference.Constant, -difference.Constant))
			}
			ways = append(ways, logic.And(a.when, b.when, t.define(relation(a.term, b.term))))
		}
	}
	return logic.Or(ways...)
}

func (t *translator) apply(op typed.Op, x, y *value) *value {
	switch areTruths := x.isTruth() && y.isTruth(); {
	case op == typed.Equal:
		return truth(t.compare(logic.Equal, x, y))
	case op == typed.Differ:
		return truth(logic.Not(t.compare(logic.Equal, x, y)))
	case op == typed.Less:
		return truth(t.compare(logic.Less, x, y))
	case op == typed.AtMost:
		return truth(t.compare(logic.AtMost, x, y))
	case op == typed.Min:
		return choose(t.compare(logic.AtMost, x, y), x, y)
	case op == typed.Max:
		return choose(t.compare(logic.AtMost, x, y), y, x)
	case op == typed.And && areTruths:
		return truth(logic.And(t.isTrue(x), t.isTrue(y)))
	case op == typed.Or && areTruths:
		return truth(logic.Or(t.isTrue(x), t.isTrue(y)))
	}
	t.solver.Meter.Spend(1000 * len(x.cases) * len(y.cases))
	result := &value{}
	for _, a := range x.cases {
		for _, b := range y.cases {
			when := logic.And(a.when, b.when)
			t.assuming(when, func() { result.addAll(when, t.calculate(op, a.term, b.term)) })
		}
	}
	return t.pruned(result)
}

// pruned drops the cases that cannot hold here, once there are many.
func (t *translator) pruned(x *value) *value {
	const few = 8
	if len(x.cases) > mostCases {
		t.refuse(logic.True, "a value has more than %d cases", mostCases)
	}
	if len(x.cases) > few {
		x.cases = slices.DeleteFunc(x.cases, func(c valueCase) bool { return !t.isPossible(c.when) })
	}
	return x.finished()
}

// whyNotLinear says what the rules do, for each operation that may have no formula.
var whyNotLinear = map[typed.Op]string{
	typed.Mul: "it multiplies two variables", typed.Div: "it divides by a variable, or by 0",
	typed.Mod: "it divides by a variable, or by 0", typed.And: "it takes the AND of a variable",
	typed.Or: "it takes the OR of a variable", typed.Xor: "it takes the XOR of a variable",
	typed.Shl: "it shifts by a variable", typed.Shr: "it shifts by a variable", typed.Pow: "it takes a power",
	typed.GCD: "it takes a greatest common divisor", typed.Isqrt: "it takes a square root",
	typed.IsPrime: "it asks whether a number is prime", typed.Popcount: "it counts the bits of a number",
	typed.BitLength: "it counts the bits of a number",
}

func (t *translator) calculate(op typed.Op, x, y logic.Term) *value {
	const longestShift, largestMask = 40, 1 << 16
	isBitwise := op == typed.And || op == typed.Or || op == typed.Xor
	if isNumber(x) && (op == typed.Mul || isBitwise) {
		x, y = y, x
	}
	n, isKnown := y.Constant, isNumber(y)
	if result, fits := op.Apply(x.Constant, n); fits && isKnown && isNumber(x) {
		return number(result)
	}
	switch {
	case op == typed.Add:
		return plain(x.Plus(y))
	case op == typed.Sub:
		return plain(x.Minus(y))
	case !isKnown:
	case op == typed.Mul:
		return plain(x.Times(n))
	case op == typed.Div && n != 0:
		return t.quotient(x.Times(sign(n)), n*sign(n))
	case op == typed.Mod && n != 0:
		return plain(t.divide(typed.Mod, x.Times(sign(n)), n*sign(n)).Times(sign(n)))
	case op == typed.And && n >= 0 && n&(n+1) == 0:
		return plain(t.divide(typed.Mod, x, n+1))
	case isBitwise && 0 <= n && n <= largestMask:
		return plain(t.withMask(op, x, n))
	case op == typed.Shl && 0 <= n && n <= longestShift:
		return plain(x.Times(1 << n))
	case op == typed.Shr && 0 <= n && n <= longestShift:
		return t.quotient(x, 1<<n)
	}
	t.refuse(logic.True, "%s", whyNotLinear[op])
	return number(0)
}

// withMask finds the bits that a term shares with a constant: each is a difference of two remainders.
func (t *translator) withMask(op typed.Op, x logic.Term, mask int64) logic.Term {
	var shared logic.Term
	for bit := int64(1); bit <= mask; bit *= 2 {
		if mask&bit != 0 {
			shared = shared.Plus(t.divide(typed.Mod, x, 2*bit)).Minus(t.divide(typed.Mod, x, bit))
		}
	}
	switch op {
	case typed.Or:
		return x.Add(mask).Minus(shared)
	case typed.Xor:
		return x.Add(mask).Minus(shared.Times(2))
	}
	return shared
}

func sign(n int64) int64 { return min(1, max(-1, n)) }

// quotient rounds down, as Starlark does: that of a negative x is −((divisor − 1 − x) ÷ divisor).
func (t *translator) quotient(x logic.Term, divisor int64) *value {
	if divisor == 1 {
		return plain(x)
	}
	if x.TooLarge || divisor > logic.MostFactor {
		t.refuse(logic.True, "it divides by too large a constant")
	}
	isNegative, above := t.define(logic.Less(x, logic.Term{})), plain(t.divide(typed.Div, x, divisor))
	if !t.isPossible(isNegative) {
		return above
	}
	return choose(isNegative, plain(t.divide(typed.Div, x.Times(-1).Add(divisor-1), divisor).Times(-1)), above)
}
