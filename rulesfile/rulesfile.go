// Package rulesfile makes a takeaway.Game of a Starlark file that defines moves(position),
// as docs/rules.md describes. It is a package of its own so that other programs need
// not link Starlark.
//
// The rules can reach no other file and no network, and print writes to standard error.
// Each call of them is held to the Limits and the context of the question that makes
// it. But they run in the caller's process, which one giant allocation can end, and one
// long built-in operation can hold up: load only files that you would run.
package rulesfile

import (
	"context"
	"os"

	"example.com/takeaway"
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/bridge"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/script"
)

// Load runs a file of up to 1 MiB, in UTF-8 or UTF-16. The game is named by the path, which
// may set parameters, as in "rules.star:K=3". A mistake, now or in a later question, is ErrInvalid,
// with its line in a *takeaway.Error.
func Load(ctx context.Context, path string) (takeaway.Game, error) {
	return makeGame(ctx, func(work *budget.Work) (game.Game, error) { return host().Open(work, path) })
}

// Parse is Load for the text of such a file, and the name to give its game.
func Parse(ctx context.Context, name, source string) (takeaway.Game, error) {
	return makeGame(ctx, func(work *budget.Work) (game.Game, error) { return host().Load(work, name, source) })
}

func host() script.Host { return script.Host{Print: os.Stderr} }

func makeGame(ctx context.Context, load bridge.Loader) (takeaway.Game, error) {
	g, err := bridge.MakeGame(ctx, load)
	return g.(takeaway.Game), err
}
