package linear

import (
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// A list that is built in a loop of no fixed length is a bag: its order and its length are not known, but what it
// holds is. All that is done to any list is written down, so a bag holds what was added to it, for some turns.

// event is one thing that was done to a list.
type event struct {
	key  int
	kind eventKind
	// turns are those of the loops around it.
	turns []logic.Var
	// when is where some whole elements were added, and fields has their integers.
	when   *logic.Formula
	fields []*value
}

type eventKind uint8

const (
	made eventKind = iota
	added
	readAsBag
	// spoiled says that what was added no longer tells what the list holds.
	spoiled
)

const whyBag = "it needs the order or the length of a list that was built in a loop of no fixed length"

func (t *translator) record(kind eventKind, key int) {
	t.events = append(t.events, event{key: key, kind: kind, turns: t.turns})
}

func (t *translator) recordAdded(key int, when *logic.Formula, turns []logic.Var, fields []*value) {
	t.solver.Meter.Spend(10 * len(fields))
	if len(fields) > 0 {
		t.events = append(t.events, event{key, added, slices.Concat(t.turns, turns), when, fields})
	}
}

// bag returns what was added to a list, each for some turns under new names.
func (t *translator) bag(key int) (additions []event) {
	t.solver.Meter.Spend(10 * len(t.events))
	depth, isWhole := 0, false
	for _, e := range t.events {
		switch {
		case e.key != key:
		case e.kind == made:
			depth, isWhole = len(e.turns), true
		case e.kind == spoiled:
			isWhole = false
		case e.kind == added && isWhole:
			e.turns = e.turns[depth:]
			additions = append(additions, t.withNewTurns(e))
		}
	}
	if !isWhole {
		t.refuse(logic.True, whyBag)
	}
	t.record(readAsBag, key)
	return additions
}

func (t *translator) withNewTurns(e event) event {
	e.turns, e.fields = slices.Clone(e.turns), slices.Clone(e.fields)
	for i, old := range e.turns {
		e.turns[i] = t.newVar()
		e.when = e.when.Replace(old, e.turns[i].Term())
		for j, field := range e.fields {
			e.fields[j] = t.renamed(field, old, e.turns[i])
		}
	}
	return e
}

func (t *translator) bagHas(key int, wanted *value) *logic.Formula {
	var ways []*logic.Formula
	for _, e := range t.bag(key) {
		for _, field := range e.fields {
			ways = append(ways, logic.Exists(e.turns, logic.And(e.when, t.compare(logic.Equal, field, wanted))))
		}
	}
	return logic.Or(ways...)
}

// emptiness decides a comparison of a bag's length with 0, for which any length above 0 is as good as 1.
func (t *translator) emptiness(p *path, e typed.Binary) (result *value, isDecided bool) {
	if !slices.Contains([]typed.Op{typed.Equal, typed.Differ, typed.Less, typed.AtMost}, e.Op) {
		return nil, false
	}
	sides := [2]typed.Expr{e.X, e.Y}
	for i, side := range sides {
		counted, width := withoutConstant(side, typed.Div, 1)
		length, isLength := counted.(typed.Len)
		other, isConst := sides[1-i].(typed.Const)
		if !isConst || other != 0 || !isLength || t.isKnown(p, length.List) {
			continue
		}
		var ways []*logic.Formula
		for _, e := range t.bag(p.lists[length.List]) {
			if width <= 0 || int64(len(e.fields))%width != 0 {
				t.refuse(logic.True, whyBag)
			}
			ways = append(ways, logic.Exists(e.turns, e.when))
		}
		values := [2]*value{number(0), number(0)}
		values[i] = truth(logic.Or(ways...))
		return t.apply(e.Op, values[0], values[1]), true
	}
	return nil, false
}

// withoutConstant reads an expression as "x op constant". Any other is itself, with the constant that changes nothing.
func withoutConstant(e typed.Expr, op typed.Op, identity int64) (x typed.Expr, constant int64) {
	binary, _ := e.(typed.Binary)
	if y, isConst := binary.Y.(typed.Const); isConst && binary.Op == op {
		return binary.X, int64(y)
	}
	return e, identity
}

// everyElement runs a loop's body for each kind of element of a bag, as someTurn does for a range.
func (t *translator) everyElement(p *path, s typed.For, width int) flow {
	var additions []event
	t.assuming(p.when, func() { additions = t.bag(p.lists[*s.Over]) })
	loop, outer := t.beginLoop(p, s.Body), t.scope
	for isStable := false; !isStable; {
		isStable = true
		loop.beginPass()
		for _, e := range additions {
			t.turns = slices.Concat(outer.turns, e.turns)
			for fields := range slices.Chunk(e.fields, width) {
				t.cursor = cursor{*s.Over, s.Var, fields}
				out := t.block(s.Body, loop.start(logic.Term{}).where(e.when))
				for _, exit := range slices.Concat(out.breaks, out.returns) {
					t.refuse(exit.when, whyBag)
				}
				ends := slices.Concat(out.next, out.continues)
				loop.noteLatches(ends, e.turns, logic.True)
				isStable = !loop.forgetChanges(ends) && isStable
			}
		}
	}
	t.scope = outer
	loop.end([]*path{loop.before})
	return flow{next: []*path{loop.before}}
}

// cursor is the element at which a loop through a bag stands.
type cursor struct {
	list    typed.List
	counter typed.Var
	fields  []*value
}

// field returns nil unless an index is that of one of the element's integers.
func (c cursor) field(index typed.Index) *value {
	at, offset := withoutConstant(index.At, typed.Add, 0)
	counter, isVar := at.(typed.Var)
	if !isVar || counter != c.counter || index.List != c.list || uint64(offset) >= uint64(len(c.fields)) {
		return nil
	}
	return c.fields[offset]
}
