// Package bridge lets the library's subpackages make a takeaway.Game, which no exported
// function of the root package should offer to do.
package bridge

import (
	"context"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
)

// Loader makes a game within the limits of its work.
type Loader func(work *budget.Work) (game.Game, error)

// MakeGame returns a takeaway.Game, and an error as the library words it. The root package sets it.
var MakeGame func(ctx context.Context, load Loader) (any, error)
