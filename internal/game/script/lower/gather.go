package lower

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

// A gatherer is a variable that is set once, outside every branch and loop, and after that is
// only added to and returned. Nothing reads it, so what is added to it is yielded at once.

// listing is the state of a function that returns moves.
type listing struct {
	gathers    map[name]bool
	started    map[name]kind // the gatherers that have been set
	anyAdded   bool          // something has been written that adds to one
	mayDiscard bool
	kinds      []kind // of what it returns
}

// returnedNames returns the variables whose elements are all among those of an expression.
func returnedNames(expression syntax.Expr) []*syntax.Ident {
	switch e := unparen(expression).(type) {
	case *syntax.Ident:
		return []*syntax.Ident{e}
	case *syntax.BinaryExpr:
		if e.Op == syntax.PLUS {
			return append(returnedNames(e.X), returnedNames(e.Y)...)
		}
	case *syntax.CallExpr:
		id, isName := e.Fn.(*syntax.Ident)
		if isName && len(e.Args) == 1 && isUniversal(id) && wrappers[builtin(id.Name)] != "" {
			return returnedNames(e.Args[0])
		}
	}
	return nil
}

func isUniversal(id *syntax.Ident) bool {
	return id.Binding.(*resolve.Binding).Scope == resolve.Universal
}

// findGatherers looks for variables that are returned, and have no use of any other kind.
func findGatherers(f *resolve.Function) map[name]bool {
	allowed, starts, returned := map[*syntax.Ident]bool{}, map[name]int{}, map[name]bool{}
	for _, statement := range f.Body {
		if s, ok := statement.(*syntax.AssignStmt); ok && s.Op == syntax.EQ && isNewSequence(s.RHS) {
			if id, isName := s.LHS.(*syntax.Ident); isName && id == nameOf(id) {
				allowed[id] = true
				starts[id]++
			}
		}
	}
	walkBody(f, func(node syntax.Node) {
		statement, _ := node.(syntax.Stmt)
		for _, id := range additionIn(statement).mentions {
			allowed[id] = true
		}
		if s, returns := node.(*syntax.ReturnStmt); returns && s.Result != nil {
			for _, id := range returnedNames(s.Result) {
				allowed[id], returned[nameOf(id)] = true, true
			}
		}
	})
	gathers := map[name]bool{}
	for n := range starts {
		gathers[n] = returned[n]
	}
	walkBody(f, func(node syntax.Node) {
		id, isName := node.(*syntax.Ident)
		if !isName {
			return
		}
		binding, isVariable := id.Binding.(*resolve.Binding)
		if isVariable && (!allowed[id] || binding.Scope != resolve.Local) {
			delete(gathers, binding.First)
		}
	})
	return gathers
}

// isNewSequence reports whether an expression makes a sequence, which no other variable can then refer to.
func isNewSequence(expression syntax.Expr) bool {
	switch e := unparen(expression).(type) {
	case *syntax.ListExpr, *syntax.Comprehension:
		return true
	case *syntax.BinaryExpr:
		return e.Op == syntax.PLUS && (isNewSequence(e.X) || isNewSequence(e.Y))
	case *syntax.CondExpr:
		return isNewSequence(e.True) && isNewSequence(e.False)
	case *syntax.CallExpr:
		id, isName := e.Fn.(*syntax.Ident)
		return isName && isUniversal(id) && (id.Name == "list" || id.Name == "set")
	}
	return false
}

func walkBody(f *resolve.Function, visit func(syntax.Node)) {
	for _, statement := range f.Body {
		syntax.Walk(statement, func(node syntax.Node) bool {
			visit(node)
			return true
		})
	}
}

// gather reports whether a statement starts a gatherer or adds to one, and if so lowers it.
func (l *lowerer) gather(statement syntax.Stmt) bool {
	if a := additionIn(statement); a.mentions != nil && l.gathers[nameOf(a.mentions[0])] {
		l.addTo(a.mentions[0], a)
		return true
	}
	s, isAssignment := statement.(*syntax.AssignStmt)
	if !isAssignment || s.Op != syntax.EQ {
		return false
	}
	id, isName := s.LHS.(*syntax.Ident)
	if !isName || !l.gathers[nameOf(id)] {
		return false
	}
	block := l.capture(func() { l.started[id] = l.startGathering(s.RHS) })
	l.anyAdded = l.anyAdded || len(block) > 0
	l.splice(block)
	return true
}

func (l *lowerer) addTo(gatherer *syntax.Ident, a addition) {
	if l.started[nameOf(gatherer)] != adders[a.method] {
		refuse("%s has no %s here", gatherer.Name, a.method)
	}
	l.anyAdded = true
	switch {
	case a.method == "+":
		if l.yieldAll(a.added) != listKind {
			refuse("these sequences cannot be added")
		}
	case a.method == "extend":
		l.yieldAll(a.added)
	case a.only != nil:
		l.when(l.condition(a.only), func() { l.yieldOne(a.added) }, func() {})
	default:
		l.yieldOne(a.added)
	}
}

func (l *lowerer) startGathering(first syntax.Expr) kind {
	if name, operands := l.builtinCall(first); name != "" && len(operands) == 0 {
		return kind(name)
	}
	return l.yieldAll(first)
}

// gatheredKind reports whether a variable's elements have all been yielded.
func (l *lowerer) gatheredKind(id *syntax.Ident) (k kind, isGathered bool) {
	if l.listing == nil {
		return "", false
	}
	k, isGathered = l.started[nameOf(id)]
	return k, isGathered
}

// returnMoves first takes back what has been gathered, if that is not returned.
func (l *lowerer) returnMoves(result syntax.Expr) {
	if result == nil {
		refuse("no moves are returned")
	}
	returned := map[name]bool{}
	for _, id := range returnedNames(result) {
		if _, isGathered := l.gatheredKind(id); isGathered {
			returned[nameOf(id)] = true
		}
	}
	mayHaveAny := l.anyAdded || l.loops > 0
	if len(returned) < len(l.started) && mayHaveAny {
		if len(returned) > 0 || !l.mayDiscard {
			refuse("only some of the moves that were gathered are returned")
		}
		l.firm = false
		l.emit(typed.Discard{})
	}
	l.kinds = append(l.kinds, l.yieldAll(result))
}
