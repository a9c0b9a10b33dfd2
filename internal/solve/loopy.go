package solve

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
)

// A loopy game has a third result, the draw. It has no nim values, so it cannot be part of a sum.

func isLoopy(p game.Position) bool {
	return slices.ContainsFunc(p, func(part game.Part) bool { return part.Game.Form().Loopy })
}

// needEnding refuses a loopy game for a question that needs nim values.
func needEnding(g game.Game) error {
	if !g.Form().Loopy {
		return nil
	}
	return fault.Invalid.Advisef(fault.ListLosing,
		"%s is loopy, and a game that need not end has no nim values", g.Name())
}

func (s *Solver) searchLoopy(
	work *budget.Work, g game.Game, state game.State, misere bool, goal search.Goal,
) (search.Verdict, error) {
	verdict, err := searching(s, func(known *search.Search) (search.Verdict, error) {
		return known.Loopy(work, game.Graph(g), state, misere, goal)
	})
	if search.ReachedLimit(err) {
		err = fmt.Errorf("%s may be a draw, but that depends on positions beyond the search: %w",
			game.Alone(g, state).Brief(), err)
	}
	return verdict, err
}

var loopyReasons = map[search.Fate]string{
	search.Win:  "a search back from the ends of the game finds a move that leaves the opponent lost",
	search.Loss: "a search back from the ends of the game finds that every move loses",
	search.Draw: "neither player can force an end that wins, so with best play the game goes on for ever",
}

func (s *Solver) solveLoopy(work *budget.Work, p game.Position, o Options) (*Answer, error) {
	if len(p) > 1 || len(p[0].States) > 1 {
		return nil, fault.Invalid.Errorf("a sum with a loopy game in it is not solved: such a game has no nim " +
			"value, and who wins the sum does not follow from who wins its parts. Ask about one position at a time")
	}
	if o.Value {
		return nil, needEnding(p[0].Game)
	}
	if len(p[0].States) == 0 {
		return s.solveExactly(work, p, o)
	}
	verdict, err := s.loopyVerdict(work, p[0].Game, p[0].States[0], o)
	if err != nil {
		return nil, err
	}
	a := &Answer{
		Position:  p,
		Misere:    o.Misere,
		Basis:     claim.Computed,
		FirstWins: verdict.Fate == search.Win,
		Draw:      verdict.Fate == search.Draw,
		Reason:    loopyReasons[verdict.Fate],
	}
	if o.Length && !a.Draw {
		a.Length = &verdict.Length
	}
	if verdict.HasBest && !o.NoMoves {
		err = s.addLoopyPlays(work, a, verdict, o)
	}
	if err == nil && o.Explain {
		a.Explanation.Steps = append(definitionOfWinning(o.Misere), "Any other position is a draw.")
		if verdict.Fate == search.Loss {
			err = s.addReplies(work, a)
		}
	}
	return a, err
}

// loopyVerdict tries for the quickest win even if no length is asked for: to leave a lost
// position is not enough, since such moves could go round for ever.
func (s *Solver) loopyVerdict(work *budget.Work, g game.Game, state game.State, o Options) (search.Verdict, error) {
	if o.Length {
		return s.searchLoopy(work, g, state, o.Misere, search.HowLong)
	}
	verdict, err := s.searchLoopy(work, g, state, o.Misere, search.WhoWins)
	if err != nil || verdict.Fate != search.Win || o.NoMoves {
		return verdict, err
	}
	quickest, err := s.searchLoopy(work, g, state, o.Misere, search.HowLong)
	if search.ReachedLimit(err) {
		return verdict, nil
	}
	return quickest, err
}

// addLoopyPlays puts the verdict's own move first.
func (s *Solver) addLoopyPlays(work *budget.Work, a *Answer, verdict search.Verdict, o Options) error {
	best, err := firstPlay(a.Position.Plays(work), func(play game.Play) (bool, error) {
		return game.SameResult(play.Move, game.Move{Left: verdict.Best}), nil
	})
	if err != nil {
		return err
	}
	if a.Draw {
		a.Drawing = &best
		return nil
	}
	wins := func(play game.Play) (bool, error) {
		if len(play.Left) == 0 {
			return !o.Misere, nil
		}
		after, err := s.searchLoopy(work, a.Position[0].Game, play.Left[0], o.Misere, search.IsItLost)
		return after.Fate == search.Loss, err
	}
	return a.collect(startingWith(best, game.Where(a.Position.Plays(work), wins)), o)
}

// Outcome is how a position goes for the player to move.
type Outcome uint8

// The outcomes, from the worst to the best.
const (
	Lost Outcome = iota
	Drawn
	Won
)

// Outcome decides one state of a loopy game.
func (s *Solver) Outcome(work *budget.Work, g game.Game, state game.State, misere bool) (Outcome, error) {
	verdict, err := s.searchLoopy(work, g, state, misere, search.WhoWins)
	switch verdict.Fate {
	case search.Win:
		return Won, err
	case search.Draw:
		return Drawn, err
	}
	return Lost, err
}
