package lower

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/game/typed"
)

// A global dict, or a list of lists, cannot be a table. A small one that is only indexed is a chain of choices.

const mostEntries = 64

type entry struct {
	key   typed.Const
	value starlark.Value
}

// entriesOf returns nil unless an expression names such a global.
func (l *lowerer) entriesOf(expression syntax.Expr) (entries []entry) {
	id, isName := unparen(expression).(*syntax.Ident)
	if !isName || id.Binding.(*resolve.Binding).Scope != resolve.Global ||
		starlark.Len(l.Globals[id.Name]) > mostEntries {
		return nil
	}
	switch global := l.Globals[id.Name].(type) {
	case *starlark.Dict:
		for key, v := range global.Entries() {
			entries = append(entries, entry{integerOf(l.constantWithin(key)).(typed.Const), v})
		}
	case *starlark.List, starlark.Tuple:
		rows := slices.Collect(starlark.Elements(global.(starlark.Iterable)))
		isUneven := func(row starlark.Value) bool {
			return row.Type() == string(listKind) || starlark.Len(row) != starlark.Len(rows[0])
		}
		if !slices.ContainsFunc(rows, isUneven) {
			return nil
		}
		for _, first := range []int{0, -len(rows)} {
			for i, row := range rows {
				entries = append(entries, entry{typed.Const(first + i), row})
			}
		}
	}
	return entries
}

// entryAt returns the value that has a key.
func (l *lowerer) entryAt(entries []entry, key typed.Expr) value {
	isFirst := apply(typed.Equal, key, entries[0].key)
	first := func() value {
		v := l.constant(entries[0].value)
		if row, isFixed := v.(tuple); isFixed {
			return l.asList(row) // since the rows may differ in length
		}
		return v
	}
	if len(entries) > 1 {
		return l.either(isFirst, first, func() value { return l.entryAt(entries[1:], key) })
	}
	l.giveUpIf(not(isFirst), "a key or an index is missing")
	return first()
}
