package typed

// LineOf returns the line of the rules that a statement comes from, or 0 if it has none of its own.
func LineOf(statement Stmt) int {
	switch s := statement.(type) {
	case Assign:
		return s.Line
	case If:
		return s.Line
	case For:
		return s.Line
	case Loop:
		return s.Line
	case Return:
		return s.Line
	case Append:
		return s.Line
	case Store:
		return s.Line
	case Factor:
		return s.Line
	case GiveUp:
		return s.Line
	case Yield:
		return s.Line
	}
	return 0
}

// SetLines gives a line to the statements of a block that can have one and do not yet.
func SetLines(block Block, line int) {
	for i, statement := range block {
		if LineOf(statement) > 0 {
			continue
		}
		block[i] = withLine(statement, line)
		_, blocks := childrenOf(statement)
		for _, inner := range blocks {
			SetLines(inner, line)
		}
	}
}

func withLine(statement Stmt, line int) Stmt {
	switch s := statement.(type) {
	case Assign:
		return Assign{s.Var, s.X, line}
	case If:
		return If{s.Cond, s.Then, s.Else, line}
	case For:
		return For{s.Var, s.From, s.To, s.Step, s.Body, s.Over, line}
	case Loop:
		return Loop{s.Body, line}
	case Return:
		return Return{s.X, line}
	case Append:
		return Append{s.List, s.X, s.GoesOn, line}
	case Store:
		return Store{s.List, s.At, s.X, line}
	case Factor:
		return Factor{s.List, s.X, s.Divisors, line}
	}
	return statement
}
