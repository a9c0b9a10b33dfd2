package solve

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
)

func (s *Solver) searcher() *search.Search {
	if s.search == nil {
		s.search = search.New()
	}
	return s.search
}

func (s *Solver) dropSearch() {
	s.movesDropped = s.movesSeen()
	s.search, s.inherited = nil, false
}

// movesSeen returns roughly how many moves this solver's searches have looked at.
func (s *Solver) movesSeen() int64 {
	if s.search == nil {
		return s.movesDropped
	}
	return s.movesDropped + s.search.MovesSeen()
}

// searching runs a question on the search, and never leaves that full. If earlier
// questions had taken some of the room, it tries again with all of it.
func searching[T any](s *Solver, question func(*search.Search) (T, error)) (T, error) {
	for {
		result, err := question(s.searcher())
		if limit, reached := errors.AsType[search.LimitError](err); !reached || !limit.Full {
			return result, err
		}
		wasShared := s.inherited
		s.dropSearch()
		if !wasShared {
			return result, err
		}
	}
}

// valueIsCheap is false only if a short search for the value was too short.
func (s *Solver) valueIsCheap(work *budget.Work, u unit) bool {
	graph := game.Graph(u.game)
	_, err := searching(s, func(known *search.Search) (int, error) { return known.CheapValue(work, graph, u.state) })
	return !search.ReachedLimit(err)
}

func (s *Solver) searchForWinner(work *budget.Work, p game.Position, misere bool) (bool, error) {
	sum := make([]search.Part, len(p))
	for i, part := range p {
		sum[i] = search.Part{Game: game.Graph(part.Game), States: part.States}
	}
	return searching(s, func(known *search.Search) (bool, error) { return known.FirstWins(work, sum, misere) })
}

// searchValuer finds values by search wherever the game has no formula.
type searchValuer struct {
	solver *Solver
	game   game.Game
	graph  search.Game
}

func (v searchValuer) formula(s game.State) (formula game.Valuer, found bool) {
	partly, ok := v.game.(game.PartValuer)
	return partly, ok && partly.Covers(s)
}

func (v searchValuer) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if formula, found := v.formula(s); found {
		return formula.Value(work, s)
	}
	value, err := searching(v.solver, func(known *search.Search) (int, error) { return known.Value(work, v.graph, s) })
	return nat.FromInt(value), claim.Computed, err
}

func (v searchValuer) MovesTo(work *budget.Work, s game.State, wanted nat.Nat) game.MoveSeq {
	if formula, found := v.formula(s); found {
		return formula.MovesTo(work, s, wanted)
	}
	return game.Where(v.game.Moves(work, s), func(m game.Move) (bool, error) {
		var sum nat.Nat
		for _, left := range m.Left {
			value, _, err := v.Value(work, left)
			if err != nil {
				return false, err
			}
			sum = sum.Xor(value)
		}
		return sum.Equal(wanted), nil
	})
}

// decideBySearch treats the units as one position, since in misère play the winner of a sum
// does not follow from its parts. A move wins just when the search finds its result lost.
func (s *Solver) decideBySearch(work *budget.Work, units []unit, misere bool) (*decision, error) {
	p := make(game.Position, len(units))
	for i, u := range units {
		p[i] = game.Part{Game: u.game, States: []game.State{u.state}}
		// Rules with no theory may hold a cycle or a mistake. The search for a winner
		// can pass one by; that for a value cannot.
		if misere && !hasValues(u.game) && s.valueIsCheap(work, u) {
			if _, _, err := s.valuer(u.game).Value(work, u.state); err != nil {
				return nil, err
			}
		}
	}
	wins, err := s.searchForWinner(work, p, misere)
	if err != nil {
		return nil, err
	}
	verdict := game.Verdict{FirstWins: wins, Basis: claim.Computed}
	verdict.Reason = "an exhaustive search finds that every move loses"
	if wins {
		verdict.Reason = "an exhaustive search finds a move that leaves the opponent lost"
	}
	plays := func(yield func(game.Play, error) bool) {
		for play, err := range p.Plays(work) {
			var opponentWins bool
			if err == nil {
				opponentWins, err = s.searchForWinner(work, p.After(play), misere)
			}
			if err != nil {
				yield(game.Play{}, err)
				return
			}
			if !opponentWins && !yield(units[play.Part].play(play.Move), nil) {
				return
			}
		}
	}
	return &decision{verdict, plays}, nil
}
