package code

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
)

// nameOf returns the name of a function or a table.
func nameOf(declaration ast.Decl) string {
	if function, ok := declaration.(*ast.FuncDecl); ok {
		return function.Name.Name
	}
	return variableOf(declaration).Names[0].Name
}

func variableOf(declaration ast.Decl) *ast.ValueSpec {
	return declaration.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
}

// namesRead returns the names that some code mentions, other than to declare them with :=.
func namesRead(root ast.Node) map[string]bool {
	names := map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			names[node.Name] = true
		case *ast.AssignStmt:
			if node.Tok == token.DEFINE {
				ast.Inspect(node.Rhs[0], visit)
				return false
			}
		}
		return true
	}
	ast.Inspect(root, visit)
	return names
}

// namesUsed returns the names that run depends on. Each declaration comes after
// those that it needs, so one pass from the last finds them all.
func namesUsed(file *ast.File) map[string]bool {
	used := map[string]bool{"run": true}
	for _, declaration := range slices.Backward(file.Decls) {
		if used[nameOf(declaration)] {
			maps.Copy(used, namesRead(declaration))
		}
	}
	return used
}
