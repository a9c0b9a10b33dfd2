package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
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

// inWords writes the parts with their counts of copies.
func (s split) inWords() string {
	words := make([]string, len(s.parts))
	for i, part := range s.parts {
		words[i] = part.String()
		if repeated, repeats := part.(*copies); repeats {
			words[i] = fmt.Sprintf("%s copies of %s", repeated.count, repeated.position)
		}
	}
	return strings.Join(words, " + ")
}

// copies is what copies(k, position) returns: so many equal parts.
type copies struct {
	count    starlark.Int
	position starlark.Value
}

func (c copies) String() string        { return fmt.Sprintf("copies(%s, %s)", c.count, c.position) }
func (copies) Type() string            { return "copies" }
func (c copies) Freeze()               { c.position.Freeze() }
func (copies) Truth() starlark.Bool    { return true }
func (c copies) Hash() (uint32, error) { return c.position.Hash() }

func makeCopies(
	_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	made := &copies{}
	if err := starlark.UnpackPositionalArgs("copies", args, named, 2, &made.count, &made.position); err != nil {
		return nil, err
	}
	if made.count.Sign() < 0 {
		return nil, errors.New("copies: the count is negative")
	}
	return made, nil
}
