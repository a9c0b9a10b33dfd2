package linear

import (
	"maps"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// evaluate returns the value of an expression on a path.
func (t *translator) evaluate(p *path, expression typed.Expr) (result *value) {
	t.assuming(p.when, func() { result = t.expression(p, expression) })
	return result
}

const whyCarried = "a loop of no fixed length carries something from one turn to the next"

func (t *translator) expression(p *path, expression typed.Expr) *value {
	switch e := expression.(type) {
	case typed.Const:
		return number(int64(e))
	case typed.Var:
		if known := p.vars[e]; known != nil {
			return known
		}
		t.refuse(logic.True, whyCarried)
	case typed.Binary:
		if result, isDecided := t.emptiness(p, e); isDecided {
			return result
		}
		return t.apply(e.Op, t.expression(p, e.X), t.expression(p, e.Y))
	case typed.Choice:
		return t.choice(p, e)
	case typed.Len:
		return number(int64(len(t.read(p, e.List))))
	case typed.Index:
		if field := t.cursor.field(e); field != nil {
			return field
		}
		return t.element(t.read(p, e.List), t.expression(p, e.At))
	case typed.Contains:
		var ways []*logic.Formula
		wanted := t.expression(p, e.X)
		if !t.isKnown(p, e.List) {
			return truth(t.bagHas(p.lists[e.List], wanted))
		}
		for _, element := range t.read(p, e.List) {
			ways = append(ways, t.compare(logic.Equal, element, wanted))
		}
		return truth(logic.Or(ways...))
	case typed.Same:
		a, b := t.read(p, e.A), t.read(p, e.B)
		same := logic.Truth(len(a) == len(b))
		for i := range min(len(a), len(b)) {
			same = logic.And(same, t.compare(logic.Equal, a[i], b[i]))
		}
		return truth(same)
	case typed.Call:
		return t.call(p, e)
	default:
		t.refuse(logic.True, "this expression has no formula")
	}
	return number(0)
}

func (t *translator) choice(p *path, e typed.Choice) *value {
	condition := t.isTrue(t.expression(p, e.If))
	switch condition {
	case logic.True:
		return t.expression(p, e.Then)
	case logic.False:
		return t.expression(p, e.Else)
	}
	var then, otherwise *value
	t.assuming(condition, func() { then = t.expression(p, e.Then) })
	t.assuming(logic.Not(condition), func() { otherwise = t.expression(p, e.Else) })
	return choose(condition, then, otherwise)
}

// call runs a function on a path of its own, since its result depends on the arguments alone.
func (t *translator) call(p *path, e typed.Call) *value {
	inner := &path{when: logic.True, vars: map[typed.Var]*value{}}
	inner.lists, inner.contents = maps.Clone(p.lists), maps.Clone(p.contents)
	for i, argument := range e.Arguments {
		inner.vars[e.Func.Parameters[i]] = t.expression(p, argument)
	}
	line, result := t.line, &value{}
	for _, end := range t.block(e.Func.Body, []*path{inner}).returns {
		if end.result == nil {
			t.refuse(end.when, whyCarried)
			continue
		}
		result.addAll(end.when, end.result)
	}
	t.line = line
	return t.pruned(result)
}
