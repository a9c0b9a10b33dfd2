package lower

import (
	"strconv"

	"go.starlark.net/starlark"

	"example.com/takeaway/internal/game/typed"
)

// Games on digits are written with str(n).elems(), so these strings are compiled, and no others.

// decimal is the string of a number that is not negative. One digit is such a string too.
type decimal struct{ typed.Expr }

// digitsKind is the type of what elems returns.
const digitsKind kind = "string.elems"

func (l *lowerer) decimalOf(n typed.Expr) decimal {
	n = l.keep(n)
	l.giveUpIf(apply(typed.Less, n, zero), "a negative number is written")
	return decimal{n}
}

func (l *lowerer) digitsOf(text decimal) list {
	const ten = typed.Const(10)
	lastFirst, rest := l.emptyList(listKind), l.changingVar()
	l.emit(typed.Assign{Var: rest, X: text.Expr}, typed.Loop{Body: l.capture(func() {
		l.appendTo(lastFirst, decimal{apply(typed.Mod, rest, ten)})
		l.emit(
			typed.Assign{Var: rest, X: apply(typed.Div, rest, ten)},
			typed.If{Cond: rest, Else: typed.Block{typed.Break{}}},
		)
	})})
	return l.reversed(digitsKind, lastFirst)
}

// equalStrings compares two, of which at least the first is a decimal.
func equalStrings(x decimal, y value) typed.Expr {
	if other, isDecimal := y.(decimal); isDecimal {
		return apply(typed.Equal, x.Expr, other.Expr)
	}
	text := string(y.(opaque).Value.(starlark.String))
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || strconv.FormatInt(n, 10) != text {
		n = -1 // which no decimal is
	}
	return apply(typed.Equal, x.Expr, typed.Const(n))
}
