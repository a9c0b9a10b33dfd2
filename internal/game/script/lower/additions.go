package lower

import (
	"fmt"
	"slices"

	"go.starlark.net/syntax"
)

// addition is a statement that adds to the sequence in a variable, and does nothing else with it.
type addition struct {
	mentions []*syntax.Ident // of the variable; none if the statement is no addition
	method   string
	added    syntax.Expr
	only     syntax.Expr // a condition, or nil
}

// adders are the ways to add to a sequence, with the kind that has each.
var adders = map[string]kind{"append": listKind, "extend": listKind, "+": listKind, "add": setKind}

func additionIn(statement syntax.Stmt) addition {
	switch s := statement.(type) {
	case *syntax.AssignStmt:
		id, isName := s.LHS.(*syntax.Ident)
		if isName && s.Op == syntax.PLUS_EQ {
			return addition{mentions: []*syntax.Ident{id}, method: "extend", added: s.RHS}
		}
		sum, isBinary := s.RHS.(*syntax.BinaryExpr)
		if isName && isBinary && s.Op == syntax.EQ && sum.Op == syntax.PLUS {
			if again := sameName(sum.X, id); again != nil {
				return addition{mentions: []*syntax.Ident{id, again}, method: "+", added: sum.Y}
			}
		}
	case *syntax.ExprStmt:
		return additionByMethod(s.X)
	case *syntax.IfStmt:
		return additionOfNew(s)
	}
	return addition{}
}

func additionByMethod(expression syntax.Expr) addition {
	call, isCall := expression.(*syntax.CallExpr)
	if !isCall || len(call.Args) != 1 {
		return addition{}
	}
	if dot, isMethod := call.Fn.(*syntax.DotExpr); isMethod && adders[dot.Name.Name] != "" {
		if id, isName := dot.X.(*syntax.Ident); isName {
			return addition{mentions: []*syntax.Ident{id}, method: dot.Name.Name, added: call.Args[0]}
		}
	}
	return addition{}
}

// additionOfNew reads "if x not in out: out.append(x)", where the test only drops repeats, which change no game.
func additionOfNew(s *syntax.IfStmt) addition {
	a := additionIn(s.True[0])
	test, isBinary := unparen(s.Cond).(*syntax.BinaryExpr)
	if !isBinary || len(s.True) > 1 || s.False != nil || len(a.mentions) != 1 || a.method == "extend" {
		return addition{}
	}
	if last, isLastBinary := unparen(test.Y).(*syntax.BinaryExpr); isLastBinary && test.Op == syntax.AND {
		a.only, test = test.X, last
	}
	again, tested := sameName(test.Y, a.mentions[0]), spelling(test.X)
	if test.Op != syntax.NOT_IN || again == nil || tested == nil || !slices.Equal(tested, spelling(a.added)) {
		return addition{}
	}
	a.mentions = append(a.mentions, again)
	return a
}

// sameName returns nil unless an expression is just another mention of a variable.
func sameName(expression syntax.Expr, variable *syntax.Ident) *syntax.Ident {
	if id, isName := expression.(*syntax.Ident); isName && id.Name == variable.Name {
		return id
	}
	return nil
}

// spelling is the same for expressions that are written alike. It is nil for one that may change something.
func spelling(expression syntax.Expr) (words []string) {
	isPure := true
	syntax.Walk(expression, func(node syntax.Node) bool {
		var word any
		switch e := node.(type) {
		case *syntax.Ident:
			word = e.Name
		case *syntax.Literal:
			word = e.Raw
		case *syntax.BinaryExpr:
			word = e.Op
		case *syntax.CallExpr:
			id, isName := e.Fn.(*syntax.Ident)
			isPure = isPure && isName && isUniversal(id)
		case nil, *syntax.ParenExpr, *syntax.TupleExpr, *syntax.ListExpr, *syntax.IndexExpr:
		default:
			isPure = false
		}
		words = append(words, fmt.Sprintf("%T %v", node, word))
		return true
	})
	if !isPure {
		return nil
	}
	return words
}
