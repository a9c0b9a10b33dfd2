package solve

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
)

// decision is a verdict on a whole position.
type decision struct {
	game.Verdict
	plays game.PlaySeq // the winning ones; nil if there is no move
}

// unit is one state of a position, with the solver's own copy of its game.
type unit struct {
	part, index int
	game        game.Game
	state       game.State
}

func (u unit) play(m game.Move) game.Play { return game.Play{Part: u.part, State: u.index, Move: m} }

// liveUnits returns the states that have a move. The others affect nothing.
func (s *Solver) liveUnits(work *budget.Work, p game.Position) ([]unit, error) {
	const mostReserved = 1 << 20
	heaps, _ := p.Size()
	units := make([]unit, 0, min(heaps, mostReserved))
	for i, part := range p {
		if err := needOneAnswer(part.Game); err != nil {
			return nil, err
		}
		g := s.own(part.Game)
		for j, state := range part.States {
			live, err := game.CanMove(work, g, state)
			if err != nil {
				return nil, err
			}
			if live {
				units = append(units, unit{i, j, g, state})
			}
		}
	}
	return units, nil
}

// decide chooses the exact method.
func (s *Solver) decide(work *budget.Work, units []unit, misere bool) (*decision, error) {
	if work.Cancelled() {
		return nil, work.Stopped("before the position was decided")
	}
	if len(units) == 0 {
		stuck := game.Verdict{FirstWins: misere, Basis: claim.Proven, Reason: "the player to move has no move"}
		return &decision{Verdict: stuck}, nil
	}
	if d, err := decideByTheorem(work, units, misere); d != nil || err != nil {
		return d, err
	}
	if misere {
		return s.decideBySearch(work, units, true)
	}
	// A lone state needs no value, and to search for its winner can be far shorter.
	isLone := len(units) == 1 && !hasValues(units[0].game)
	if isLone && !s.needsValue && !s.valueIsCheap(work, units[0], false) {
		return s.decideBySearch(work, units, false)
	}
	return s.decideByValues(work, units)
}

// hasValues reports whether a game knows any of its nim values without a search.
func hasValues(g game.Game) bool {
	_, knows := g.(game.Valuer)
	return knows
}

// decideByTheorem returns nil unless the units are of one game whose theorem covers them.
func decideByTheorem(work *budget.Work, units []unit, misere bool) (*decision, error) {
	decider, ok := units[0].game.(game.Decider)
	if !ok {
		return nil, nil
	}
	states := make([]game.State, len(units))
	for i, u := range units {
		startsPart := i > 0 && u.part != units[i-1].part
		if startsPart && game.Identity(u.game) != game.Identity(units[0].game) {
			return nil, nil
		}
		states[i] = u.state
	}
	v, err := decider.Decide(work, states, misere)
	if v == nil || err != nil {
		return nil, err
	}
	plays := func(yield func(game.Play, error) bool) {
		for move, err := range v.Moves {
			u := units[0]
			if len(units) > 1 { // the move's Heap is then the index of its state
				u = units[move.Heap]
				move.Heap = 0
			}
			if !yield(u.play(move), err) {
				return
			}
		}
	}
	return &decision{*v, plays}, nil
}
