// Package typed is the small form to which a user's rules are lowered, for whatever
// must run them fast, reason about them or write them in another language.
//
// It has two types, the 64-bit integer and the list of them. A truth is 0 or 1, a tuple
// of known length is so many integers, and a list of such tuples lies flat. Parameters
// and globals have been folded in. There is no recursion, so every variable has one place.
//
// The form has no errors. Where the rules would fail, where a result does not fit a word,
// and at GiveUp, the run ends with no result, and the interpreter must be asked instead.
package typed

// Program lists the moves from one position.
type Program struct {
	// Position holds the numbers of the position. FromNumber is run if the rules take that
	// as one number, and otherwise FromTuple. FromNumber is nil if they never do.
	Position              List
	FromNumber, FromTuple *Func
	// Vars and Lists count the variables of each type.
	Vars, Lists int
	// Tables are the lists that never change.
	Tables map[List][]int64
}

// Func is a function. It shares the program's variables, and may yield moves.
type Func struct {
	Parameters []Var
	Body       Block
	// Firm says, of FromNumber or FromTuple, that no move which it has yielded can be taken back: not by
	// a Discard, and not by a statement that was left to the interpreter.
	Firm bool
}

// Var is an integer variable. It is assigned before it is read, on every path.
type Var int

// List is a variable that refers to a list. Several may refer to one.
type List int

// Expr is an integer. To evaluate it changes nothing, but may give up.
type Expr interface{ isExpr() }

type (
	// Const is a constant.
	Const int64
	// Binary applies an Op. One of a single operand has the constant 0 as its Y.
	Binary struct {
		Op   Op
		X, Y Expr
	}
	// Choice is Then unless If is 0, and otherwise Else. It evaluates only one of them.
	Choice struct{ If, Then, Else Expr }
	// Len is the number of integers in a list.
	Len struct{ List List }
	// Index is the integer at a place in a list, from 0.
	Index struct {
		List List
		At   Expr
	}
	// Contains is whether a list has an integer.
	Contains struct {
		List List
		X    Expr
	}
	// Same is whether two lists have the same integers in the same order.
	Same struct{ A, B List }
	// Call is what a function returns. That depends on the arguments alone.
	Call struct {
		Func      *Func
		Arguments []Expr
	}
)

func (Const) isExpr()    {}
func (Var) isExpr()      {}
func (Binary) isExpr()   {}
func (Choice) isExpr()   {}
func (Len) isExpr()      {}
func (Index) isExpr()    {}
func (Contains) isExpr() {}
func (Same) isExpr()     {}
func (Call) isExpr()     {}

// Block is statements in order.
type Block []Stmt

// Stmt is a statement.
type Stmt interface{ isStmt() }

// The statements of control.
type (
	// Assign sets a variable.
	Assign struct {
		Var  Var
		X    Expr
		Line int
	}
	// If runs Then unless Cond is 0, and otherwise Else.
	If struct {
		Cond       Expr
		Then, Else Block
		Line       int
	}
	// For runs its body with Var at each number of range(From, To, Step).
	For struct {
		Var            Var
		From, To, Step Expr
		Body           Block
		// Over, if it is not nil, is the list whose elements the range has the places of, each once.
		Over *List
		Line int
	}
	// Loop runs its body until something leaves it.
	Loop struct {
		Body Block
		Line int
	}
	// Break leaves the innermost For or Loop.
	Break struct{}
	// Continue begins its next turn.
	Continue struct{}
	// Run runs a function for what it does.
	Run struct{ Func *Func }
	// Return leaves a function, with the result that a Call gets.
	Return struct {
		X    Expr
		Line int
	}
	// GiveUp stands for what the form cannot say, or for a failure of the rules.
	GiveUp struct {
		Line int
		Why  string
	}
)

// The statements that make moves.
type (
	// Yield adds the move that leaves some independent parts. No number may be negative.
	Yield struct {
		Parts []Part
		Line  int
	}
	// Discard takes back every move so far.
	Discard struct{}
)

// Part is a position that a move leaves.
type Part struct {
	Numbers []Expr
	// List, if it is not nil, has the numbers instead. With Spread it holds
	// many positions, of so many numbers each.
	List   *List
	Spread int
	// Copies, if it is not nil, is how many times the position is left.
	Copies Expr
}

// The statements on lists.
type (
	// NewList makes a variable refer to a new, empty list.
	NewList struct{ List List }
	// Refer makes a variable refer to the list of another.
	Refer struct{ List, To List }
	// Append adds an integer at the end.
	Append struct {
		List List
		X    Expr
		// GoesOn says that it belongs to the same tuple as the integer that the statement before has added.
		GoesOn bool
		Line   int
	}
	// Extend adds the integers of Source from one place up to another, which lie within it.
	Extend struct {
		List, Source List
		From, To     Expr
	}
	// Store replaces the integer at a place.
	Store struct {
		List  List
		At, X Expr
		Line  int
	}
	// Delete removes the integer at a place.
	Delete struct {
		List List
		At   Expr
	}
	// Sort puts a list in rising order.
	Sort struct{ List List }
	// Factor adds the prime factors of X ≥ 1, or else its divisors, in rising order.
	Factor struct {
		List     List
		X        Expr
		Divisors bool
		Line     int
	}
	// Hold runs its body, in which the list may not change.
	Hold struct {
		List List
		Body Block
	}
)

func (Assign) isStmt()   {}
func (If) isStmt()       {}
func (For) isStmt()      {}
func (Loop) isStmt()     {}
func (Break) isStmt()    {}
func (Continue) isStmt() {}
func (Run) isStmt()      {}
func (Return) isStmt()   {}
func (GiveUp) isStmt()   {}
func (Yield) isStmt()    {}
func (Discard) isStmt()  {}
func (NewList) isStmt()  {}
func (Refer) isStmt()    {}
func (Append) isStmt()   {}
func (Extend) isStmt()   {}
func (Store) isStmt()    {}
func (Delete) isStmt()   {}
func (Sort) isStmt()     {}
func (Factor) isStmt()   {}
func (Hold) isStmt()     {}
