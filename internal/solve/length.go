package solve

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
)

// length returns how many moves a position lasts, when the winner hurries and the loser delays.
func (s *Solver) length(work *budget.Work, p game.Position, misere bool) (int, error) {
	failure := errors.ErrUnsupported
	if len(p) == 1 && len(p[0].States) == 1 {
		var length uint32
		key := packedKey{game.Identity(p[0].Game), packed.Lengths, misere}
		length, failure = s.entryByPacked(work, p[0].Game, p[0].States[0], key)
		if failure == nil {
			return int(length), nil
		}
	}
	return afterPacked(work, failure, true, func(work *budget.Work) (int, error) {
		return searching(s, func(known *search.Search) (int, error) { return known.Length(work, sumOf(p), misere) })
	})
}

// addLength returns the winning plays with a quickest one first.
func (s *Solver) addLength(work *budget.Work, a *Answer, winning game.PlaySeq) (game.PlaySeq, error) {
	length, err := s.length(work, a.Position, a.Misere)
	if err != nil {
		return nil, err
	}
	a.Length = &length
	if length > 0 {
		a.Basis = a.Basis.And(claim.Computed)
	}
	if !a.FirstWins || winning == nil {
		return winning, nil
	}
	quickest, err := firstPlay(winning, func(play game.Play) (bool, error) {
		rest, err := s.length(work, a.Position.After(play), a.Misere)
		return rest == length-1, err
	})
	return startingWith(quickest, winning), err
}
