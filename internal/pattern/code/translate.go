package code

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// translator writes the syntax tree of a program in a dialect.
//
// It makes one pass in source order, and infers no types beyond this: a variable is a list
// if it was made from one, and otherwise an int. Functions are defined before their callers,
// so what each returns is known when it is called. Brackets are copied and never added.
// What lies outside the package's part of Go is refused.
type translator struct {
	dialect
	source   string
	files    *token.FileSet
	comments []*ast.CommentGroup // those not yet passed
	out      strings.Builder
	depth    int
	err      error

	listMakers map[string]bool // the functions that return a list
	// Of the function at hand:
	lists, read map[string]bool // its variables that are lists, and those that it reads
}

// translate returns the declarations that a program uses, and every name that they use.
func translate(source string, d dialect) (body string, used map[string]bool, err error) {
	t := &translator{
		dialect:    d,
		source:     "package main\n" + source,
		files:      token.NewFileSet(),
		listMakers: map[string]bool{"zeros": true, "readCells": true},
	}
	file, err := parser.ParseFile(t.files, "", t.source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	used = namesUsed(file)
	t.comments = file.Comments
	for _, declaration := range file.Decls {
		if used[nameOf(declaration)] {
			t.declaration(declaration)
		}
		t.passComments(declaration.End())
	}
	return t.out.String(), used, t.err
}

func (t *translator) refuse(node ast.Node) {
	t.err = fmt.Errorf("cannot translate %q, which is a defect of Takeaway", t.textOf(node))
}

func (t *translator) textOf(node ast.Node) string { return t.between(node.Pos(), node.End()) }

func (t *translator) between(from, to token.Pos) string {
	return t.source[t.files.Position(from).Offset:t.files.Position(to).Offset]
}

func (t *translator) line(format string, args ...any) {
	t.out.WriteString(strings.Repeat("    ", t.depth) + fmt.Sprintf(format, args...) + "\n")
}

// passComments returns the comments before a place that have not been passed yet.
func (t *translator) passComments(at token.Pos) (passed []*ast.Comment) {
	for len(t.comments) > 0 && t.comments[0].Pos() < at {
		passed = append(passed, t.comments[0].List...)
		t.comments = t.comments[1:]
	}
	return passed
}

func (t *translator) writeComments(at token.Pos) {
	for _, comment := range t.passComments(at) {
		t.line("%s%s", t.comment, strings.TrimPrefix(comment.Text, "//"))
	}
}

func (t *translator) declaration(declaration ast.Decl) {
	t.out.WriteString("\n")
	t.writeComments(declaration.Pos())
	if function, ok := declaration.(*ast.FuncDecl); ok {
		t.declareFunction(function)
		return
	}
	entries := variableOf(declaration).Values[0].(*ast.CompositeLit)
	t.line(t.table, nameOf(declaration), t.between(entries.Lbrace+1, entries.Rbrace))
}

const listType = "[]int"

func (t *translator) declareFunction(f *ast.FuncDecl) {
	t.lists, t.read = map[string]bool{}, namesRead(f.Body)
	var parameters []string
	for _, field := range f.Type.Params.List {
		for _, name := range field.Names {
			t.lists[name.Name] = t.textOf(field.Type) == listType
			parameters = append(parameters, fmt.Sprintf(t.parameter, name.Name, t.types[t.textOf(field.Type)]))
		}
	}
	result := ""
	if f.Type.Results != nil {
		result = t.textOf(f.Type.Results)
	}
	t.listMakers[f.Name.Name] = result == listType
	head := fmt.Sprintf(t.function, f.Name.Name, strings.Join(parameters, ", "), t.types[result])
	t.block(strings.TrimSpace(head), f.Body)
}

func (t *translator) block(head string, body *ast.BlockStmt) {
	t.unclosedBlock(head, body)
	if t.closeBlock != "" {
		t.line("%s", t.closeBlock)
	}
}

func (t *translator) unclosedBlock(head string, body *ast.BlockStmt) {
	t.line("%s%s", head, t.openBlock)
	t.depth++
	for _, statement := range body.List {
		t.writeComments(statement.Pos())
		t.statement(statement)
	}
	t.depth--
}

func (t *translator) simpleStatement(words ...string) {
	t.line("%s%s", strings.Join(words, " "), t.endStatement)
}

func (t *translator) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		t.assignment(s)
	case *ast.DeclStmt:
		t.lists[nameOf(s.Decl)] = true
		t.line(t.emptyList, nameOf(s.Decl))
	case *ast.IncDecStmt:
		t.simpleStatement(t.expression(s.X), s.Tok.String()[:1]+"=", "1")
	case *ast.ExprStmt:
		t.simpleStatement(t.expression(s.X))
	case *ast.BranchStmt:
		t.simpleStatement(s.Tok.String())
	case *ast.ReturnStmt:
		t.simpleStatement(append([]string{"return"}, t.expressions(s.Results)...)...)
	case *ast.RangeStmt:
		t.block(fmt.Sprintf(t.eachLoop, t.expression(s.Value), t.expression(s.X)), s.Body)
	case *ast.ForStmt:
		t.loop(s)
	case *ast.IfStmt:
		t.branch(s)
	default:
		t.refuse(s)
	}
}

// loop writes "for condition", or else "for i := a; i < b; i++", which is the only other form.
func (t *translator) loop(s *ast.ForStmt) {
	start, counts := s.Init.(*ast.AssignStmt)
	if !counts {
		t.block(fmt.Sprintf(t.whileLoop, t.expression(s.Cond)), s.Body)
		return
	}
	variable, first := t.expression(start.Lhs[0]), t.expression(start.Rhs[0])
	end := t.expression(s.Cond.(*ast.BinaryExpr).Y)
	t.block(fmt.Sprintf(t.countingLoop, variable, first, end), s.Body)
}

func (t *translator) branch(s *ast.IfStmt) {
	head := fmt.Sprintf(t.ifHead, t.expression(s.Cond))
	switch otherwise := s.Else.(type) {
	case nil:
		t.block(head, s.Body)
	case *ast.BlockStmt:
		t.unclosedBlock(head, s.Body)
		t.block(t.elseHead, otherwise)
	default:
		t.refuse(otherwise)
	}
}

func (t *translator) assignment(s *ast.AssignStmt) {
	name, value := t.expression(s.Lhs[0]), t.expression(s.Rhs[0])
	_, isCall := s.Rhs[0].(*ast.CallExpr)
	switch {
	case s.Tok != token.DEFINE:
		t.simpleStatement(name, t.word(s.Tok.String()), value)
	case isCall && !t.read[name]:
		t.simpleStatement(value) // Go refuses an unused variable, but the input must still be read
	case t.isList(s.Rhs[0]):
		t.lists[name] = true
		t.line(t.declareList, name, value)
	default:
		t.lists[name] = false
		t.line(t.declareInt, name, value)
	}
}

func (t *translator) isList(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.Ident:
		return t.lists[e.Name]
	case *ast.CallExpr:
		return t.listMakers[t.textOf(e.Fun)]
	case *ast.SliceExpr:
		return true
	}
	return false
}

func (t *translator) expressions(list []ast.Expr) (texts []string) {
	for _, e := range list {
		texts = append(texts, t.expression(e))
	}
	return texts
}

func (t *translator) word(text string) string { return cmp.Or(t.words[text], text) }

func (t *translator) expression(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return t.word(e.Name)
	case *ast.BasicLit:
		return e.Value
	case *ast.ParenExpr:
		return "(" + t.expression(e.X) + ")"
	case *ast.UnaryExpr:
		return t.word(e.Op.String()) + t.expression(e.X)
	case *ast.BinaryExpr:
		return t.expression(e.X) + " " + t.word(e.Op.String()) + " " + t.expression(e.Y)
	case *ast.IndexExpr:
		return t.expression(e.X) + "[" + t.expression(e.Index) + "]"
	case *ast.SliceExpr:
		return fmt.Sprintf(t.slice, t.expression(e.X), t.expression(e.Low))
	case *ast.CallExpr:
		return t.call(t.textOf(e.Fun), t.expressions(e.Args))
	}
	t.refuse(expression)
	return ""
}

func (t *translator) call(name string, arguments []string) string {
	format, builtIn := t.calls[name]
	if !builtIn {
		return name + "(" + strings.Join(arguments, ", ") + ")"
	}
	values := make([]any, len(arguments))
	for i, argument := range arguments {
		values[i] = argument
	}
	return fmt.Sprintf(format, values...)
}
