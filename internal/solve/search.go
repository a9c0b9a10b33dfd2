package solve

import (
	"errors"
	"math"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/packed"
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
	s.search, s.packed, s.inherited = nil, packedSearches{}, false
}

// movesSeen returns roughly how many moves this solver's searches have looked at.
func (s *Solver) movesSeen() int64 {
	seen := s.movesDropped + s.packed.movesSeen()
	if s.search != nil {
		seen += s.search.MovesSeen()
	}
	return seen
}

// searchBytes returns roughly how much memory the searches hold.
func (s *Solver) searchBytes() int64 {
	held := s.packed.bytes()
	if s.search != nil {
		held += s.search.Bytes()
	}
	return held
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
//
// A search for the winner visits only some of the same states. So that goes first, and if even it is
// long, no time is spent on values, and the work that was done is the start of the real search.
func (s *Solver) valueIsCheap(work *budget.Work, u unit, misere bool) bool {
	const margin = 1 << 12 // by which the general search may overrun
	identity := game.Identity(u.game)
	if s.winnerOnly && s.dearValues[identity] {
		return false
	}
	cheaply := func(known *packed.Search, words []int64) (uint32, error) {
		return known.CheapEntry(work, words, search.CheapMoves+margin)
	}
	_, err := s.askPacked(u.game, u.state, packedKey{identity, packed.Winners, misere}, cheaply)
	if !errors.Is(err, fault.Undecided) {
		_, err = s.askPacked(u.game, u.state, packedKey{identity, packed.Values, false}, cheaply)
	}
	if errors.Is(err, errors.ErrUnsupported) {
		graph := game.Graph(u.game)
		_, err = searching(s, func(known *search.Search) (int, error) { return known.CheapValue(work, graph, u.state) })
	}
	_, hasLimit := errors.AsType[search.LimitError](err)
	if hasLimit {
		if s.dearValues == nil {
			s.dearValues = map[any]bool{}
		}
		s.dearValues[identity] = true
	}
	return !hasLimit
}

func sumOf(p game.Position) []search.Part {
	sum := make([]search.Part, len(p))
	for i, part := range p {
		sum[i] = search.Part{Game: game.Graph(part.Game), States: part.States}
	}
	return sum
}

// searchForWinner needs nim values only for a sum, or once a move leaves one.
func (s *Solver) searchForWinner(work *budget.Work, p game.Position, misere bool) (bool, error) {
	failure := errors.ErrUnsupported
	if len(p) == 1 && isPackable(p[0].Game) {
		var entry uint32
		entry, failure = s.winnerByPacked(work, p[0], misere)
		if failure == nil {
			return entry != 0, nil
		}
	}
	return afterPacked(work, failure, false, func(work *budget.Work) (bool, error) {
		return searching(s, func(known *search.Search) (bool, error) { return known.FirstWins(work, sumOf(p), misere) })
	})
}

// winnerByPacked returns 0 if the player to move loses.
func (s *Solver) winnerByPacked(work *budget.Work, part game.Part, misere bool) (sum uint32, err error) {
	identity, err := game.Identity(part.Game), packed.ErrSplits
	if len(part.States) == 1 {
		sum, err = s.entryByPacked(work, part.Game, part.States[0], packedKey{identity, packed.Winners, misere})
	}
	if misere || !errors.Is(err, packed.ErrSplits) {
		return sum, err
	}
	for _, state := range part.States {
		value, err := s.entryByPacked(work, part.Game, state, packedKey{identity, packed.Values, false})
		if err != nil {
			return 0, err
		}
		sum ^= value
	}
	return sum, nil
}

// searchValuer finds values by search wherever the game has no formula.
type searchValuer struct {
	solver  *Solver
	game    game.Game
	key     packedKey
	refusal error // of a game that has no values
}

func (v *searchValuer) formula(s game.State) (formula game.Valuer, found bool) {
	partly, ok := v.game.(game.PartValuer)
	return partly, ok && partly.Covers(s)
}

func (v *searchValuer) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if formula, found := v.formula(s); found {
		return formula.Value(work, s)
	}
	if v.refusal != nil {
		return nat.Zero, 0, v.refusal
	}
	entry, failure := v.solver.entryByPacked(work, v.game, s, v.key)
	if failure == nil {
		return nat.New(uint64(entry)), claim.Computed, nil
	}
	value, err := afterPacked(work, failure, true, func(work *budget.Work) (int, error) {
		graph := game.Graph(v.game)
		return searching(v.solver, func(known *search.Search) (int, error) { return known.Value(work, graph, s) })
	})
	return nat.FromInt(value), claim.Computed, err
}

func (v *searchValuer) MovesTo(work *budget.Work, s game.State, wanted nat.Nat) game.MoveSeq {
	if formula, found := v.formula(s); found {
		return formula.MovesTo(work, s, wanted)
	}
	if entry := wanted.Clamp(); entry <= math.MaxUint32 {
		u := unit{game: v.game, state: s}
		if moves, found := v.solver.movesByPacked(work, u, packed.Values, false, uint32(entry), 0); found {
			return moves
		}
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
		if misere && !hasValues(u.game) && s.valueIsCheap(work, u, true) {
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
		for play, err := range s.winningPlays(work, p, misere) {
			if !yield(units[play.Part].play(play.Move), err) {
				return
			}
		}
	}
	return &decision{verdict, plays}, nil
}

// winningPlays tries the moves in order, so that the first is found soon. Where they are very
// many, to put them in order would cost more than to search them all.
func (s *Solver) winningPlays(work *budget.Work, p game.Position, misere bool) game.PlaySeq {
	const veryMany = 1 << 14
	if len(p) == 1 {
		u := unit{game: p[0].Game, state: p[0].States[0]}
		if moves, found := s.movesByPacked(work, u, packed.Winners, misere, 0, veryMany); found {
			return func(yield func(game.Play, error) bool) {
				moves(func(move game.Move, err error) bool { return yield(u.play(move), err) })
			}
		}
	}
	return game.Where(p.Plays(work), func(play game.Play) (bool, error) {
		opponentWins, err := s.searchForWinner(work, p.After(play), misere)
		return !opponentWins, err
	})
}
