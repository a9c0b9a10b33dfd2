package linear

import (
	"maps"
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// mostUnrolled is the most turns of a loop whose length depends on the position.
const mostUnrolled = 40

// loop is a For or a Loop.
type loop struct {
	line int
	body typed.Block
	// enter sets the counter for a turn, and returns the condition on which there is such a turn.
	enter func(p *path, turn logic.Term) *logic.Formula
	// mostTurns is how far it may be unrolled.
	mostTurns int64
	mustLeave bool
}

// count runs a loop over a range or a list.
func (t *translator) count(p *path, s typed.For) flow {
	const short, longest = 6, 5000
	step, isConstant := t.evaluate(p, s.Step).constant()
	if !isConstant || step == 0 {
		t.refuse(p.when, "the step of a range is not a constant")
		return flow{}
	}
	if s.Over != nil && !t.isKnown(p, *s.Over) {
		return t.everyElement(p, s, int(step*sign(step)))
	}
	l := loop{line: t.line, body: s.Body, mostTurns: mostUnrolled}
	from, to := t.evaluate(p, s.From), t.evaluate(p, s.To)
	l.enter = func(p *path, turn logic.Term) *logic.Formula {
		p.vars[s.Var] = counter{from, step}.at(turn)
		if step < 0 {
			return t.compare(logic.Less, to, p.vars[s.Var])
		}
		return t.compare(logic.Less, p.vars[s.Var], to)
	}
	first, isFromFixed := from.constant()
	last, isToFixed := to.constant()
	if turns, _ := typed.Turns(first, last, step); isFromFixed && isToFixed && turns <= longest {
		if l.mostTurns = turns; turns <= short {
			out, _ := t.unroll(p, l)
			return out
		}
	}
	return t.eitherWay(p, l)
}

func (t *translator) repeat(p *path, s typed.Loop) flow {
	always := func(*path, logic.Term) *logic.Formula { return logic.True }
	return t.eitherWay(p, loop{line: t.line, body: s.Body, enter: always, mostTurns: mostUnrolled, mustLeave: true})
}

// eitherWay runs a loop for "some turn", which makes the shorter formulas, or else unrolls it.
func (t *translator) eitherWay(p *path, l loop) (out flow) {
	var forgets bool
	refusal := t.attempt(func() {
		if out, forgets = t.someTurn(p, l); forgets && t.keepsAll {
			panic(&ReachError{Line: l.line, Why: whyCarried})
		}
	})
	if refusal == nil {
		return out
	}
	second := t.attempt(func() {
		var isWhole bool
		hasOneMore := l.enter(p.where(logic.True)[0], logic.Number(l.mostTurns))
		if l.mustLeave || !t.isPossible(logic.And(p.when, hasOneMore)) {
			out, isWhole = t.unroll(p, l)
		}
		if !isWhole {
			panic(refusal)
		}
	})
	switch {
	case second == nil:
	case forgets: // unrolling would have kept more, but what is forgotten may never be needed
		out, _ = t.someTurn(p, l)
	default:
		panic(second)
	}
	return out
}

// unroll runs a loop turn by turn, and reports whether every position has left it in time.
func (t *translator) unroll(p *path, l loop) (out flow, isWhole bool) {
	paths := p.where(logic.True)
	for turn := int64(0); len(paths) > 0; turn++ {
		var next []*path
		for _, at := range paths {
			hasTurn := l.enter(at, logic.Number(turn))
			out.next = append(out.next, at.where(logic.Not(hasTurn))...)
			for _, inside := range at.where(hasTurn) {
				if turn < l.mostTurns {
					next = append(next, t.oneTurn(p, inside, l.body, &out)...)
				} else if t.isPossible(inside.when) {
					return flow{}, false
				}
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
	return out, true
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

// someTurn runs a loop's body for a turn that is a variable, and reports whether that has made anything unknown.
func (t *translator) someTurn(p *path, l loop) (_ flow, forgets bool) {
	known, turn, outerTurns := t.beginLoop(p, l.body), t.newVar(), t.turns
	t.turns = append(slices.Clip(outerTurns), turn)
	var out flow
	for isStable := false; !isStable; {
		known.beginPass()
		inside := known.start(turn.Term())
		out = t.block(l.body, inside.where(l.enter(inside, turn.Term())))
		ends := slices.Concat(out.next, out.continues)
		isRevised := known.reviseCounters(ends, turn.Term())
		isStable = !known.forgetChanges(ends) && !isRevised
	}
	t.turns, t.line = outerTurns, l.line

	exits, turns := slices.Concat(out.breaks, out.returns), []logic.Var{turn}
	var ways []*logic.Formula
	for _, exit := range exits {
		ways = append(ways, exit.when)
	}
	leaves, earlier := logic.Or(ways...), t.newVar()
	leftEarlier := logic.And(logic.Less(earlier.Term(), turn.Term()), leaves.Replace(turn, earlier.Term()))
	isReached := logic.Not(logic.Exists([]logic.Var{earlier}, leftEarlier))
	known.keepTo(isReached)
	known.noteLatches(slices.Concat(out.next, out.continues, exits), turns, isReached)
	for _, exit := range exits {
		exit.when = t.forSome(turns, logic.And(exit.when, isReached))
		known.forgets = t.forgetTurn(exit, turn) || known.forgets
	}
	for _, exit := range out.breaks {
		exit.forgetAllBut(known.before)
	}
	finished := known.before.where(logic.Not(t.forSome(turns, leaves)))
	if l.mustLeave && len(finished) > 0 {
		t.refuse(finished[0].when, "a while loop may never end")
		finished = nil
	}
	known.end(slices.Concat(finished, exits))
	whole := p.when
	if len(out.returns) > 0 {
		whole = nil
	}
	return flow{next: t.join(append(finished, out.breaks...), whole), returns: out.returns}, known.forgets
}

// forSome binds turns under names of their own, since the moves still speak of the turns.
func (t *translator) forSome(turns []logic.Var, f *logic.Formula) *logic.Formula {
	var bound []logic.Var
	for _, turn := range turns {
		v := t.newVar()
		bound, f = append(bound, v), f.Replace(turn, v.Term())
	}
	return logic.Exists(bound, f)
}

// forgetTurn makes unknown whatever depends on the turn at which a path left a loop, and reports whether any did.
func (t *translator) forgetTurn(p *path, turn logic.Var) (forgot bool) {
	depends := func(x *value) bool {
		isDependent := t.dependsOn(x, turn)
		forgot = forgot || isDependent
		return isDependent
	}
	maps.DeleteFunc(p.vars, func(_ typed.Var, x *value) bool { return depends(x) })
	maps.DeleteFunc(p.contents, func(_ int, elements []*value) bool { return slices.ContainsFunc(elements, depends) })
	if p.result != nil && depends(p.result) {
		p.result = nil
	}
	return forgot
}
