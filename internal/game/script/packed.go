package script

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/typed/eval"
)

func (c *compiled) Packed() packed.Rules { return &packedRules{game: c, machine: c.code.NewMachine()} }

// packedRules serves one search.
type packedRules struct {
	game             *compiled
	machine          *eval.Machine
	calls, fallbacks int
}

// Moves returns errors.ErrUnsupported once the interpreter is needed so often that the general search is the quicker.
func (r *packedRules) Moves(work *budget.Work, state []int64, out *packed.Moves) error {
	const alwaysAllowed, stepsPerCall, stepsPerOption = 200, 2000, 400
	r.calls++
	err := r.game.run(work, r.machine, state, out)
	if !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	r.fallbacks++
	if r.fallbacks > alwaysAllowed && r.fallbacks > r.calls/2 {
		return err
	}
	options, err := r.game.program.options(work, game.StateOf(state))
	_, out.Abridged = errors.AsType[search.AbridgedError](err)
	if err != nil && !out.Abridged {
		return err
	}
	out.Steps += int64(stepsPerCall + stepsPerOption*len(options))
	for _, parts := range options {
		from := len(out.Numbers)
		out.Numbers = append(out.Numbers, int64(len(parts)))
		for _, part := range parts {
			var fits bool
			out.Numbers, fits = game.AppendWords(append(out.Numbers, int64(len(part))), part)
			if !fits {
				return errors.ErrUnsupported
			}
		}
		out.AddLoose(from)
	}
	return nil
}

func (r *packedRules) Endless(work *budget.Work, from, to []int64) error {
	return r.game.Endless(work, game.StateOf(from), game.StateOf(to))
}

func (r *packedRules) Cycle(path [][]int64) error {
	graph := game.Graph(r.game)
	return search.CycleError(graph, len(path), func(i int) string {
		if path[i] == nil {
			return "…"
		}
		return graph.Format(game.StateOf(path[i]))
	})
}

func (r *packedRules) TooMany(state []int64, count int64) error {
	return r.game.tooMany(game.StateOf(state), count, false)
}
