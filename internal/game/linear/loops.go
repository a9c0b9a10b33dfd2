package linear

import (
	"maps"
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// count runs a loop over a range. A short one is unrolled, and so is one that cannot be run for "some turn".
func (t *translator) count(p *path, s typed.For) (out flow) {
	const short, longest = 6, 5000
	line, from, to := t.line, t.evaluate(p, s.From), t.evaluate(p, s.To)
	step, isConstant := t.evaluate(p, s.Step).constant()
	if !isConstant || step == 0 {
		t.refuse(p.when, "the step of a range is not a constant")
		return flow{}
	}
	// enter sets the counter for a turn, and returns the condition on which there is such a turn.
	enter := func(p *path, turn logic.Term) *logic.Formula {
		t.assuming(p.when, func() { p.vars[s.Var] = t.apply(typed.Add, from, plain(turn.Times(step))) })
		if step < 0 {
			return t.compare(logic.Less, to, p.vars[s.Var])
		}
		return t.compare(logic.Less, p.vars[s.Var], to)
	}
	first, isFromFixed := from.constant()
	last, isToFixed := to.constant()
	turns, _ := typed.Turns(first, last, step)
	isFixed := isFromFixed && isToFixed && turns <= longest
	var refusal *ReachError
	if !isFixed || turns > short {
		if refusal = t.attempt(func() { out = t.someTurn(p, s.Body, enter) }); refusal == nil {
			return out
		}
	}
	t.line = line
	if !isFixed {
		turns = mostUnrolled
		if t.isPossible(logic.And(p.when, enter(p.where(logic.True)[0], logic.Number(turns)))) {
			panic(refusal)
		}
	}
	out, _ = t.unroll(p, s.Body, turns, enter)
	return out
}

// mostUnrolled is the most turns of a loop whose length depends on the position.
const mostUnrolled = 40

func (t *translator) repeat(p *path, s typed.Loop) flow {
	line := t.line
	out, unfinished := t.unroll(p, s.Body, mostUnrolled, func(*path, logic.Term) *logic.Formula { return logic.True })
	t.line = line
	for _, rest := range unfinished {
		t.refuse(rest.when, "a while loop has no fixed length")
	}
	return out
}

type entrance func(p *path, turn logic.Term) *logic.Formula

// unroll runs up to so many turns, and also returns the paths that would go on to another.
func (t *translator) unroll(p *path, body typed.Block, turns int64, enter entrance) (out flow, unfinished []*path) {
	paths := p.where(logic.True)
	for turn := int64(0); len(paths) > 0; turn++ {
		var next []*path
		for _, at := range paths {
			hasTurn := enter(at, logic.Number(turn))
			out.next = append(out.next, at.where(logic.Not(hasTurn))...)
			for _, inside := range at.where(hasTurn) {
				if turn == turns {
					unfinished = append(unfinished, inside)
					continue
				}
				next = append(next, t.oneTurn(p, inside, body, &out)...)
			}
		}
		paths = t.join(next, nil)
	}
	for _, after := range out.next {
		after.forgetAllBut(p)
	}
	whole := p.when
	if len(out.returns) > 0 {
		whole = nil
	}
	out.next = t.join(out.next, whole)
	return out, unfinished
}

// oneTurn adds the paths that leave the loop to a flow, and returns the others.
func (t *translator) oneTurn(before, inside *path, body typed.Block, out *flow) []*path {
	whole := inside.when
	turn := t.block(body, []*path{inside})
	out.add(flow{next: turn.breaks, returns: turn.returns})
	goingOn := append(turn.next, turn.continues...)
	if len(turn.breaks)+len(turn.returns) > 0 {
		whole = nil
		goingOn = slices.DeleteFunc(goingOn, func(p *path) bool { return !t.isPossible(p.when) })
	}
	for _, p := range goingOn {
		p.forgetAllBut(before)
	}
	return t.join(goingOn, whole)
}

// someTurn runs a loop's body once, for a turn that is a variable. That is every turn, by induction,
// if a turn that goes on leaves all that the body may read as it found it. So whatever
// such a turn changes is made unknown, and the body is run again.
func (t *translator) someTurn(p *path, body typed.Block, enter entrance) flow {
	before, turn, outerTurns, earlierYields := p.where(logic.True)[0], t.newVar(), t.turns, len(t.yields)
	t.turns = append(slices.Clip(outerTurns), turn)
	var out flow
	for isStable := false; !isStable; {
		t.yields = t.yields[:earlierYields]
		inside := before.where(logic.True)[0]
		out = t.block(body, inside.where(enter(inside, turn.Term())))
		isStable = true
		for _, end := range slices.Concat(out.next, out.continues) {
			isStable = !before.forgetChanges(end) && isStable
		}
	}
	t.turns = outerTurns

	var ways []*logic.Formula
	for _, exit := range slices.Concat(out.breaks, out.returns) {
		ways = append(ways, exit.when)
	}
	leaves, earlier := logic.Or(ways...), t.newVar()
	leftEarlier := logic.And(logic.Less(earlier.Term(), turn.Term()), leaves.Replace(turn, earlier.Term()))
	isReached := logic.Not(logic.Exists([]logic.Var{earlier}, leftEarlier))
	for i := earlierYields; i < len(t.yields); i++ {
		t.yields[i].when = logic.And(t.yields[i].when, isReached)
	}
	for _, exit := range slices.Concat(out.breaks, out.returns) {
		exit.when = t.forSome(turn, logic.And(exit.when, isReached))
		t.forgetTurn(exit, turn)
	}
	for _, exit := range out.breaks {
		exit.forgetAllBut(before)
	}
	whole := p.when
	if len(out.returns) > 0 {
		whole = nil
	}
	after := append(before.where(logic.Not(t.forSome(turn, leaves))), out.breaks...)
	return flow{next: t.join(after, whole), returns: out.returns}
}

// forSome binds a turn under a name of its own, since the moves still speak of the turn.
func (t *translator) forSome(turn logic.Var, f *logic.Formula) *logic.Formula {
	bound := t.newVar()
	return logic.Exists([]logic.Var{bound}, f.Replace(turn, bound.Term()))
}

// forgetChanges makes unknown whatever a later path has changed, and reports whether there was any.
func (p *path) forgetChanges(later *path) bool {
	known := len(p.vars) + len(p.lists) + len(p.contents)
	maps.DeleteFunc(p.vars, func(v typed.Var, x *value) bool { return later.vars[v] != x })
	maps.DeleteFunc(p.lists, func(list typed.List, key int) bool { return later.lists[list] != key })
	maps.DeleteFunc(p.contents, func(key int, elements []*value) bool {
		laterElements, isKnown := later.contents[key]
		return !isKnown || !slices.Equal(laterElements, elements)
	})
	return len(p.vars)+len(p.lists)+len(p.contents) < known
}

// forgetTurn makes unknown whatever depends on the turn at which a path left a loop.
func (t *translator) forgetTurn(p *path, turn logic.Var) {
	depends := func(x *value) bool { return t.dependsOn(x, turn) }
	maps.DeleteFunc(p.vars, func(_ typed.Var, x *value) bool { return depends(x) })
	maps.DeleteFunc(p.contents, func(_ int, elements []*value) bool { return slices.ContainsFunc(elements, depends) })
	if p.result != nil && depends(p.result) {
		p.result = nil
	}
}
