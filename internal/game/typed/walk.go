package typed

// Walk calls visit with every statement and expression of a block, outermost first. A
// variable is visited wherever it is read or set. The bodies of functions are not entered.
func Walk(block Block, visit func(node any)) {
	for _, statement := range block {
		visit(statement)
		expressions, blocks := childrenOf(statement)
		for _, e := range expressions {
			WalkExpr(e, visit)
		}
		for _, inner := range blocks {
			Walk(inner, visit)
		}
	}
}

func childrenOf(statement Stmt) (expressions []Expr, blocks []Block) {
	switch s := statement.(type) {
	case Assign:
		return []Expr{s.Var, s.X}, nil
	case If:
		return []Expr{s.Cond}, []Block{s.Then, s.Else}
	case For:
		return []Expr{s.Var, s.From, s.To, s.Step}, []Block{s.Body}
	case Loop:
		return nil, []Block{s.Body}
	case Hold:
		return nil, []Block{s.Body}
	case Return:
		return []Expr{s.X}, nil
	case Append:
		return []Expr{s.X}, nil
	case Extend:
		return []Expr{s.From, s.To}, nil
	case Store:
		return []Expr{s.At, s.X}, nil
	case Delete:
		return []Expr{s.At}, nil
	case Factor:
		return []Expr{s.X}, nil
	case Yield:
		for _, part := range s.Parts {
			expressions = append(expressions, part.Numbers...)
			if part.Copies != nil {
				expressions = append(expressions, part.Copies)
			}
		}
	}
	return expressions, nil
}

// WalkExpr is Walk for an expression.
func WalkExpr(expression Expr, visit func(node any)) {
	visit(expression)
	var operands []Expr
	switch e := expression.(type) {
	case Binary:
		operands = []Expr{e.X, e.Y}
	case Choice:
		operands = []Expr{e.If, e.Then, e.Else}
	case Index:
		operands = []Expr{e.At}
	case Contains:
		operands = []Expr{e.X}
	case Call:
		operands = e.Arguments
	}
	for _, operand := range operands {
		WalkExpr(operand, visit)
	}
}

// Walk visits the body of each of the program's functions once.
func (p *Program) Walk(visit func(node any)) {
	seen := map[*Func]bool{nil: true}
	for waiting := []*Func{p.FromNumber, p.FromTuple}; len(waiting) > 0; waiting = waiting[1:] {
		if seen[waiting[0]] {
			continue
		}
		seen[waiting[0]] = true
		Walk(waiting[0].Body, func(node any) {
			visit(node)
			switch n := node.(type) {
			case Call:
				waiting = append(waiting, n.Func)
			case Run:
				waiting = append(waiting, n.Func)
			}
		})
	}
}
