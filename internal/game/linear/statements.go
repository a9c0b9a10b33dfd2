package linear

import (
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// block runs statements on some paths, which it may change.
func (t *translator) block(block typed.Block, paths []*path) flow {
	out := flow{next: paths}
	for len(block) > 0 {
		statement, count := block[0], 1+fieldsAfter(block)
		paths, out.next = out.next, nil
		for _, p := range paths {
			t.solver.Meter.Spend(2000)
			if line := typed.LineOf(statement); line > 0 {
				t.line = line
			}
			if _, appends := statement.(typed.Append); appends {
				t.assuming(p.when, func() { t.appendElement(p, block[:count]) })
				out.next = append(out.next, p)
			} else {
				out.add(t.statement(p, statement))
			}
		}
		block = block[count:]
		if len(paths) > 1 {
			out.next = t.join(out.next, nil)
		}
	}
	return out
}

// fieldsAfter counts the statements that go on with an element that the first begins.
func fieldsAfter(block typed.Block) (count int) {
	for _, statement := range block[1:] {
		if s, _ := statement.(typed.Append); !s.GoesOn {
			break
		}
		count++
	}
	return count
}

func (t *translator) statement(p *path, statement typed.Stmt) flow {
	switch s := statement.(type) {
	case typed.Assign:
		p.vars[s.Var] = t.evaluate(p, s.X)
	case typed.If:
		return t.branch(p, s)
	case typed.For:
		return t.count(p, s)
	case typed.Loop:
		return t.repeat(p, s)
	case typed.Hold:
		return t.hold(p, s)
	case typed.Break:
		return flow{breaks: []*path{p}}
	case typed.Continue:
		return flow{continues: []*path{p}}
	case typed.Run:
		whole := p.when
		out := t.block(s.Func.Body, []*path{p})
		return flow{next: t.join(append(out.next, out.returns...), whole)}
	case typed.Return:
		p.result = t.evaluate(p, s.X)
		return flow{returns: []*path{p}}
	case typed.GiveUp:
		t.fail(p.when, s.Why)
		return flow{}
	case typed.Yield:
		t.assuming(p.when, func() { t.yield(p, s) })
	case typed.Discard:
		t.discard(p)
	default:
		t.assuming(p.when, func() { t.changeList(p, s) })
	}
	return flow{next: []*path{p}}
}

func (t *translator) branch(p *path, s typed.If) flow {
	condition := t.isTrue(t.evaluate(p, s.Cond))
	out := t.block(s.Then, p.where(condition))
	out.add(t.block(s.Else, p.where(logic.Not(condition))))
	whole := p.when
	if out.jumps() > 0 {
		whole = nil
	}
	out.next = t.join(out.next, whole)
	return out
}

// hold runs a loop, which may not change the list that it goes through.
func (t *translator) hold(p *path, s typed.Hold) flow {
	t.assuming(p.when, func() { t.loadTable(p, s.List) })
	outer := t.held
	t.held = append(slices.Clip(outer), p.lists[s.List])
	out := t.block(s.Body, []*path{p})
	t.held = outer
	return out
}

func (t *translator) discard(p *path) {
	if len(t.turns) > 0 {
		t.refuse(p.when, "it takes back moves inside a loop of no fixed length")
		return
	}
	for i := range t.yields {
		t.yields[i].when = logic.And(t.yields[i].when, logic.Not(p.when))
	}
}

func (t *translator) yield(p *path, s typed.Yield) {
	var parts [][]*value
	for _, part := range s.Parts {
		var numbers []*value
		for _, e := range part.Numbers {
			numbers = append(numbers, t.expression(p, e))
		}
		if part.List != nil {
			numbers = t.read(p, *part.List)
		}
		switch {
		case part.Copies != nil:
			t.refuse(logic.True, "a move leaves copies of a heap")
		case part.Spread > 0:
			parts = slices.AppendSeq(parts, slices.Chunk(numbers, part.Spread))
		default:
			parts = append(parts, numbers)
		}
	}
	if len(parts) > MostParts {
		t.refuse(logic.True, "a move leaves more than %d parts", MostParts)
		return
	}
	for _, part := range parts {
		if len(part) > MostTracks || len(part) == 0 {
			t.refuse(logic.True, "a position has no number, or more than %d", MostTracks)
			return
		}
	}
	for _, x := range slices.Concat(parts...) {
		t.fail(t.compare(logic.Less, x, number(0)), "a move leaves a negative number")
	}
	t.yieldCases(p.when, parts, slices.Concat(parts...), nil)
}

// yieldCases yields a move for each way to choose the cases of the numbers that are left.
func (t *translator) yieldCases(when *logic.Formula, parts [][]*value, rest []*value, chosen []logic.Term) {
	const mostYields = 5000
	if len(rest) > 0 {
		for _, c := range rest[0].cases {
			if narrower := logic.And(when, c.when); len(rest[0].cases) == 1 || t.isPossible(narrower) {
				t.yieldCases(narrower, parts, rest[1:], append(slices.Clip(chosen), c.term))
			}
		}
		return
	}
	made := yield{line: t.line, when: when, turns: t.turns}
	for _, part := range parts {
		made.parts, chosen = append(made.parts, chosen[:len(part)]), chosen[len(part):]
	}
	t.yields = append(t.yields, made)
	if len(t.yields) > mostYields {
		t.refuse(when, "there are more than %d kinds of move", mostYields)
	}
}
