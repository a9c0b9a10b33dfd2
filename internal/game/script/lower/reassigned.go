package lower

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// findReassigned returns the variables of a function that may be set while they have a value
// that is still in use. A variable that only the heads of loops set is not one, unless
// one such loop lies within another.
func findReassigned(f *resolve.Function) map[name]bool {
	finder := reassignments{found: map[name]bool{}, byStatement: map[name]bool{}, byLoop: map[name]bool{}}
	for _, parameter := range f.Locals[:len(f.Params)] {
		finder.byStatement[parameter.First] = true
	}
	finder.visit(f.Body, nil)
	return finder.found
}

type reassignments struct{ found, byStatement, byLoop map[name]bool }

func (r reassignments) visit(statements []syntax.Stmt, counters []name) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *syntax.AssignStmt:
			r.noteAssignment(s.LHS)
		case *syntax.DefStmt:
			r.noteAssignment(s.Name)
		case *syntax.IfStmt:
			r.visit(s.True, counters)
			r.visit(s.False, counters)
		case *syntax.WhileStmt:
			r.visit(s.Body, counters)
		case *syntax.ForStmt:
			within := slices.Clone(counters)
			for _, n := range targetsOf(s.Vars) {
				r.found[n] = r.found[n] || r.byStatement[n] || slices.Contains(within, n)
				r.byLoop[n] = true
				within = append(within, n)
			}
			r.visit(s.Body, within)
		}
	}
}

func (r reassignments) noteAssignment(target syntax.Expr) {
	for _, n := range targetsOf(target) {
		r.found[n] = r.found[n] || r.byStatement[n] || r.byLoop[n]
		r.byStatement[n] = true
	}
}

// targetsOf returns the variables that an assignment to an expression sets.
func targetsOf(target syntax.Expr) (names []name) {
	var fields []syntax.Expr
	switch t := unparen(target).(type) {
	case *syntax.Ident:
		return []name{nameOf(t)}
	case *syntax.TupleExpr:
		fields = t.List
	case *syntax.ListExpr:
		fields = t.List
	}
	for _, field := range fields {
		names = append(names, targetsOf(field)...)
	}
	return names
}

func unparen(e syntax.Expr) syntax.Expr {
	for {
		bracketed, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = bracketed.X
	}
}
