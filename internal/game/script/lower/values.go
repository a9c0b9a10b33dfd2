package lower

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"example.com/takeaway/internal/game/typed"
)

// value is what is known of a Starlark value: one of the types below.
type value any

type (
	// number and truth hold an expression that has not been evaluated yet.
	number struct{ typed.Expr }
	truth  struct{ typed.Expr }
	// tuple has a known length. Its numbers have been evaluated.
	tuple []value
	// list is a list, a set or a tuple, of a length that only a run knows.
	list struct {
		typed.List
		kind    kind
		element *element
	}
	// span is a range. Its numbers are constants or variables.
	span struct{ from, to, step typed.Expr }
	// function is one of the file's. A nested one reads the variables of the frame that made it.
	function struct {
		*resolve.Function
		global *starlark.Function
		maker  *frame
	}
	// builtin is a function that the file did not define, by its name.
	builtin string
	// opaque is a constant that can only be passed on and compared, such as a string or None.
	opaque struct{ starlark.Value }
)

// kind is the type of a sequence, by Starlark's name for it.
type kind string

const (
	listKind  kind = "list"
	tupleKind kind = "tuple"
	setKind   kind = "set"
	rangeKind kind = "range"
)

// element is the one type of a list's elements. That of an empty list is open until it is first used.
type element struct {
	decided            bool
	isTruth, isDecimal bool
	fields             int // of a tuple of numbers, or 0 for a number or a truth
}

func numbers() *element { return &element{decided: true} }

func (e *element) width() typed.Const {
	e.decided = true
	return typed.Const(max(e.fields, 1))
}

func (e *element) agree(other *element) {
	switch {
	case e == other:
	case !e.decided && other.decided:
		*e = *other
	case !other.decided:
		e.decided = true
		*other = *e
	case *e != *other:
		refuse("a list has elements of two types")
	}
}

// flatten returns the integers of a value that a list can hold.
func flatten(v value) (integers []typed.Expr, e *element) {
	switch v := v.(type) {
	case number:
		return []typed.Expr{v.Expr}, numbers()
	case truth:
		return []typed.Expr{v.Expr}, &element{decided: true, isTruth: true}
	case decimal:
		return []typed.Expr{v.Expr}, &element{decided: true, isDecimal: true}
	case tuple:
		if len(v) > 0 {
			return integersOf(v), &element{decided: true, fields: len(v)}
		}
	}
	refuse("a list may hold only numbers, truths or tuples of one length")
	return nil, nil
}

func integerOf(v value) typed.Expr {
	n, ok := v.(number)
	if !ok {
		refuse("a whole number is needed")
	}
	return n.Expr
}

func integersOf(values []value) (integers []typed.Expr) {
	for _, v := range values {
		integers = append(integers, integerOf(v))
	}
	return integers
}

// settle evaluates a value now, so that nothing later changes or skips it.
func (l *lowerer) settle(v value) value {
	switch v := v.(type) {
	case number:
		return number{l.keep(v.Expr)}
	case truth:
		return truth{l.keep(v.Expr)}
	case decimal:
		return decimal{l.keep(v.Expr)}
	case tuple:
		settled := make(tuple, len(v))
		for i := range v {
			settled[i] = l.settle(v[i])
		}
		return settled
	case list:
		if l.changing[v.List] {
			kept := l.newList()
			l.emit(typed.Refer{List: kept, To: v.List})
			v.List = kept
		}
		return v
	case span:
		return span{l.keep(v.from), l.keep(v.to), l.keep(v.step)}
	}
	return v
}

// longestUnrolled is the most elements of a tuple that are treated one by one.
const longestUnrolled = 16

// constant returns a global.
func (l *lowerer) constant(v starlark.Value) value {
	switch v := v.(type) {
	case starlark.Int:
		word, fits := v.Int64()
		if !fits {
			refuse("a number does not fit a word")
		}
		return number{typed.Const(word)}
	case starlark.Bool:
		return truth{typed.Const(typed.Truth(bool(v)))}
	case *starlark.Function:
		return l.functionOf(v)
	case *starlark.Builtin:
		if v.Receiver() == nil {
			return builtin(v.Name())
		}
	case starlark.String, starlark.NoneType:
		return opaque{v}
	case starlark.Tuple:
		if len(v) <= longestUnrolled {
			return tuple(l.constants(v))
		}
		return l.table(tupleIdentity{&v[0], len(v)}, v)
	case *starlark.List, *starlark.Set:
		return l.table(v, v.(starlark.Sequence))
	case starlark.Indexable:
		if v.Type() == string(rangeKind) {
			return l.constantRange(v)
		}
	}
	refuse("a %s is not compiled", v.Type())
	return nil
}

type tupleIdentity struct {
	first  *starlark.Value
	length int
}

// table makes one table of a global sequence, however often that is named.
func (l *lowerer) table(identity any, elements starlark.Sequence) list {
	if made, isMade := l.tables[identity]; isMade {
		return made
	}
	l.MostWords -= int64(elements.Len())
	if l.MostWords < 0 {
		refuse("a table is too large to copy")
	}
	made, words := list{l.newList(), kind(elements.Type()), &element{}}, make([]int64, 0, elements.Len())
	for v := range starlark.Elements(elements) {
		if n, isInt := v.(starlark.Int); isInt && *made.element == *numbers() { // the usual case, with no garbage
			if word, fits := n.Int64(); fits {
				words = append(words, word)
				continue
			}
		}
		spent := l.statements
		integers, e := flatten(l.constantWithin(v))
		l.statements = spent // a table has its own bound
		made.element.agree(e)
		for _, integer := range integers {
			words = append(words, int64(integer.(typed.Const)))
		}
	}
	l.program.Tables[made.List], l.tables[identity] = words, made
	return made
}

func (l *lowerer) constantRange(v starlark.Indexable) span {
	at := func(i int) typed.Expr { return integerOf(l.constant(v.Index(i))) }
	switch v.Len() {
	case 0:
		return span{zero, zero, one}
	case 1:
		return span{at(0), l.keep(apply(typed.Add, at(0), one)), one}
	}
	step := l.keep(apply(typed.Sub, at(1), at(0)))
	return span{at(0), l.keep(apply(typed.Add, at(v.Len()-1), step)), step}
}

func (l *lowerer) constants(elements starlark.Iterable) (values []value) {
	for v := range starlark.Elements(elements) {
		l.spend(1) // tuples may share their parts, and so be far larger than they look
		values = append(values, l.constantWithin(v))
	}
	return values
}

func (l *lowerer) constantWithin(element starlark.Value) value {
	if _, mayHoldItself := element.(*starlark.List); mayHoldItself {
		refuse("a list within a list or a tuple is not compiled")
	}
	return l.constant(element)
}

func (l *lowerer) functionOf(f *starlark.Function) function {
	definition := l.definitions[placeOf(f.Position())]
	if definition == nil || f.NumFreeVars() > 0 {
		refuse("a function that another has made is not compiled")
	}
	return function{Function: definition, global: f}
}

// storageFor returns new variables that can hold values like the given one.
func (l *lowerer) storageFor(v value) value {
	switch v := v.(type) {
	case number:
		return number{l.changingVar()}
	case truth:
		return truth{l.changingVar()}
	case list:
		v.List = l.newList()
		l.changing[v.List] = true
		return v
	case tuple:
		if len(v) == 0 { // it is there to be added to
			return l.storageFor(list{kind: tupleKind, element: &element{}})
		}
		fields := make(tuple, len(v))
		for i := range v {
			fields[i] = l.storageFor(v[i])
		}
		return fields
	case span:
		return span{l.changingVar(), l.changingVar(), l.changingVar()}
	case opaque:
		return v
	}
	refuse("a %s is put in a variable that changes", typeOf(v))
	return nil
}

func (l *lowerer) changingVar() typed.Var {
	v := l.newVar()
	l.changing[v] = true
	return v
}

// store sets the variables of storageFor. A tuple is settled first, since it may be made of them.
func (l *lowerer) store(storage, v value) {
	assign := func(to, from typed.Expr) { l.emit(typed.Assign{Var: to.(typed.Var), X: from}) }
	if fixed, isFixed := v.(tuple); isFixed {
		v = l.settle(fixed)
		if _, toList := storage.(list); toList {
			v = l.asList(v)
		}
	}
	if typeOf(storage) != typeOf(v) {
		refuse("a variable holds both a %s and a %s", typeOf(storage), typeOf(v))
	}
	switch to := storage.(type) {
	case number:
		assign(to.Expr, v.(number).Expr)
	case truth:
		assign(to.Expr, v.(truth).Expr)
	case list:
		to.element.agree(v.(list).element)
		l.emit(typed.Refer{List: to.List, To: v.(list).List})
	case tuple:
		for i, field := range l.unpack(v, len(to)) {
			l.store(to[i], field)
		}
	case span:
		from := v.(span)
		assign(to.from, from.from)
		assign(to.to, from.to)
		assign(to.step, from.step)
	case opaque:
		if to != v {
			refuse("a variable holds two strings")
		}
	}
}

// typeOf is Starlark's type.
func typeOf(v value) string {
	switch v := v.(type) {
	case number:
		return "int"
	case truth:
		return "bool"
	case decimal:
		return "string"
	case tuple:
		return string(tupleKind)
	case list:
		return string(v.kind)
	case span:
		return string(rangeKind)
	case opaque:
		return v.Type()
	case builtin:
		return "builtin_function_or_method"
	}
	return "function"
}
