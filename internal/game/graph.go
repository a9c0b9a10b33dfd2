package game

import (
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

func (g graph) Simplest(s State) State {
	if g.simplifier == nil {
		return s
	}
	return g.simplifier.Simplest(s)
}

func (g graph) Options(work *budget.Work, s State, visit func(left []State) error) error {
	if lister, ok := g.Game.(OptionLister); ok {
		options, err := lister.Options(work, s)
		for i := 0; err == nil && i < len(options); i++ {
			err = visit(options[i])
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
