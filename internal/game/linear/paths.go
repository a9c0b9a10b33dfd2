package linear

import (
	"maps"
	"slices"

	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game/typed"
)

// path is the variables at some point of the rules, for the positions that come there in some ways.
// No position is on two paths at one point. A variable that is missing has no known value.
type path struct {
	when     *logic.Formula
	vars     map[typed.Var]*value
	lists    map[typed.List]int // the keys of their contents
	contents map[int][]*value
	result   *value // of a function that has returned
}

// flow is the paths that leave a statement, by where they go.
type flow struct{ next, breaks, continues, returns []*path }

func (f *flow) add(more flow) {
	f.next, f.breaks = append(f.next, more.next...), append(f.breaks, more.breaks...)
	f.continues, f.returns = append(f.continues, more.continues...), append(f.returns, more.returns...)
}

func (f *flow) jumps() int { return len(f.breaks) + len(f.continues) + len(f.returns) }

// where returns a copy of a path, for the positions that also meet a condition. It has no path if plainly none does.
func (p *path) where(condition *logic.Formula) []*path {
	when := logic.And(p.when, condition)
	if when == logic.False {
		return nil
	}
	return []*path{{when, maps.Clone(p.vars), maps.Clone(p.lists), maps.Clone(p.contents), p.result}}
}

// forgetAllBut drops what an earlier path did not have, which went out of use with the body of a loop.
func (p *path) forgetAllBut(earlier *path) {
	maps.DeleteFunc(p.vars, func(v typed.Var, _ *value) bool { return earlier.vars[v] == nil })
	maps.DeleteFunc(p.lists, func(list typed.List, key int) bool { return earlier.lists[list] == 0 && key > 0 })
}

// join makes one path of all whose lists have the same shapes. If they are all the ways on from
// an earlier path, it is given as the whole, since its condition is shorter than theirs together.
func (t *translator) join(paths []*path, whole *logic.Formula) (joined []*path) {
	for _, p := range paths {
		t.solver.Meter.Spend(1000 + 100*(len(p.vars)+len(joined)))
		if i := slices.IndexFunc(joined, p.hasShapeOf); i >= 0 {
			joined[i].absorb(p)
		} else {
			joined = append(joined, p)
		}
	}
	if len(joined) == 1 && whole != nil {
		joined[0].when = whole
	}
	if len(joined) > mostCases {
		panic(&ReachError{Line: t.line, Why: "its lists take too many shapes"})
	}
	return joined
}

func (p *path) hasShapeOf(other *path) bool {
	for list, key := range p.lists {
		if otherKey := other.lists[list]; otherKey != 0 && otherKey != key {
			return false
		}
		own, isKnown := p.contents[key]
		others, isShared := other.contents[key]
		if isKnown && isShared && len(own) != len(others) {
			return false
		}
	}
	return true
}

// absorb keeps only what both paths have set, since nothing else may be read.
func (p *path) absorb(other *path) {
	for v, own := range p.vars {
		if others := other.vars[v]; others != nil {
			p.vars[v] = choose(other.when, others, own)
		} else {
			delete(p.vars, v)
		}
	}
	maps.DeleteFunc(p.lists, func(list typed.List, _ int) bool { return other.lists[list] == 0 })
	contents := map[int][]*value{}
	for _, key := range p.lists {
		own, isKnown := p.contents[key]
		if others, isShared := other.contents[key]; isKnown && isShared {
			contents[key] = slices.Clone(own)
			for i := range own {
				contents[key][i] = choose(other.when, others[i], own[i])
			}
		}
	}
	p.contents, p.when = contents, logic.Or(p.when, other.when)
}
