package script

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// split is what parts(a, b, …) returns: a move that leaves independent positions.
type split struct{ parts starlark.Tuple }

func (s split) String() string        { return "parts" + s.parts.String() }
func (split) Type() string            { return "parts" }
func (s split) Freeze()               { s.parts.Freeze() }
func (split) Truth() starlark.Bool    { return true }
func (s split) Hash() (uint32, error) { return s.parts.Hash() }

func makeParts(
	_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	if len(named) > 0 {
		return nil, errors.New("parts takes only positions")
	}
	return &split{slices.Clone(args)}, nil
}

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

// toOptions reads what moves returned. The options are cut from two shared slices, so
// that a move costs no allocation of its own.
func (p *program) toOptions(work *budget.Work, result starlark.Value) ([][]game.State, error) {
	const bytesPerOption, alwaysAllowed = 128, 1 << 12
	moves, ok := result.(starlark.Sequence)
	if !ok {
		return nil, fmt.Errorf("moves must return a list of positions, not %s", brief(result))
	}
	count := moves.Len()
	if count > alwaysAllowed && int64(count) > work.Memory/bytesPerOption {
		return nil, fault.Undecided.Advisef(fault.RaiseMemory, "moves returns %d positions, too many to hold", count)
	}
	options := make([][]game.State, 0, count)
	states := make([]game.State, 0, count)
	numbers := make([]nat.Nat, 0, count)
	for move := range starlark.Elements(moves) {
		parts := starlark.Tuple{move}
		if s, ok := move.(*split); ok {
			parts = s.parts
		}
		firstState := len(states)
		for _, part := range parts {
			firstNumber := len(numbers)
			var err error
			numbers, err = p.appendPosition(numbers, part)
			if err != nil {
				return nil, fmt.Errorf("moves returns %s: %w", brief(move), err)
			}
			states = append(states, slices.Clip(numbers[firstNumber:]))
		}
		options = append(options, slices.Clip(states[firstState:]))
	}
	return options, nil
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
