package script

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/fault"
)

// longLoopError is the cause of a call that has run too long.
type longLoopError struct {
	after string
	loop  syntax.Node // nil if it is not known
}

func (e longLoopError) Error() string {
	switch e.loop.(type) {
	case *syntax.ForStmt, *syntax.Comprehension: // which must end
		return fmt.Sprintf("this loop is not done after %s, so there are too many moves to list or to try", e.after)
	}
	return fmt.Sprintf("the rules are still running after %s, as in an endless loop", e.after)
}

func longLoop(after string, loop syntax.Node) error {
	return fault.Undecided.Errorf("%w", longLoopError{after, loop})
}

// loopAround returns the innermost loop of a function in which some places all lie.
//
// Starlark gives no place to a step that cannot fail, such as a jump, but that of some step before it.
// So failing that, it is the first loop after them.
func (p *program) loopAround(function syntax.Position, places []syntax.Position) (loop syntax.Node) {
	var later syntax.Node
	syntax.Walk(p.bodyAt(function), func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.WhileStmt, *syntax.ForStmt, *syntax.Comprehension:
			start, end := node.Span()
			isOutside := func(at syntax.Position) bool { return isBefore(at, start) || isBefore(end, at) }
			isAfterStart := func(at syntax.Position) bool { return !isBefore(at, start) }
			_, isWhile := node.(*syntax.WhileStmt)
			if !slices.ContainsFunc(places, isOutside) {
				loop = node
			} else if isWhile && later == nil && !slices.ContainsFunc(places, isAfterStart) {
				later = node
			}
		}
		return true
	})
	_, isInWhile := loop.(*syntax.WhileStmt)
	neverMoves := !slices.ContainsFunc(places, func(at syntax.Position) bool { return at != places[0] })
	if later != nil && (loop == nil || !isInWhile && neverMoves) {
		return later
	}
	return loop
}

func isBefore(a, b syntax.Position) bool { return a.Line < b.Line || a.Line == b.Line && a.Col < b.Col }

// bodyAt returns the definition that starts at a place, or else the whole file.
func (p *program) bodyAt(start syntax.Position) (body syntax.Node) {
	body = p.file
	syntax.Walk(p.file, func(node syntax.Node) bool {
		if def, isDef := node.(*syntax.DefStmt); isDef && def.Def.Line == start.Line && def.Def.Col == start.Col {
			body = def
		}
		return true
	})
	return body
}

// whileAt returns the while loop in which a call was stopped, or nil.
func (p *program) whileAt(stopped error) syntax.Node {
	failed, ok := errors.AsType[*starlark.EvalError](stopped)
	if !ok || len(failed.CallStack) == 0 {
		return nil
	}
	at, function := failed.CallStack.At(0).Pos, syntax.Position{}
	for _, statement := range p.file.Stmts {
		if start, end := statement.Span(); !isBefore(at, start) && !isBefore(end, at) && len(failed.CallStack) > 1 {
			function = start
		}
	}
	if loop, isWhile := p.loopAround(function, []syntax.Position{at}).(*syntax.WhileStmt); isWhile {
		return loop
	}
	return nil
}

func (p *program) hasWhile() (found bool) {
	syntax.Walk(p.file, func(node syntax.Node) bool {
		_, isWhile := node.(*syntax.WhileStmt)
		found = found || isWhile
		return !found
	})
	return found
}
