package linear

import (
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// On each path a list has a known length, so it is just so many values.

func (t *translator) newList(p *path, list typed.List, elements []*value) {
	t.lists++
	p.lists[list], p.contents[t.lists] = t.lists, elements
}

// read returns the elements of a list, which must not be changed.
func (t *translator) read(p *path, list typed.List) []*value {
	const longest = 5000
	elements, isKnown := p.contents[p.lists[list]]
	if table, isTable := t.program.Tables[list]; isTable && !isKnown {
		if len(table) > longest {
			t.refuse(logic.True, "it reads a table of more than %d numbers", longest)
			return nil
		}
		for _, n := range table {
			elements = append(elements, number(n))
		}
		p.lists[list], p.contents[-1-int(list)], isKnown = -1-int(list), elements, true
	}
	if !isKnown {
		t.refuse(logic.True, "a list is built in a loop of no fixed length, and then read")
	}
	return elements
}

func (t *translator) checkPlace(at *value, length int) {
	isOutside := logic.Or(t.compare(logic.Less, at, number(0)), t.compare(logic.AtMost, number(int64(length)), at))
	t.refuse(isOutside, "an index may be out of range")
}

func (t *translator) element(elements []*value, at *value) *value {
	t.checkPlace(at, len(elements))
	if place, isConstant := at.constant(); isConstant && uint64(place) < uint64(len(elements)) {
		return elements[place]
	}
	chosen := &value{}
	for place, element := range elements {
		chosen.addAll(t.compare(logic.Equal, at, number(int64(place))), element)
	}
	return t.pruned(chosen)
}

// place returns a constant from 0 to the most.
func (t *translator) place(p *path, expression typed.Expr, most int) int {
	place, isConstant := t.expression(p, expression).constant()
	if !isConstant || place < 0 || place > int64(most) {
		t.refuse(logic.True, "the length of a list depends on the position")
		return 0
	}
	return int(place)
}

// changeList runs a statement on lists.
func (t *translator) changeList(p *path, statement typed.Stmt) {
	write := func(list typed.List, elements []*value) {
		if key := p.lists[list]; key <= 0 || slices.Contains(t.held, key) {
			t.refuse(logic.True, "it changes a list that may not be changed")
		}
		p.contents[p.lists[list]] = elements
	}
	switch s := statement.(type) {
	case typed.NewList:
		t.newList(p, s.List, nil)
	case typed.Refer:
		t.read(p, s.To)
		p.lists[s.List] = p.lists[s.To]
	case typed.Append:
		write(s.List, append(slices.Clip(t.read(p, s.List)), t.expression(p, s.X)))
	case typed.Extend:
		source := t.read(p, s.Source)
		to := t.place(p, s.To, len(source))
		from := min(to, t.place(p, s.From, len(source)))
		write(s.List, slices.Concat(t.read(p, s.List), source[from:to]))
	case typed.Store:
		elements, at, stored := slices.Clone(t.read(p, s.List)), t.expression(p, s.At), t.expression(p, s.X)
		t.checkPlace(at, len(elements))
		for place := range elements {
			if isHere := t.compare(logic.Equal, at, number(int64(place))); isHere != logic.False {
				elements[place] = choose(isHere, stored, elements[place])
			}
		}
		write(s.List, elements)
	case typed.Delete:
		elements := t.read(p, s.List)
		at := t.place(p, s.At, len(elements)-1)
		write(s.List, slices.Concat(elements[:at], elements[min(at+1, len(elements)):]))
	case typed.Sort:
		write(s.List, t.sorted(t.read(p, s.List)))
	case typed.Factor:
		t.refuse(logic.True, "it takes the factors of a number")
	default:
		t.refuse(logic.True, "this statement has no formula")
	}
}

// sorted is insertion sort, in which each comparison is a case.
func (t *translator) sorted(elements []*value) []*value {
	elements = slices.Clone(elements)
	for next := range elements {
		for i := next; i > 0; i-- {
			low, high := elements[i-1], elements[i]
			inOrder := t.compare(logic.AtMost, low, high)
			if inOrder == logic.True {
				break
			}
			elements[i-1], elements[i] = choose(inOrder, low, high), choose(inOrder, high, low)
		}
	}
	return elements
}
