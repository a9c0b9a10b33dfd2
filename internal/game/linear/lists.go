package linear

import (
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// On each path a list has a known length, so it is just so many values. Otherwise it is a bag.

const longestList = 1 << 16

func (t *translator) newList(p *path, list typed.List, elements []*value) {
	t.lists++
	p.lists[list], p.contents[t.lists] = t.lists, elements
	t.record(made, t.lists)
	t.recordAdded(t.lists, p.when, nil, elements)
}

// loadTable gives a path the elements of a list, if that is one of the program's tables.
func (t *translator) loadTable(p *path, list typed.List) {
	const longest = 5000
	table, isTable := t.program.Tables[list]
	if _, isLoaded := p.contents[p.lists[list]]; !isTable || isLoaded {
		return
	}
	if len(table) > longest {
		t.refuse(logic.True, "it reads a table of more than %d numbers", longest)
		table = nil
	}
	var elements []*value
	for _, n := range table {
		elements = append(elements, number(n))
	}
	p.lists[list], p.contents[-1-int(list)] = -1-int(list), elements
}

func (t *translator) isKnown(p *path, list typed.List) bool {
	_, isTable := t.program.Tables[list]
	_, isKnown := p.contents[p.lists[list]]
	return isKnown || isTable
}

// read returns the elements of a list, which must not be changed.
func (t *translator) read(p *path, list typed.List) []*value {
	t.loadTable(p, list)
	if !t.isKnown(p, list) {
		t.refuse(logic.True, whyBag)
	}
	return p.contents[p.lists[list]]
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

// keyToChange returns that of a list, which must be one that may change.
func (t *translator) keyToChange(p *path, list typed.List) int {
	key := p.lists[list]
	if key == 0 {
		t.refuse(logic.True, whyCarried)
	} else if key < 0 || slices.Contains(t.held, key) {
		t.refuse(logic.True, "it changes a list that may not be changed")
	}
	return key
}

// addTo adds whole elements to a list or a bag.
func (t *translator) addTo(p *path, list typed.List, fields []*value) {
	key := t.keyToChange(p, list)
	t.recordAdded(key, p.when, nil, fields)
	if elements, isKnown := p.contents[key]; isKnown {
		if len(elements)+len(fields) > longestList {
			t.refuse(logic.True, "it builds a list of more than %d numbers", longestList)
			return
		}
		p.contents[key] = slices.Concat(elements, fields)
	}
}

// appendElement runs the Append of each integer of one element.
func (t *translator) appendElement(p *path, appends typed.Block) {
	var fields []*value
	for _, statement := range appends {
		fields = append(fields, t.expression(p, statement.(typed.Append).X))
	}
	t.addTo(p, appends[0].(typed.Append).List, fields)
}

func (t *translator) extend(p *path, s typed.Extend) {
	from, isFromConst := s.From.(typed.Const)
	switch isFromStart := isFromConst && from == 0; {
	case isFromStart && s.To == s.From:
		t.addTo(p, s.List, nil)
	case isFromStart && s.To == typed.Expr(typed.Len{List: s.Source}) && !t.isKnown(p, s.Source):
		key := t.keyToChange(p, s.List)
		for _, e := range t.bag(p.lists[s.Source]) {
			t.recordAdded(key, logic.And(p.when, e.when), e.turns, e.fields)
		}
		delete(p.contents, key)
	default:
		source := t.read(p, s.Source)
		to := t.place(p, s.To, len(source))
		t.addTo(p, s.List, source[min(to, t.place(p, s.From, len(source))):to])
	}
}

// changeList runs a statement on lists.
func (t *translator) changeList(p *path, statement typed.Stmt) {
	write := func(list typed.List, elements []*value) {
		key := t.keyToChange(p, list)
		p.contents[key] = elements
		t.record(spoiled, key)
	}
	switch s := statement.(type) {
	case typed.NewList:
		t.newList(p, s.List, nil)
	case typed.Refer:
		t.loadTable(p, s.To)
		if p.lists[s.List] = p.lists[s.To]; p.lists[s.To] == 0 {
			delete(p.lists, s.List)
		}
	case typed.Extend:
		t.extend(p, s)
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
		if key := t.keyToChange(p, s.List); t.isKnown(p, s.List) {
			p.contents[key] = t.sorted(p.contents[key])
		}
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
