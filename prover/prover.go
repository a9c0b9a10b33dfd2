// Package prover proves who wins a game from its rules alone, and checks such proofs, as docs/proofs.md describes.
// It is a package of its own because it reads rules as Starlark, which other programs need not link.
package prover

import (
	"context"
	"errors"
	"strings"

	"example.com/takeaway"
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/bridge"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/prove/proof"
	"example.com/takeaway/internal/solve"
)

// Options says what to prove. The zero value is who wins in normal play.
type Options struct {
	Misere bool // whoever cannot move wins
	Values bool // every nim value, which must be bounded
	Heaps  int  // how many, in a game that takes any number
}

// Proof is a proof that has been checked. Its Pattern has the rule in words, and answers positions of any size.
type Proof struct {
	takeaway.Pattern
	Game       takeaway.Game
	Numeration string // in which the automaton reads the numbers
	States     int    // of the automaton
	File       []byte // which Verify reads
}

// ErrWrong matches the error for a proof that is well formed and false. It also matches takeaway.ErrInvalid.
var ErrWrong = errors.New("the proof is wrong")

// Prove proves a game from package rulesfile, or a built-in one. If it cannot, the error
// is takeaway.ErrUndecided, and says why. The context's Limits apply.
func Prove(ctx context.Context, g takeaway.Game, o Options) (*Proof, error) {
	return makeProof(ctx, g, func(work *budget.Work, named game.Game) (game.Game, *solve.Proven, error) {
		switch {
		case named == nil || o.Heaps < 0:
			return nil, nil, fault.Invalid.Errorf("a proof needs a game, and a number of heaps that is not negative")
		case o.Values && o.Misere:
			return nil, nil, solve.ErrMisereValues
		}
		rules, err := script.Host{}.ForProof(work, named, o.Heaps)
		if err != nil {
			return nil, nil, err
		}
		proven, err := new(solve.Solver).Prove(work, rules, claim.SubjectOf(!o.Values, o.Misere), o.Heaps)
		if err == nil && rules.Form().Shape == game.Row && named.Form().Heaps != rules.Form().Heaps {
			named = rules // the proof is of so many heaps together, and the built-in game of any number
		}
		return named, proven, err
	})
}

// Verify checks a proof file from nothing but its contents. The Game of the result has the rules that the file
// holds. They run in the caller's process, as in package rulesfile. A damaged file is takeaway.ErrInvalid.
func Verify(ctx context.Context, file []byte) (*Proof, error) {
	return makeProof(ctx, takeaway.Game{}, func(work *budget.Work, _ game.Game) (game.Game, *solve.Proven, error) {
		contents, err := text.ReadAll(strings.NewReader(string(file)), "the proof", proof.MostFileBytes)
		if err != nil {
			return nil, nil, err
		}
		checked, _, err := proof.Verify(work, contents, script.Host{}.Load)
		if errors.Is(err, fault.Rejected) {
			err = fault.Invalid.Errorf("%w: %s", ErrWrong, err.Error())
		}
		if err != nil {
			return nil, nil, err
		}
		proven, err := solve.State(work, checked, checked.Of)
		return checked.Game, proven, err
	})
}

func makeProof(
	ctx context.Context, given takeaway.Game, find func(*budget.Work, game.Game) (game.Game, *solve.Proven, error),
) (*Proof, error) {
	p := &Proof{}
	describe := func(work *budget.Work, g game.Game) (game.Game, pattern.Pattern, error) {
		g, proven, err := find(work, g)
		if err != nil {
			return nil, pattern.Pattern{}, err
		}
		p.Numeration, p.States = proven.System.Name, proven.Automaton.States()
		p.File, err = proven.Marshal(g.Name(), proven.Whole())
		return g, proven.Pattern(), err
	}
	g, found, err := bridge.MakePattern(ctx, given, describe)
	if err != nil {
		return nil, err
	}
	p.Game, p.Pattern = g.(takeaway.Game), found.(takeaway.Pattern)
	return p, nil
}
