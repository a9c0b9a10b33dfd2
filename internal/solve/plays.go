package solve

import (
	"errors"

	"example.com/takeaway/internal/game"
)

var errNoSuchPlay = errors.New("a move that the search found is not among the game's, which is a defect of Takeaway")

// firstPlay returns the first that passes a test, as one must.
func firstPlay(plays game.PlaySeq, test func(game.Play) (bool, error)) (game.Play, error) {
	for play, err := range game.Where(plays, test) {
		return play, err
	}
	return game.Play{}, errNoSuchPlay
}

// startingWith yields one of some plays first, and then the others.
func startingWith(first game.Play, plays game.PlaySeq) game.PlaySeq {
	isOther := func(play game.Play) (bool, error) {
		return play.Part != first.Part || play.State != first.State || !game.SameResult(play.Move, first.Move), nil
	}
	return func(yield func(game.Play, error) bool) {
		if yield(first, nil) {
			game.Where(plays, isOther)(yield)
		}
	}
}
