package game

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/search"
)

// Graph returns a game as a search sees it.
func Graph(g Game) search.Game {
	simplifier, _ := g.(Simplifier)
	return graph{g, simplifier}
}

type graph struct {
	Game
	simplifier Simplifier // or nil
}

func (g graph) Identity() any { return Identity(g.Game) }

func (g graph) Format(s State) string { return Alone(g.Game, s).Heaps() }

func (g graph) Endless(work *budget.Work, from, to State) error {
	if debugger, ok := g.Game.(Debugger); ok {
		return debugger.Endless(work, from, to)
	}
	return nil
}

func (g graph) CycleAdvice() string {
	if debugger, ok := g.Game.(Debugger); ok {
		return debugger.CycleAdvice()
	}
	return ""
}

// abridged reports whether an error only says that options are abridged, and what those leave in words.
func abridged(err error) (whole map[int]string, isAbridged bool) {
	cause, isAbridged := errors.AsType[search.AbridgedError](err)
	return cause.Whole, isAbridged
}

func (g graph) Simplest(s State) State {
	if g.simplifier == nil {
		return s
	}
	return g.simplifier.Simplest(s)
}

func (g graph) Options(work *budget.Work, s State, visit func(left []State) error) error {
	if lister, ok := g.Game.(OptionLister); ok {
		options, err := lister.Options(work, s)
		if _, isAbridged := abridged(err); err != nil && !isAbridged {
			return err
		}
		for _, left := range options {
			if err := visit(left); err != nil {
				return err
			}
		}
		return err
	}
	for move, err := range g.Moves(work, s) {
		if err == nil {
			err = visit(move.Left)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
