package solve

import (
	"errors"

	"example.com/takeaway/internal/game"
)

// playsWhere yields the plays that pass a test. An error of the test ends it.
func playsWhere(plays game.PlaySeq, test func(game.Play) (bool, error)) game.PlaySeq {
	return func(yield func(game.Play, error) bool) {
		for play, err := range plays {
			passes := false
			if err == nil {
				passes, err = test(play)
			}
			if err != nil {
				yield(game.Play{}, err)
				return
			}
			if passes && !yield(play, nil) {
				return
			}
		}
	}
}

var errNoSuchPlay = errors.New("a move that the search found is not among the game's, which is a defect of Takeaway")

// firstPlay returns the first that passes a test, as one must.
func firstPlay(plays game.PlaySeq, test func(game.Play) (bool, error)) (game.Play, error) {
	for play, err := range playsWhere(plays, test) {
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
			playsWhere(plays, isOther)(yield)
		}
	}
}
