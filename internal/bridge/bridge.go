// Package bridge lets the library's subpackages make a takeaway.Game or Pattern, which no exported
// function of the root package should offer to do.
package bridge

import (
	"context"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// Loader makes a game within the limits of its work.
type Loader func(work *budget.Work) (game.Game, error)

// MakeGame returns a takeaway.Game, and an error as the library words it. The root package sets it.
var MakeGame func(ctx context.Context, load Loader) (any, error)

// Finder finds a pattern, and returns it with its game. It is given nil for the zero takeaway.Game.
type Finder func(work *budget.Work, g game.Game) (game.Game, pattern.Pattern, error)

// MakePattern runs a Finder on a takeaway.Game, and returns a takeaway.Game and its takeaway.Pattern.
// The root package sets it.
var MakePattern func(ctx context.Context, given any, find Finder) (g, p any, err error)
