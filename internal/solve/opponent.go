package solve

import (
	"cmp"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Choose returns a winning play if there is one, and otherwise one that keeps a draw or
// makes the game last. The position must have a move.
func (s *Solver) Choose(work *budget.Work, p game.Position, misere bool) (play game.Play, wins bool, err error) {
	const movesSearched = 30_000
	a, err := s.Solve(work, p, Options{Misere: misere})
	if err != nil {
		return play, false, err
	}
	if len(a.Plays) > 0 {
		return a.Plays[0], true, nil
	}
	if a.Drawing != nil {
		return *a.Drawing, false, nil
	}
	e := endgame{work: work, misere: misere, known: map[string]bestPlay{}, movesLeft: movesSearched}
	if best, found := e.search(p); found {
		return best.play, false, nil
	}
	play, err = leastTake(work, p)
	return play, false, err
}

// leastTake takes as little as can be, from the largest heap.
func leastTake(work *budget.Work, p game.Position) (game.Play, error) {
	const playsCompared = 1000
	plays, _, err := p.FirstPlays(work, playsCompared)
	if err != nil {
		return game.Play{}, err
	}
	heapOf := func(play game.Play) nat.Nat {
		if state := p[play.Part].States[play.State]; play.Heap < len(state) {
			return state[play.Heap]
		}
		return nat.Zero
	}
	return slices.MinFunc(plays, func(a, b game.Play) int {
		return cmp.Or(a.Take.Cmp(b.Take), heapOf(b).Cmp(heapOf(a)))
	}), nil
}

// bestPlay is how a game goes when the winner hurries and the loser delays.
type bestPlay struct {
	firstWins bool
	length    int // in moves of both players
	play      game.Play
}

func (b bestPlay) beats(other bestPlay) bool {
	switch {
	case b.firstWins != other.firstWins:
		return b.firstWins
	case b.firstWins:
		return b.length < other.length
	}
	return b.length > other.length
}

// endgame searches whole small positions, since the length of a sum does not follow from its parts.
type endgame struct {
	work      *budget.Work
	misere    bool
	known     map[string]bestPlay
	movesLeft int
}

// search reports false if the position is too large.
func (e *endgame) search(p game.Position) (best bestPlay, found bool) {
	const longestPosition = 200
	if _, characters := p.Size(); characters > longestPosition {
		return best, false
	}
	key := p.String()
	if known, ok := e.known[key]; ok {
		return known, true
	}
	best.firstWins = e.misere
	for play, err := range p.Plays(e.work) {
		e.movesLeft--
		if err != nil || e.movesLeft < 0 {
			return best, false
		}
		reply, found := e.search(p.After(play))
		if !found {
			return best, false
		}
		option := bestPlay{firstWins: !reply.firstWins, length: reply.length + 1, play: play}
		if best.length == 0 || option.beats(best) {
			best = option
		}
	}
	e.known[key] = best
	return best, true
}
