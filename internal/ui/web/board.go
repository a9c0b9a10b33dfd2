package web

import (
	"cmp"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/ui/play"
	"example.com/takeaway/internal/ui/report"
)

// board is all that the page needs to draw a position and to play on from it.
type board struct {
	Position string        `json:"position"`
	Rules    []string      `json:"rules"`
	Heaps    []boardHeap   `json:"heaps"`
	Legal    []report.Move `json:"legal"`
	More     bool          `json:"more"`
	Choice   *report.Move  `json:"choice,omitempty"`
	Answer   report.Solved `json:"answer"`

	// For the picture of one small heap.
	Terms     []nat.Nat `json:"terms,omitempty"`
	Losing    []nat.Nat `json:"losing,omitempty"`
	Period    *nat.Nat  `json:"period,omitempty"`
	Preperiod *nat.Nat  `json:"preperiod,omitempty"`
}

type boardHeap struct {
	Game  string   `json:"game"`
	Part  int      `json:"part"`
	Heap  int      `json:"heap"`
	Size  nat.Nat  `json:"size"`
	Limit *nat.Nat `json:"limit,omitempty"`
}

func (j *job) board(work *budget.Work) (any, error) {
	const mostHeaps, mostMoves = 100, 600
	p, err := j.parser.Position(j.Position)
	if heaps, characters := p.Size(); err != nil || heaps > mostHeaps || characters > 5000 {
		return nil, cmp.Or(err, fault.TooLarge.Errorf("the page plays up to %d heaps, and 5000 digits in all", mostHeaps))
	}
	if j.Move != "" {
		move, err := play.Parse(work, p, j.Move)
		if err != nil {
			return nil, err
		}
		p = p.After(move)
	}
	b := board{Position: p.String(), Heaps: []boardHeap{}, Legal: []report.Move{}}
	if b.Answer, err = report.Solve(work, &j.solver, p, report.Question{Options: solve.Options{Misere: j.Misere, Explain: true}}, true); err != nil {
		return nil, err
	}
	for _, part := range p {
		b.Rules = append(b.Rules, builtin.RulesOf(part.Game))
	}
	for _, heap := range play.Heaps(p) {
		b.Heaps = append(b.Heaps, boardHeap{p[heap.Part].Game.Name(), heap.Part, heap.State + heap.Index, heap.Size, heap.Limit})
	}
	if solve.IsRing(p) {
		return b, nil
	}
	plays, more, err := play.Legal(work, p, mostMoves)
	if b.More = more; err != nil || len(plays) == 0 {
		return b, err
	}
	for _, move := range plays {
		b.Legal = append(b.Legal, report.NewMove(p, move, true))
	}
	choice, _, err := play.Choose(work, &j.solver, p, j.Misere)
	if err != nil {
		return nil, err
	}
	b.Choice = new(report.NewMove(p, choice, true))
	if len(b.Heaps) == 1 && b.Heaps[0].Size.Clamp() <= 200 {
		err = j.addPicture(work, &b, p[0].Game, b.Heaps[0])
	}
	return b, err
}

func (j *job) addPicture(work *budget.Work, b *board, g game.Game, heap boardHeap) error {
	if heap.Limit != nil {
		if j.Misere {
			heap.Size = heap.Size.Dec()
		}
		ladder := builtin.LadderOf(g)
		if err := ladder.Reach(work, heap.Size); err != nil {
			return err
		}
		b.Terms = slices.Collect(ladder.Terms(heap.Size))
		return nil
	}
	if game.IsCustom(g) || !strings.HasPrefix(g.Name(), "take:") {
		return nil
	}
	limits := work.Limits
	limits.Reach = 1000
	if period, err := j.solver.Period(budget.Start(work.Context(), limits), g, claim.OutcomesOf(j.Misere)); err == nil {
		b.Period, b.Preperiod = &period.Period, &period.Preperiod
	}
	_, err := j.solver.Losing(work, g, solve.Range{To: heap.Size}, j.Misere, func(s game.State) bool {
		b.Losing = append(b.Losing, s[0])
		return true
	})
	return err
}
