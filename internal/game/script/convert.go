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

var partsBuiltin = starlark.NewBuiltin("parts", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if len(named) > 0 {
		return nil, errors.New("parts takes only positions")
	}
	return &split{slices.Clone(args)}, nil
})

func (g *program) toValue(s game.State) starlark.Value {
	numbers := make(starlark.Tuple, len(s))
	for i, n := range s {
		if word, ok := n.Uint64(); ok {
			numbers[i] = starlark.MakeUint64(word)
		} else {
			numbers[i] = starlark.MakeBigInt(n.Big())
		}
	}
	if len(s) == 1 && (g.Form != game.Row || g.bare) {
		return numbers[0]
	}
	return numbers
}

func (g *program) toOptions(work *budget.Work, result starlark.Value) ([][]game.State, error) {
	const bytesPerOption = 128
	moves, ok := result.(starlark.Sequence)
	if !ok {
		return nil, fmt.Errorf("moves must return a list of positions, not %s", brief(result))
	}
	if count := moves.Len(); count > 1<<12 && int64(count) > work.Memory/bytesPerOption {
		return nil, fault.Undecided.Errorf("moves returns %d positions, too many to hold: raise --memory", count)
	}
	options, states := make([][]game.State, 0, moves.Len()), make([]game.State, 0, moves.Len())
	numbers := make([]nat.Nat, 0, moves.Len())
	for move := range starlark.Elements(moves) {
		parts, first := starlark.Tuple{move}, len(states)
		if s, ok := move.(*split); ok {
			parts = s.parts
		}
		for _, part := range parts {
			var err error
			from := len(numbers)
			if numbers, err = g.appendPosition(numbers, part); err != nil {
				return nil, fmt.Errorf("moves returns %s: %w", brief(move), err)
			}
			states = append(states, slices.Clip(numbers[from:]))
		}
		options = append(options, slices.Clip(states[first:]))
	}
	return options, nil
}

func (g *program) appendPosition(numbers []nat.Nat, position starlark.Value) ([]nat.Nat, error) {
	tuple, isTuple := position.(starlark.Tuple)
	_, isList := position.(*starlark.List)
	switch {
	case isList:
		return nil, errors.New("write tuple(…) for one position of several numbers, or parts(a, b) for independent parts")
	case g.Form == game.Row && !g.bare && (!isTuple || g.Heaps > 0 && len(tuple) != g.Heaps):
		return nil, errors.New("every position of this game must be a tuple like the one that moves is given")
	case g.Form != game.Row && isTuple && len(tuple) < 2:
		return nil, errors.New(`a tuple of fewer than two numbers needs heaps = "any"`)
	case !isTuple && g.start != nil && g.Form != game.Row:
		return nil, errors.New("with start(n) defined a number is an opening, so a move must leave a tuple")
	case !isTuple:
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
