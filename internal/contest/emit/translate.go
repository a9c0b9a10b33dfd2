package emit

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// Solutions are written once, in a small part of Go, and translated. The part has
// functions, the types int (64 bits), bool and []int, if, and three loops:
// "for i := a; i < b; i++", "for _, x := range list" and "for condition". A
// variable made with := is an int, unless it comes from a function named in
// listMakers or is a slice. No division has a negative operand.

// dialect is how one language writes each construct.
type dialect struct {
	comment, end, open, close      string
	types                          map[string]string
	words                          map[string]string // operators and constants that differ from Go's
	calls                          map[string]string // built-in functions, as formats of their arguments
	function, parameter            string
	declareInt, declareList, table string
	emptyList, slice               string
	count, each, while, when, also string
	helpers                        map[string]string // by the call that needs them
	head                           func(body string) string
	foot                           string
}

var listMakers = []string{"zeros", "listOf", "readList", "readCells", "valuesUpTo", "winnersUpTo", "ringWinners", "gapsOf"}

type translator struct {
	dialect
	source   string
	files    *token.FileSet
	comments []*ast.CommentGroup
	out      strings.Builder
	depth    int
}

func translate(source string, d dialect) (string, error) {
	t := &translator{dialect: d, source: "package main\n" + source, files: token.NewFileSet()}
	file, err := parser.ParseFile(t.files, "", t.source, parser.ParseComments)
	if err != nil {
		return "", err
	}
	t.comments = file.Comments
	for _, declaration := range file.Decls {
		t.out.WriteString("\n")
		t.commentsBefore(declaration.Pos())
		switch node := declaration.(type) {
		case *ast.FuncDecl:
			t.declareFunction(node)
		case *ast.GenDecl:
			spec := node.Specs[0].(*ast.ValueSpec)
			list := spec.Values[0].(*ast.CompositeLit)
			t.line(t.table, spec.Names[0].Name, t.text(list.Lbrace+1, list.Rbrace))
		}
	}
	return t.out.String(), nil
}

func (t *translator) text(from, to token.Pos) string {
	return t.source[t.files.Position(from).Offset:t.files.Position(to).Offset]
}

func (t *translator) line(format string, args ...any) {
	t.out.WriteString(strings.Repeat("    ", t.depth) + fmt.Sprintf(format, args...) + "\n")
}

func (t *translator) commentsBefore(at token.Pos) {
	for ; len(t.comments) > 0 && t.comments[0].Pos() < at; t.comments = t.comments[1:] {
		for _, comment := range t.comments[0].List {
			t.line("%s%s", t.comment, comment.Text[2:])
		}
	}
}

func (t *translator) declareFunction(f *ast.FuncDecl) {
	var parameters []string
	for _, field := range f.Type.Params.List {
		for _, name := range field.Names {
			parameters = append(parameters, fmt.Sprintf(t.parameter, name.Name, t.types[t.text(field.Type.Pos(), field.Type.End())]))
		}
	}
	result := ""
	if f.Type.Results != nil {
		result = t.text(f.Type.Results.Pos(), f.Type.Results.End())
	}
	t.block(strings.TrimSpace(fmt.Sprintf(t.function, f.Name.Name, strings.Join(parameters, ", "), t.types[result])), f.Body, true)
}

func (t *translator) block(head string, body *ast.BlockStmt, closed bool) {
	t.line("%s%s", head, t.open)
	t.depth++
	for _, statement := range body.List {
		t.commentsBefore(statement.Pos())
		t.statement(statement)
	}
	if t.depth--; closed && t.close != "" {
		t.line("%s", t.close)
	}
}

func (t *translator) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		t.assignment(s)
	case *ast.DeclStmt:
		t.line(t.emptyList, s.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Names[0].Name)
	case *ast.IncDecStmt:
		t.line("%s %c= 1%s", t.expression(s.X), s.Tok.String()[0], t.end)
	case *ast.ExprStmt:
		t.line("%s%s", t.expression(s.X), t.end)
	case *ast.BranchStmt:
		t.line("%s%s", s.Tok, t.end)
	case *ast.ReturnStmt:
		t.line("%s%s", strings.TrimSpace("return "+strings.Join(t.expressions(s.Results), "")), t.end)
	case *ast.RangeStmt:
		t.block(fmt.Sprintf(t.each, t.expression(s.Value), t.expression(s.X)), s.Body, true)
	case *ast.ForStmt:
		if start, counts := s.Init.(*ast.AssignStmt); counts {
			t.block(fmt.Sprintf(t.count, t.expression(start.Lhs[0]), t.expression(start.Rhs[0]), t.expression(s.Cond.(*ast.BinaryExpr).Y)), s.Body, true)
		} else {
			t.block(fmt.Sprintf(t.while, t.expression(s.Cond)), s.Body, true)
		}
	case *ast.IfStmt:
		t.block(fmt.Sprintf(t.when, t.expression(s.Cond)), s.Body, s.Else == nil)
		if s.Else != nil {
			t.block(t.also, s.Else.(*ast.BlockStmt), true)
		}
	default:
		panic(fmt.Sprintf("emit: cannot translate %T", s))
	}
}

func (t *translator) assignment(s *ast.AssignStmt) {
	name, value := t.expression(s.Lhs[0]), t.expression(s.Rhs[0])
	call, isCall := s.Rhs[0].(*ast.CallExpr)
	_, isSlice := s.Rhs[0].(*ast.SliceExpr)
	switch {
	case s.Tok != token.DEFINE:
		t.line("%s %s %s%s", name, s.Tok, value, t.end)
	case isSlice || isCall && slices.Contains(listMakers, t.expression(call.Fun)):
		t.line(t.declareList, name, value)
	default:
		t.line(t.declareInt, name, value)
	}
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
		name, arguments := t.expression(e.Fun), t.expressions(e.Args)
		if format, builtIn := t.calls[name]; builtIn {
			values := make([]any, len(arguments))
			for i, argument := range arguments {
				values[i] = argument
			}
			return fmt.Sprintf(format, values...)
		}
		return name + "(" + strings.Join(arguments, ", ") + ")"
	}
	panic(fmt.Sprintf("emit: cannot translate %T", expression))
}
