package solve

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
)

// searchValuer finds values by search wherever the game has no formula.
type searchValuer struct {
	search *search.Search
	game   game.Game
}

func (v searchValuer) formula(s game.State) game.Valuer {
	if partly, ok := v.game.(game.PartValuer); ok && partly.Covers(s) {
		return partly
	}
	return nil
}

func (v searchValuer) Value(work *budget.Work, s game.State) (nat.Nat, claim.Basis, error) {
	if formula := v.formula(s); formula != nil {
		return formula.Value(work, s)
	}
	value, err := v.search.Value(work, v.game, s)
	return nat.FromInt(value), claim.Computed, err
}

func (v searchValuer) MovesTo(work *budget.Work, s game.State, wanted nat.Nat) game.MoveSeq {
	if formula := v.formula(s); formula != nil {
		return formula.MovesTo(work, s, wanted)
	}
	return func(yield func(game.Move, error) bool) {
		for move, err := range game.MovesOf(work, v.game, s) {
			var sum, value nat.Nat
			for i := 0; err == nil && i < len(move.Left); i++ {
				value, _, err = v.Value(work, move.Left[i])
				sum = sum.Xor(value)
			}
			if (err != nil || sum.Equal(wanted)) && !yield(move, err) || err != nil {
				return
			}
		}
	}
}

func (s *Solver) decideBySearch(work *budget.Work, units []unit, misere bool) (*decision, error) {
	p := make(game.Position, len(units))
	for i, u := range units {
		p[i] = game.Part{Game: u.game, States: []game.State{u.state}}
		// The search for a winner can pass a cycle or a mistake by. That for a value cannot.
		if misere && game.IsCustom(u.game) && s.searcher().ValueIsCheap(work, u.game, u.state) {
			if _, err := s.searcher().Value(work, u.game, u.state); err != nil {
				return nil, err
			}
		}
	}
	wins, err := s.searcher().FirstWins(work, p, misere)
	d := &decision{Verdict: game.Verdict{FirstWins: wins, Basis: claim.Computed, Reason: "an exhaustive search finds that every move loses"}}
	if wins {
		d.Reason = "an exhaustive search finds a move that leaves the opponent lost"
	}
	d.plays = func(yield func(game.Play, error) bool) {
		for play, err := range p.Plays(work) {
			var opponentWins bool
			if err == nil {
				opponentWins, err = s.searcher().FirstWins(work, p.After(play), misere)
			}
			if (err != nil || !opponentWins) && !yield(units[play.Part].play(play.Move), err) || err != nil {
				return
			}
		}
	}
	return d, err
}
