package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/subtract"
	"example.com/takeaway/internal/game"
)

// subtraction is take:SET for a set with no formula. It is solved by a period
// that is found and proven, or else by computing up to the heap.
type subtraction struct {
	takeSet
	views    [3]*view       // by claim.Subject
	prepared map[int]uint32 // nim values by reduced heap
}

var _ interface {
	heapTheory
	game.Cacher
	game.Preparer
} = (*subtraction)(nil)

// view is one sequence of the game.
type view struct {
	*subtract.Sequence
	set  subtract.Set
	rule string
}

func (g *subtraction) Fresh() game.Game { return &subtraction{takeSet: g.takeSet} }

func (g *subtraction) view(work *budget.Work, of claim.Subject) (*view, error) {
	if g.views[of] == nil {
		var set subtract.Set
		for _, s := range g.spans {
			set = append(set, subtract.Span{Lo: s.Lo.Clamp(), Hi: s.Hi.Clamp()})
		}
		sequence, err := subtract.NewSequence(work, set, of)
		if err != nil {
			return nil, err
		}
		g.views[of] = &view{Sequence: sequence, set: set}
	}
	return g.views[of], nil
}

func (g *subtraction) stuck(n nat.Nat) bool { return n.Less(g.spans[0].Lo) }

// entry returns heap n's entry in a sequence, and the view that gave it.
func (g *subtraction) entry(work *budget.Work, of claim.Subject, n nat.Nat) (uint32, *view, error) {
	if g.stuck(n) {
		return choose[uint32](of == claim.MisereOutcomes, 1, 0), nil, nil
	}
	v, err := g.view(work, of)
	if err != nil {
		return 0, nil, err
	}
	if of == claim.Values && g.prepared != nil {
		heap, err := v.Reduce(work, n)
		if value, known := g.prepared[heap]; known || err != nil {
			return value, v, err
		}
	}
	window, err := v.Window(work, n)
	if err != nil {
		return 0, nil, err
	}
	return window.After(0), v, nil
}

func (v *view) basis() claim.Basis {
	if v == nil {
		return claim.Proven
	}
	_, known := v.Known()
	return choose(known, claim.Proven, claim.Computed)
}

// Prepare visits many heaps in one walk, which matters when the period is too long to keep.
func (g *subtraction) Prepare(work *budget.Work, states []game.State) error {
	_, v, err := g.entry(work, claim.Values, largestHeap(states))
	if err != nil || v == nil || len(states) == 1 || v.Kept() {
		return err
	}
	heaps := make([]int, len(states))
	for i, s := range states {
		if heaps[i], err = v.Reduce(work, s[0]); err != nil {
			return err
		}
	}
	slices.Sort(heaps)
	g.prepared = map[int]uint32{}
	for _, heap := range heaps {
		window, err := v.Window(work, nat.FromInt(heap))
		if err != nil {
			return err
		}
		g.prepared[heap] = window.After(0)
	}
	return nil
}

func (g *subtraction) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	value, v, err := g.entry(work, claim.Values, s[0])
	return nat.New(uint64(value)), v.basis(), err
}

func (g *subtraction) MovesTo(work *budget.Work, s game.State, value nat.Nat) game.MoveSeq {
	return g.movesTo(work, claim.Values, s, value)
}

func (g *subtraction) movesTo(work *budget.Work, of claim.Subject, s game.State, wanted nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		if g.stuck(s[0]) {
			return
		}
		v, err := g.view(work, of)
		var window subtract.Window
		if err == nil {
			window, err = v.Window(work, s[0])
		}
		if err != nil {
			yield(game.Move{}, err)
			return
		}
		window = slices.Clone(window[len(window)-1-v.set.Largest():]) // the caller may use the view meanwhile
		for _, span := range v.set {
			for take := span.Lo; take <= min(span.Hi, s[0].Clamp()); take++ {
				if wanted.Is(uint64(window.After(take))) && !yield(game.Taking(s, 0, nat.FromInt(take)), nil) {
					return
				}
			}
		}
	}
}

func (g *subtraction) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 || g.stuck(states[0][0]) {
		return nil, nil
	}
	n, of := states[0][0], claim.OutcomesOf(misere)
	entry, v, err := g.entry(work, of, n)
	if err != nil {
		return nil, err
	}
	verdict := &game.Verdict{FirstWins: entry != 0, Basis: v.basis(), Moves: g.movesTo(work, of, states[0], nat.Zero)}
	cycle, known := v.Known()
	if !known {
		verdict.Reason = fmt.Sprintf("of the heaps below %s, all computed, %s that it can reach is losing", n.Brief(), choose(entry != 0, "one", "none"))
		return verdict, nil
	}
	rule, err := v.statedRule(work, cycle)
	if err != nil {
		return nil, err
	}
	verdict.Reason = "the rule is to " + rule
	if cycle.Period > 1 && cycle.Preperiod <= n.Clamp() {
		verdict.Reason = fmt.Sprintf("%s is %s modulo %d, and %s", n.Brief(), n.Mod(nat.FromInt(cycle.Period)), cycle.Period, verdict.Reason)
	}
	verdict.Explain = saying(append(g.explainRule(rule, misere), "Why the pattern lasts: "+v.proof(cycle)+".")...)
	return verdict, nil
}

func (g *subtraction) Losing(work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool) (claim.Basis, error) {
	of := claim.OutcomesOf(misere)
	_, v, err := g.entry(work, of, to)
	for heap := from; err == nil && heap.AtMost(to); heap = heap.Inc() {
		var entry uint32
		if entry, _, err = g.entry(work, of, heap); err == nil && entry == 0 && !yield(game.State{heap}) {
			break
		}
	}
	return v.basis(), err
}

func (g *subtraction) cycle(work *budget.Work, of claim.Subject) (*view, subtract.Cycle, error) {
	v, err := g.view(work, of)
	if err != nil {
		return nil, subtract.Cycle{}, err
	}
	cycle, err := v.Cycle(work)
	return v, cycle, err
}

func (g *subtraction) Period(work *budget.Work, of claim.Subject) (game.Period, error) {
	v, cycle, err := g.cycle(work, of)
	if err != nil {
		return game.Period{}, err
	}
	period := game.Period{Basis: claim.Proven, Preperiod: nat.FromInt(cycle.Preperiod), Period: nat.FromInt(cycle.Period), Proof: v.proof(cycle)}
	if of == claim.Values {
		// The winners repeat no later than the values do, so this search succeeds too.
		if v, cycle, err = g.cycle(work, claim.Outcomes); err != nil {
			return game.Period{}, err
		}
	}
	period.Rule, err = v.statedRule(work, cycle)
	return period, err
}
