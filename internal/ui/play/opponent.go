package play

import (
	"cmp"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// How hard the solver tries in a lost position, where no choice is wrong.
const (
	mostSearchSteps      = 30_000
	mostSearchCharacters = 200 // of a position, whose text is its key
	mostPlaysCompared    = 1000
)

// Choose returns a winning play if there is one, and otherwise one that makes the
// game last, so that the player has the most chances to err. The position must have a move.
func Choose(work *budget.Work, s *solve.Solver, p game.Position, misere bool) (play game.Play, wins bool, err error) {
	solved, err := s.Solve(work, p, solve.Options{Misere: misere})
	if err != nil {
		return game.Play{}, false, err
	}
	if len(solved.Plays) > 0 {
		return solved.Plays[0], true, nil
	}
	e := endgame{work: work, misere: misere, known: map[string]ending{}, stepsLeft: mostSearchSteps}
	if longest, found := e.search(p); found {
		return longest.play, false, nil
	}
	play, err = smallestPlay(work, p)
	return play, false, err
}

// smallestPlay stands in for a search: of the first plays, it returns the one that takes
// least, and of those the one from the largest heap.
func smallestPlay(work *budget.Work, p game.Position) (game.Play, error) {
	plays, _, err := Legal(work, p, mostPlaysCompared)
	if err != nil {
		return game.Play{}, err
	}
	heapSize := func(play game.Play) nat.Nat {
		state := p[play.Part].States[play.State]
		if play.Heap >= len(state) {
			return nat.Zero // a user's rules may allow a move from a state with no heaps
		}
		return state[play.Heap]
	}
	return slices.MinFunc(plays, func(a, b game.Play) int {
		return cmp.Or(a.Take.Cmp(b.Take), heapSize(b).Cmp(heapSize(a)))
	}), nil
}

// ending is how a game goes when the winner hurries and the loser delays.
type ending struct {
	firstWins bool
	moves     int
	play      game.Play // the first of them
}

// beats reports whether the player to move prefers this ending to another.
func (e ending) beats(other ending) bool {
	switch {
	case e.firstWins != other.firstWins:
		return e.firstWins
	case e.firstWins:
		return e.moves < other.moves
	}
	return e.moves > other.moves
}

// endgame finds endings by searching whole positions, since the length of a sum does
// not follow from its parts' nim values. Each play that it tries costs a step.
type endgame struct {
	work      *budget.Work
	misere    bool
	known     map[string]ending
	stepsLeft int
}

// search returns the ending of a position, unless that is too large to search.
func (e *endgame) search(p game.Position) (best ending, found bool) {
	_, characters := p.Size()
	if characters > mostSearchCharacters {
		return ending{}, false
	}
	key := p.String()
	if known, ok := e.known[key]; ok {
		return known, true
	}
	best = ending{firstWins: e.misere} // if there is no move
	for play, err := range p.Plays(e.work) {
		e.stepsLeft--
		if err != nil || e.stepsLeft < 0 {
			return ending{}, false
		}
		reply, found := e.search(p.After(play))
		if !found {
			return ending{}, false
		}
		option := ending{firstWins: !reply.firstWins, moves: reply.moves + 1, play: play}
		if best.moves == 0 || option.beats(best) {
			best = option
		}
	}
	e.known[key] = best
	return best, true
}
