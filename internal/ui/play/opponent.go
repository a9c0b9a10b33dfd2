// Package play is a game against the solver: its choice of move, and the player's moves as text.
package play

import (
	"cmp"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// Legal returns the first legal plays, and whether there are more.
func Legal(work *budget.Work, p game.Position, most int) (plays []game.Play, more bool, err error) {
	for play, err := range p.Plays(work) {
		if err != nil || len(plays) == most {
			return plays, true, err
		}
		plays = append(plays, play)
	}
	return plays, false, nil
}

// Choose returns a winning play if there is one, and otherwise one that makes the
// game last. The position must have a move.
func Choose(work *budget.Work, s *solve.Solver, p game.Position, misere bool) (play game.Play, wins bool, err error) {
	a, err := s.Solve(work, p, solve.Options{Misere: misere})
	if err != nil {
		return play, false, err
	}
	if len(a.Plays) > 0 {
		return a.Plays[0], true, nil
	}
	e := endgame{work: work, misere: misere, lengths: map[string]length{}, steps: 30_000}
	if l, known := e.length(p); known {
		return l.best, false, nil
	}
	plays, _, err := Legal(work, p, 1000)
	if err != nil {
		return play, false, err
	}
	// Too large to search: take as little as can be, from the largest heap.
	size := func(play game.Play) nat.Nat {
		if s := p[play.Part].States[play.State]; play.Heap < len(s) {
			return s[play.Heap]
		}
		return nat.Zero
	}
	return slices.MinFunc(plays, func(a, b game.Play) int { return cmp.Or(a.Take.Cmp(b.Take), size(b).Cmp(size(a))) }), false, nil
}

// length is how a game goes when the winner hurries and the loser delays.
type length struct {
	firstWins bool
	moves     int
	best      game.Play
}

type endgame struct {
	work    *budget.Work
	misere  bool
	lengths map[string]length
	steps   int
}

func (e *endgame) length(p game.Position) (l length, known bool) {
	if _, characters := p.Size(); characters > 200 {
		return l, false
	}
	key := p.String()
	if l, known = e.lengths[key]; known {
		return l, true
	}
	l.firstWins = e.misere
	for play, err := range p.Plays(e.work) {
		if e.steps--; err != nil || e.steps < 0 {
			return l, false
		}
		next, known := e.length(p.After(play))
		if !known {
			return l, false
		}
		option := length{!next.firstWins, next.moves + 1, play}
		if l.moves == 0 || option.firstWins && (!l.firstWins || option.moves < l.moves) || !l.firstWins && option.moves > l.moves {
			l = option
		}
	}
	e.lengths[key] = l
	return l, true
}
