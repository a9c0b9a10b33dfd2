package builtin

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/subtract"
	"example.com/takeaway/internal/game"
)

// subtraction is take:SET for a set with no formula. It is solved by a period
// that is found and proven, or else by computing up to the heap.
//
// A heap's entry depends only on the window of heaps within the largest take below it, so
// a window that comes again proves a period, and a heap's window shows all its moves. Values,
// winners and misère winners each have a view, since winners often repeat far sooner.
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

// view is the entries of the game for one subject.
type view struct {
	*subtract.Sequence
	set  subtract.Set
	rule string // once it has been stated
}

func (g *subtraction) Fresh() game.Game { return &subtraction{takeSet: g.takeSet} }

func (g *subtraction) view(work *budget.Work, of claim.Subject) (*view, error) {
	if g.views[of] == nil {
		var set subtract.Set
		for _, r := range g.ranges {
			set = append(set, subtract.Span{Lo: r.lo.Clamp(), Hi: r.hi.Clamp()})
		}
		sequence, err := subtract.NewSequence(work, set, of)
		if err != nil {
			return nil, err
		}
		g.views[of] = &view{Sequence: sequence, set: set}
	}
	return g.views[of], nil
}

func (g *subtraction) isStuck(n nat.Nat) bool { return n.Less(g.ranges[0].lo) }

// entry returns heap n's entry, and the view that gave it. A heap with no move needs none.
func (g *subtraction) entry(work *budget.Work, of claim.Subject, n nat.Nat) (uint32, *view, error) {
	switch {
	case g.isStuck(n) && of.Misere():
		return 1, nil, nil
	case g.isStuck(n):
		return 0, nil, nil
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

// basis is that of an entry from the view. A nil view stands for a heap with no move.
func (v *view) basis() claim.Basis {
	if v == nil {
		return claim.Proven
	}
	if _, hasPeriod := v.Known(); hasPeriod {
		return claim.Proven
	}
	return claim.Computed
}

// Prepare visits many heaps in one walk, which matters when the period is too long to keep.
func (g *subtraction) Prepare(work *budget.Work, states []game.State) error {
	_, v, err := g.entry(work, claim.Values, largestHeap(states))
	if err != nil || v == nil || len(states) == 1 || v.Kept() {
		return err
	}
	heaps := make([]int, len(states))
	for i, s := range states {
		heaps[i], err = v.Reduce(work, s[0])
		if err != nil {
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
	return g.movesToEntry(work, claim.Values, s, value)
}

// movesToEntry yields the takes that leave the wanted entry, read from the heap's one window.
func (g *subtraction) movesToEntry(work *budget.Work, of claim.Subject, s game.State, wanted nat.Nat) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		if g.isStuck(s[0]) {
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
		for _, takes := range v.set {
			for take := takes.Lo; take <= min(takes.Hi, s[0].Clamp()); take++ {
				if wanted.Is(uint64(window.After(take))) && !yield(game.Taking(s, 0, nat.FromInt(take)), nil) {
					return
				}
			}
		}
	}
}

// Decide answers for a lone heap, which needs no nim value. A sum is left to the values.
func (g *subtraction) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 || g.isStuck(states[0][0]) {
		return nil, nil
	}
	n, of := states[0][0], claim.OutcomesOf(misere)
	entry, v, err := g.entry(work, of, n)
	if err != nil {
		return nil, err
	}
	verdict := &game.Verdict{
		FirstWins: entry != 0,
		Basis:     v.basis(),
		Moves:     g.movesToEntry(work, of, states[0], nat.Zero),
	}
	cycle, hasPeriod := v.Known()
	if !hasPeriod {
		verdict.Reason = computedReason(n, verdict.FirstWins)
		return verdict, nil
	}
	rule, err := v.statedRule(work, cycle)
	if err != nil {
		return nil, err
	}
	verdict.Reason = periodicReason(n, cycle, rule)
	verdict.Explain = func() game.Explanation {
		steps := append(g.explainRule(rule, misere), "Why the pattern lasts: "+v.proof(cycle)+".")
		return game.Explanation{Steps: steps}
	}
	return verdict, nil
}

func (g *subtraction) Losing(
	work *budget.Work, from, to nat.Nat, misere bool, yield func(game.State) bool,
) (claim.Basis, error) {
	of := claim.OutcomesOf(misere)
	_, v, err := g.entry(work, of, to) // looks for the period once, for the whole range
	if err != nil {
		return 0, err
	}
	for heap := range between(from, to) {
		entry, _, err := g.entry(work, of, heap)
		if err != nil {
			return 0, err
		}
		if entry == 0 && !yield(game.State{heap}) {
			break
		}
	}
	return v.basis(), nil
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
	found := game.Period{
		Preperiod: nat.FromInt(cycle.Preperiod),
		Period:    nat.FromInt(cycle.Period),
		Basis:     claim.Proven,
		Proof:     v.proof(cycle),
	}
	if of == claim.Values {
		// The winners repeat no later than the values do, so this search succeeds too.
		v, cycle, err = g.cycle(work, claim.Outcomes)
		if err != nil {
			return game.Period{}, err
		}
	}
	found.Rule, err = v.statedRule(work, cycle)
	return found, err
}
