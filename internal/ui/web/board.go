package web

import (
	"errors"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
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

	// StartGame is the game that is played once a start is chosen, if the answer has starts.
	StartGame string `json:"start_game,omitempty"`
	// Columns says that the winner can be read from the heaps in binary.
	Columns bool `json:"columns,omitempty"`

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
	// Matches says that the takes come from a fixed set, as in the matchstick games.
	Matches bool `json:"matches,omitempty"`
}

func (j *job) board() error {
	p, err := j.positionAfterMove()
	if err != nil {
		return err
	}
	a, err := j.solver.Solve(j.work, p, solve.Options{Misere: j.Misere, Explain: true})
	if err != nil {
		return err
	}
	b := board{Position: p.String(), Heaps: []boardHeap{}, Legal: []report.Move{}, Answer: report.NewSolved(a, true)}
	for _, part := range p {
		b.Rules = append(b.Rules, part.Game.Rules())
	}
	for _, heap := range play.Heaps(p) {
		_, subtracts := p[heap.Part].Game.(game.Subtractor)
		b.Heaps = append(b.Heaps, boardHeap{
			Game:    p[heap.Part].Game.Name(),
			Part:    heap.Part,
			Heap:    heap.State + heap.Index,
			Size:    heap.Size,
			Limit:   heap.Limit,
			Matches: subtracts,
		})
	}
	b.Columns = len(b.Heaps) > 0 && solve.NimSumDecides(p, j.Misere)
	if played, hasStarts := solve.FirstStart(p); hasStarts {
		b.StartGame = played[0].Game.Name()
	} else if err := j.addMoves(&b, p); err != nil {
		return err
	}
	return j.write(b)
}

func (j *job) positionAfterMove() (game.Position, error) {
	const mostHeaps, mostCharacters = 100, 5000
	p, err := j.parser.Position(j.Position)
	if err != nil {
		return nil, err
	}
	if heaps, characters := p.Size(); heaps > mostHeaps || characters > mostCharacters {
		return nil, fault.TooLarge.Errorf("the page plays up to %d heaps, and %d digits in all",
			mostHeaps, mostCharacters)
	}
	if j.Move == "" {
		return p, nil
	}
	move, err := play.Parse(j.work, p, j.Move)
	if err != nil {
		return nil, err
	}
	return p.After(move), nil
}

func (j *job) addMoves(b *board, p game.Position) error {
	const mostMoves, largestPictured = 600, 200
	plays, more, err := p.FirstPlays(j.work, mostMoves)
	if err != nil || len(plays) == 0 {
		return err
	}
	b.More = more
	for _, move := range plays {
		b.Legal = append(b.Legal, report.NewMove(p, move, true))
	}
	choice, _, err := j.solver.Choose(j.work, p, j.Misere)
	if err != nil {
		return err
	}
	b.Choice = new(report.NewMove(p, choice, true))
	if len(b.Heaps) != 1 || b.Heaps[0].Size.Clamp() > largestPictured {
		return nil
	}
	return j.addPicture(b, p[b.Heaps[0].Part].Game, b.Heaps[0].Size)
}

// addPicture adds what the page can draw of why one heap is won or lost.
func (j *job) addPicture(b *board, g game.Game, heap nat.Nat) error {
	if _, subtracts := g.(game.Subtractor); subtracts {
		return j.addLosing(b, g, heap)
	}
	terms, err := j.solver.Terms(j.work, g, heap, j.Misere)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	if err != nil {
		return err
	}
	b.Terms = slices.Collect(terms.Of(heap))
	return nil
}

// addLosing adds the period too, if that is short enough to draw.
func (j *job) addLosing(b *board, g game.Game, heap nat.Nat) error {
	nearby := j.work.With(func(limits *budget.Limits) { limits.Reach = 1000 })
	if proven, err := j.solver.Period(nearby, g, claim.OutcomesOf(j.Misere)); err == nil {
		b.Period, b.Preperiod = &proven.Period, &proven.Preperiod
	}
	_, err := j.solver.Losing(j.work, g, solve.Range{To: heap}, j.Misere, func(s game.State) bool {
		b.Losing = append(b.Losing, s[0])
		return true
	})
	return err
}
