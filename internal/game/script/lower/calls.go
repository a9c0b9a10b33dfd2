package lower

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

var none = opaque{starlark.None}

// arguments are settled.
type arguments struct {
	positional []value
	named      map[string]value
}

// arguments takes *x to hold all that a function still lacks.
func (l *lowerer) arguments(f function, expressions []syntax.Expr) (given arguments) {
	for _, e := range expressions {
		if star, isUnary := e.(*syntax.UnaryExpr); isUnary && star.Op == syntax.STAR {
			lacking := max(0, len(f.Params)-len(given.positional)-len(given.named))
			given.positional = append(given.positional, l.unpack(l.expression(star.X), lacking)...)
		} else if pair, isNamed := e.(*syntax.BinaryExpr); isNamed && pair.Op == syntax.EQ {
			if given.named == nil {
				given.named = map[string]value{}
			}
			given.named[pair.X.(*syntax.Ident).Name] = l.settle(l.expression(pair.Y))
		} else {
			given.positional = append(given.positional, l.settle(l.expression(e)))
		}
	}
	return given
}

// callee returns the function that a call names, if that takes no work to find, and otherwise nil.
func (l *lowerer) callee(expression syntax.Expr) (f value, operands []syntax.Expr) {
	call, isCall := unparen(expression).(*syntax.CallExpr)
	if !isCall {
		return nil, nil
	}
	id, isName := unparen(call.Fn).(*syntax.Ident)
	if !isName {
		return nil, nil
	}
	return l.identifier(id), call.Args
}

// builtinCall returns "" unless an expression calls a function that the file did not define.
func (l *lowerer) builtinCall(expression syntax.Expr) (name builtin, operands []syntax.Expr) {
	f, operands := l.callee(expression)
	name, _ = f.(builtin)
	return name, operands
}

func (l *lowerer) call(e *syntax.CallExpr) value {
	if dot, isMethod := unparen(e.Fn).(*syntax.DotExpr); isMethod {
		values := l.operands(slices.Concat([]syntax.Expr{dot.X}, e.Args)...)
		return l.method(values[0], dot.Name.Name, values[1:])
	}
	switch f := l.expression(e.Fn).(type) {
	case builtin:
		return l.callBuiltin(f, e.Args)
	case function:
		return l.callFunction(f, l.arguments(f, e.Args))
	}
	refuse("this call is not compiled")
	return nil
}

// bind returns the value of each parameter.
func (l *lowerer) bind(f function, given arguments) []value {
	if f.HasVarargs || f.HasKwargs || f.NumKwonlyParams > 0 || len(given.positional) > len(f.Params) {
		refuse("this call of %s is not compiled", f.Name)
	}
	values, namesUsed := slices.Clone(given.positional), 0
	for i := len(values); i < len(f.Params); i++ {
		v, isNamed := given.named[f.Locals[i].First.Name]
		switch {
		case isNamed:
			namesUsed++
		case f.global != nil && f.global.ParamDefault(i) != nil:
			v = l.constant(f.global.ParamDefault(i))
		default:
			refuse("%s lacks an argument", f.Name)
		}
		values = append(values, v)
	}
	hasDefault := func(parameter syntax.Expr) bool { _, isPlain := parameter.(*syntax.Ident); return !isPlain }
	if namesUsed < len(given.named) || f.global == nil && slices.ContainsFunc(f.Params, hasDefault) {
		refuse("this call of %s is not compiled", f.Name)
	}
	return values
}

// within writes some of a function's text, in a frame of its own.
func (l *lowerer) within(f function, values []value, write func()) {
	l.refuseRecursion(f.Function)
	if f.maker != nil && !l.isActive(f.maker) {
		refuse("%s outlives the call that made it", f.Name)
	}
	l.spend(1)
	l.entered = append(l.entered, f.Function)
	caller, line := l.frame, l.line
	l.frame = &frame{
		function:   f,
		caller:     caller,
		reassigned: findReassigned(f.Function),
		variables:  map[name]value{},
		assigned:   map[name]bool{},
	}
	for i, v := range values {
		l.set(f.Locals[i].First, v)
	}
	write()
	l.frame, l.line = caller, line
}

func (l *lowerer) refuseRecursion(called *resolve.Function) {
	for active := l.frame; active != nil; active = active.caller {
		if active.Function == called {
			refuse("%s calls itself", called.Name)
		}
	}
}

func (l *lowerer) isActive(f *frame) bool {
	for active := l.frame; active != nil; active = active.caller {
		if active == f {
			return true
		}
	}
	return false
}

// instance is a function that has been written for some arguments.
type instance struct {
	*typed.Func
	result value // storage, or nil if it never returns
	enters map[*resolve.Function]bool
}

// callFunction writes a function of one short expression in place. One of numbers alone is
// written once, so that its results can be remembered. Any other is written for each call.
func (l *lowerer) callFunction(f function, given arguments) (result value) {
	values := l.bind(f, given)
	if short := shortResult(f.Function); short != nil {
		l.within(f, values, func() { result = l.expression(short) })
		return result
	}
	isNoNumber := func(v value) bool { return typeOf(v) != "int" }
	if f.global != nil && !slices.ContainsFunc(values, isNoNumber) {
		if called, isScalar := l.callShared(f, integersOf(values)); isScalar {
			return called
		}
	}
	own := l.instantiate(f, values)
	l.emit(typed.Run{Func: own.Func})
	if own.result == nil {
		refuse("%s is not compiled", f.Name)
	}
	return own.result
}

func (l *lowerer) callShared(f function, integers []typed.Expr) (result value, isScalar bool) {
	shared := l.shared[f.Function]
	if shared == nil {
		var parameters []typed.Var
		var values []value
		for range integers {
			parameters = append(parameters, l.newVar())
			values = append(values, number{parameters[len(values)]})
		}
		shared = l.instantiate(f, values)
		shared.Parameters = parameters
		l.shared[f.Function] = shared
	}
	for entered := range shared.enters {
		l.refuseRecursion(entered)
		l.entered = append(l.entered, entered)
	}
	called := typed.Call{Func: shared.Func, Arguments: integers}
	switch shared.result.(type) {
	case number:
		return number{called}, true
	case truth:
		return truth{called}, true
	}
	return nil, false
}

func (l *lowerer) instantiate(f function, values []value) *instance {
	made, before := &instance{Func: &typed.Func{}, enters: map[*resolve.Function]bool{}}, len(l.entered)
	made.Body = l.capture(func() {
		l.within(f, values, func() {
			l.lowerAll(withReturn(f.Function))
			made.result = l.result
		})
	})
	for _, entered := range l.entered[before:] {
		made.enters[entered] = true
	}
	return made
}

// withReturn returns a body that cannot be left at its end.
func withReturn(f *resolve.Function) []syntax.Stmt {
	return append(slices.Clone(f.Body), &syntax.ReturnStmt{Return: f.Pos})
}

// shortResult returns the expression of a function that only returns one, with no loop in it.
func shortResult(f *resolve.Function) (result syntax.Expr) {
	if only, ok := f.Body[0].(*syntax.ReturnStmt); ok && only.Result != nil {
		result = only.Result
		syntax.Walk(only.Result, func(node syntax.Node) bool {
			if _, loops := node.(*syntax.Comprehension); loops {
				result = nil
			}
			return true
		})
	}
	return result
}

func (l *lowerer) returning(result syntax.Expr) {
	if l.listing != nil {
		l.returnMoves(result)
		l.emit(typed.Return{X: zero})
		return
	}
	var v value = none
	if result != nil {
		v = l.expression(result)
	}
	if l.result == nil {
		l.result = l.storageFor(v)
	}
	l.store(l.result, v)
	var returned typed.Expr = zero
	switch stored := l.result.(type) {
	case number:
		returned = stored.Expr
	case truth:
		returned = stored.Expr
	}
	l.emit(typed.Return{X: returned})
}
