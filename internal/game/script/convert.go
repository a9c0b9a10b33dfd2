package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/typed/eval"
)

// toValue returns a state as moves gets it.
func (p *program) toValue(s game.State) starlark.Value {
	numbers := make(starlark.Tuple, len(s))
	for i, n := range s {
		if word, ok := n.Uint64(); ok {
			numbers[i] = starlark.MakeUint64(word)
		} else {
			numbers[i] = starlark.MakeBigInt(n.Big())
		}
	}
	if len(s) == 1 && (p.shape != game.Row || p.bare) {
		return numbers[0]
	}
	return numbers
}

// tooManyError is the cause of a list of moves that would not fit the memory.
type tooManyError struct{ count int }

func (e tooManyError) Error() string { return fmt.Sprint(e.count, " moves are too many to list") }

// toOptions reads what moves returned. If they are abridged, they come with that error.
func (p *program) toOptions(work *budget.Work, result starlark.Value) ([][]game.State, error) {
	moves, ok := result.(starlark.Sequence)
	if !ok {
		return nil, fmt.Errorf("moves must return a list of positions, not %s", brief(result))
	}
	if !canHold(work, int64(moves.Len())) {
		return nil, tooManyError{moves.Len()}
	}
	list, whole := newOptionList(moves.Len()), map[int]string(nil)
	for move := range starlark.Elements(moves) {
		abridged, err := p.addMove(list, move)
		if err != nil {
			return nil, fmt.Errorf("moves returns %s: %w", brief(move), err)
		}
		if abridged {
			if whole == nil {
				whole = map[int]string{}
			}
			whole[len(list.options)] = move.(*split).inWords()
		}
		list.endOption()
	}
	if whole != nil {
		return list.options, search.AbridgedError{Whole: whole}
	}
	return list.options, nil
}

// addMove keeps only the odd one out of many copies, and then reports true.
func (p *program) addMove(list *optionList, move starlark.Value) (abridged bool, err error) {
	parts := starlark.Tuple{move}
	s, isSplit := move.(*split)
	if isSplit {
		parts = s.parts
	}
	for _, part := range parts {
		count := 1
		if repeated, repeats := part.(*copies); repeats {
			if !isSplit {
				return false, errors.New("copies(k, position) must stand inside parts(…)")
			}
			part = repeated.position
			if count, err = starlark.AsInt32(repeated.count); err != nil || count > eval.MostCopies {
				count, abridged = int(repeated.count.BigInt().Bit(0)), true
			}
		}
		list.numbers, err = p.appendPosition(list.numbers, part)
		if err != nil {
			return false, err
		}
		list.endState(count)
	}
	return abridged, nil
}

func (p *program) appendPosition(numbers []nat.Nat, position starlark.Value) ([]nat.Nat, error) {
	if err := p.checkShape(position); err != nil {
		return nil, err
	}
	tuple, isTuple := position.(starlark.Tuple)
	if !isTuple {
		tuple = starlark.Tuple{position}
	}
	for _, element := range tuple {
		n, ok := element.(starlark.Int)
		if _, isFloat := element.(starlark.Float); isFloat {
			return nil, errors.New("a position is a whole number: write // to divide without a fraction")
		}
		if !ok || n.Sign() < 0 {
			return nil, errors.New("a position is a whole number that is not negative, or a tuple of them")
		}
		if word, ok := n.Uint64(); ok {
			numbers = append(numbers, nat.New(word))
		} else {
			numbers = append(numbers, nat.FromBig(n.BigInt()))
		}
	}
	return numbers, nil
}

func (p *program) checkShape(position starlark.Value) error {
	tuple, isTuple := position.(starlark.Tuple)
	_, isList := position.(*starlark.List)
	isRow := p.shape == game.Row
	switch {
	case isList:
		return errors.New("write tuple(…) for one position of several numbers, or parts(a, b) for independent parts")
	case isRow && !p.bare && (!isTuple || p.heaps > 0 && len(tuple) != p.heaps):
		return errors.New("every position of this game must be a tuple like the one that moves is given")
	case !isRow && isTuple && len(tuple) < 2:
		return errors.New(`a tuple of fewer than two numbers needs heaps = "any"`)
	case !isRow && !isTuple && p.start != nil:
		return errors.New("with start(n) defined a number is an opening, so a move must leave a tuple")
	}
	return nil
}
