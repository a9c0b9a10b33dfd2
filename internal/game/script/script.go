// Package script makes a game of a Starlark file that defines moves(position).
// The file can reach no other file, no network and no clock.
package script

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game"
)

// MaxSource is the longest file of rules, in bytes.
const MaxSource = 1 << 20

const (
	stepsPerCall = 100_000_000
	stepsToProbe = 1_000_000
	maxSize      = 8
)

// Host is what the program that runs a file offers it.
type Host struct {
	// Print receives the output of print(). It may be nil.
	Print io.Writer
	// Abort ends the process, when a call that must stop is inside one built-in
	// operation and cannot. If it is nil, the call is waited for.
	Abort func(error)
}

type program struct {
	game.CustomBase
	host         Host
	moves, start starlark.Value
	bare         bool // a Row whose one heap is passed as a number

	mutex  sync.Mutex
	thread *starlark.Thread
}

var _ interface {
	game.Custom
	game.Sized
	game.Describer
} = (*program)(nil)

// Open loads a file of rules.
func (h Host) Open(work *budget.Work, path string) (game.Game, error) {
	source, err := text.ReadFile(path, MaxSource)
	if err != nil {
		return nil, err
	}
	return h.Load(work, path, source)
}

// Load runs the text of a file of rules.
func (h Host) Load(work *budget.Work, name, source string) (game.Game, error) {
	g := &program{CustomBase: game.CustomBase{Title: name, Form: game.Limited}, host: h}
	g.thread = &starlark.Thread{
		Print: func(_ *starlark.Thread, text string) {
			if h.Print != nil {
				fmt.Fprintln(h.Print, text)
			}
		},
		Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
			return nil, errors.New("rules cannot load other files")
		},
	}
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	var globals starlark.StringDict
	err := g.guarded(work, stepsPerCall, nil, func() (err error) {
		globals, err = starlark.ExecFileOptions(dialect, g.thread, name, source, starlark.StringDict{"parts": partsBuiltin})
		return err
	})
	if err != nil {
		return nil, err
	}
	g.moves, g.start = globals["moves"], globals["start"]
	if moves, ok := g.moves.(*starlark.Function); !ok || moves.NumParams() == 0 {
		return nil, fault.Invalid.Errorf("%s must define a function moves(position)", name)
	}
	if _, ok := g.start.(*starlark.Function); !ok {
		g.start = nil
	}
	return g, g.settleShape(work, globals["heaps"])
}

// settleShape reads the file's `heaps`, or else finds what moves accepts by trying.
func (g *program) settleShape(work *budget.Work, heaps starlark.Value) error {
	if heaps == starlark.String("any") {
		g.Form = game.Row
		return nil
	}
	if heaps != nil {
		size, err := starlark.AsInt32(heaps)
		if err != nil || size < 1 || size > 1000 {
			return fault.Invalid.Errorf(`%s: heaps must be a number from 1 to 1000, or "any", not %s`, g.Title, brief(heaps))
		}
		if size > 1 {
			g.Form, g.Heaps = game.Row, size
		}
		return nil
	}
	accepts := func(position starlark.Value) bool {
		quiet := g.thread.Print
		g.thread.Print = func(*starlark.Thread, string) {}
		defer func() { g.thread.Print = quiet }()
		err := g.guarded(work, stepsToProbe, nil, func() error {
			_, err := starlark.Call(g.thread, g.moves, starlark.Tuple{position}, nil)
			return err
		})
		return err == nil || errors.Is(err, fault.Undecided)
	}
	if g.start != nil || slices.ContainsFunc([]int{3, 2, 1, 0}, func(n int) bool { return accepts(starlark.MakeInt(n)) }) {
		return nil
	}
	var sizes []int
	for size := 2; size <= maxSize; size++ {
		if accepts(slices.Repeat(starlark.Tuple{starlark.MakeInt(1)}, size)) {
			sizes = append(sizes, size)
		}
	}
	// If nothing is accepted, the user's own position will show the mistake.
	if g.Form = game.Row; len(sizes) == 1 {
		g.Heaps = sizes[0]
	}
	g.bare = len(sizes) == 0
	return nil
}

func (g *program) Options(work *budget.Work, s game.State) (options [][]game.State, err error) {
	position := g.toValue(s)
	err = g.guarded(work, stepsPerCall, position, func() (err error) {
		argument := position
		if g.start != nil && g.Form != game.Row && len(s) == 1 {
			if argument, err = starlark.Call(g.thread, g.start, starlark.Tuple{position}, nil); err != nil {
				return err
			}
		}
		result, err := starlark.Call(g.thread, g.moves, starlark.Tuple{argument}, nil)
		if err == nil {
			options, err = g.toOptions(work, result)
		}
		return err
	})
	switch {
	case len(s) < 2 || !errors.Is(err, fault.Invalid):
	case g.bare:
		err = fmt.Errorf("%w (if these are separate heaps, put heaps = 1 in the file)", err)
	case g.Form != game.Row && g.start == nil:
		err = fmt.Errorf("%w (a tuple is one position; a move that leaves separate heaps is parts(a, b))", err)
	}
	return options, err
}

// failure words an error with its place in the file and the position being tried.
func (g *program) failure(kind fault.Kind, position starlark.Value, err error) error {
	place, cause := "", err.Error()
	if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range failed.CallStack {
			if frame.Pos.Filename() == g.Title {
				place = frame.Pos.String() + ": "
			}
		}
	}
	if place == "" && !strings.HasPrefix(cause, g.Title+":") {
		if place = g.Title + ": "; g.moves != nil {
			place = g.moves.(*starlark.Function).Position().String() + ": "
		}
	}
	if position != nil {
		cause += ", trying position " + brief(position)
	}
	return kind.Errorf("%s%s", place, strings.TrimPrefix(cause, "Starlark computation cancelled: "))
}

func brief(v starlark.Value) string {
	const most = 80
	text := v.String()
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}
