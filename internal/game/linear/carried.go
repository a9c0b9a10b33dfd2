package linear

import (
	"maps"
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// carried is what is known at the start of every turn of a loop that is not unrolled.
//
// It begins as all that is known before the loop. Whatever a turn then changes is made unknown, and the body
// is run again, until a turn that goes on leaves things as it found them. By induction that is every turn.
// Two kinds of variable may change and still be known: counters and latches.
type carried struct {
	*translator
	before   *path
	counters map[typed.Var]counter
	latches  map[typed.Var]*latch
	// How many of these the translator had before the loop.
	earlierYields, earlierEvents, earlierFailures int
	// forgets says that something will not be known after the loop.
	forgets bool
}

// counter is a variable to which every turn adds a constant.
type counter struct {
	first *value
	step  int64
}

// latch is a truth that the body never reads, and sets only to one value: a flag such as "found".
type latch struct {
	first  *value
	setTo  int64
	isSet  *logic.Formula
	isLost bool
}

func (t *translator) beginLoop(p *path, body typed.Block) *carried {
	c := &carried{translator: t, before: p.where(logic.True)[0]}
	c.counters, c.latches = map[typed.Var]counter{}, map[typed.Var]*latch{}
	c.earlierYields, c.earlierEvents, c.earlierFailures = len(t.yields), len(t.events), len(t.failures)
	for v, setTo := range latchesOf(body) {
		if first := p.vars[v]; first != nil && first.isTruth() {
			c.latches[v] = &latch{first: first, setTo: setTo}
			delete(c.before.vars, v)
		}
	}
	return c
}

// latchesOf finds the variables that are named only in "v = 1" and "v = v or x", or only in "v = 0" and "v = v and x".
func latchesOf(body typed.Block) (setTo map[typed.Var]int64) {
	mentions, setting := map[typed.Var]int{}, [2]map[typed.Var]int{{}, {}}
	program := typed.Program{FromTuple: &typed.Func{Body: body}}
	program.Walk(func(node any) {
		if v, isVar := node.(typed.Var); isVar {
			mentions[v]++
		}
		s, _ := node.(typed.Assign)
		switch x := s.X.(type) {
		case typed.Const:
			if x == 0 || x == 1 {
				setting[x][s.Var]++
			}
		case typed.Binary:
			isOwn := func(operand typed.Expr) bool { v, isVar := operand.(typed.Var); return isVar && v == s.Var }
			if (x.Op == typed.Or || x.Op == typed.And) && (isOwn(x.X) || isOwn(x.Y)) {
				setting[typed.Truth(x.Op == typed.Or)][s.Var] += 2
			}
		}
	})
	setTo = map[typed.Var]int64{}
	for to, counts := range setting {
		for v, count := range counts {
			if count == mentions[v] {
				setTo[v] = int64(to)
			}
		}
	}
	return setTo
}

// beginPass takes back what an earlier run of the body did.
func (c *carried) beginPass() {
	c.yields, c.events = c.yields[:c.earlierYields], c.events[:c.earlierEvents]
	c.failures = c.failures[:c.earlierFailures]
	for _, l := range c.latches {
		l.isSet, l.isLost = logic.False, false
	}
}

// start returns the path on which a turn begins. No latch is set on it, so its ends show which this turn sets.
func (c *carried) start(turn logic.Term) *path {
	p := c.before.where(logic.True)[0]
	for v, l := range c.latches {
		p.vars[v] = number(1 - l.setTo)
	}
	for v, counter := range c.counters {
		p.vars[v] = counter.at(turn)
	}
	return p
}

func (c counter) at(turn logic.Term) *value {
	x := &value{}
	for _, first := range c.first.cases {
		x.cases = append(x.cases, valueCase{first.when, first.term.Plus(turn.Times(c.step))})
	}
	return x
}

// reviseCounters drops those that a turn has not advanced, guesses others, and reports whether it did either.
func (c *carried) reviseCounters(ends []*path, turn logic.Term) (isRevised bool) {
	for _, v := range slices.Sorted(maps.Keys(c.counters)) {
		next := c.counters[v].at(turn.Add(1))
		differs := func(end *path) bool {
			return end.vars[v] == nil ||
				c.isPossible(logic.And(end.when, logic.Not(c.compare(logic.Equal, end.vars[v], next))))
		}
		if slices.ContainsFunc(ends, differs) {
			delete(c.counters, v)
			isRevised = true
		}
	}
	for v, first := range c.before.vars {
		if len(ends) == 0 || ends[0].vars[v] == nil || ends[0].vars[v] == first {
			continue
		}
		if step := ends[0].vars[v].cases[0].term.Minus(first.cases[0].term); isNumber(step) {
			c.counters[v], c.forgets, isRevised = counter{first, step.Constant}, true, true
			delete(c.before.vars, v)
		}
	}
	return isRevised
}

// forgetChanges makes unknown whatever the ends of a turn have changed, and reports whether there was any.
func (c *carried) forgetChanges(ends []*path) (forgot bool) {
	p := c.before
	known := len(p.vars) + len(p.lists) + len(p.contents)
	for _, later := range ends {
		maps.DeleteFunc(p.vars, func(v typed.Var, x *value) bool { return later.vars[v] != x })
		maps.DeleteFunc(p.lists, func(list typed.List, key int) bool { return later.lists[list] != key })
		maps.DeleteFunc(p.contents, func(key int, elements []*value) bool {
			laterElements, isKnown := later.contents[key]
			return !isKnown || !slices.Equal(laterElements, elements)
		})
	}
	forgot = len(p.vars)+len(p.lists)+len(p.contents) < known
	c.forgets = c.forgets || forgot
	return forgot
}

// keepTo keeps the moves and the additions of a loop to the turns that are reached, unless they imply that already.
func (c *carried) keepTo(isReached *logic.Formula) {
	narrow := func(when **logic.Formula) {
		if *when != nil && c.isPossible(logic.And(*when, logic.Not(isReached))) {
			*when = logic.And(*when, isReached)
		}
	}
	for i := c.earlierYields; i < len(c.yields); i++ {
		narrow(&c.yields[i].when)
	}
	for i := c.earlierEvents; i < len(c.events); i++ {
		narrow(&c.events[i].when)
	}
}

// noteLatches notes those that are set at the ends of a turn that is reached.
func (c *carried) noteLatches(ends []*path, turns []logic.Var, isReached *logic.Formula) {
	for _, v := range slices.Sorted(maps.Keys(c.latches)) {
		l := c.latches[v]
		for _, end := range ends {
			if end.vars[v] == nil || !end.vars[v].isTruth() {
				l.isLost, c.forgets = true, true
				continue
			}
			isSet := logic.And(end.when, isReached, c.compare(logic.Equal, end.vars[v], number(l.setTo)))
			l.isSet = logic.Or(l.isSet, c.forSome(turns, isSet))
		}
	}
}

// end gives the latches to the paths that leave the loop, and closes the lists that belong to single turns.
func (c *carried) end(leaving []*path) {
	for _, p := range leaving {
		for v, l := range c.latches {
			if p.vars[v] = choose(l.isSet, number(l.setTo), l.first); l.isLost {
				delete(p.vars, v)
			}
		}
	}
	done := map[int]map[eventKind]bool{}
	for _, e := range c.events[c.earlierEvents:] {
		if done[e.key] == nil {
			done[e.key] = map[eventKind]bool{}
		}
		done[e.key][e.kind] = true
	}
	for key, kinds := range done {
		if kinds[made] {
			c.record(spoiled, key)
		} else if kinds[readAsBag] && (kinds[added] || kinds[spoiled]) {
			c.refuse(c.before.when, "it reads a list in the loop of no fixed length that builds it")
		}
	}
}
