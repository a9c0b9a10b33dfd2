// Package script makes a game of a Starlark file that defines moves(position).
// The file can reach no other file, no network and no clock.
package script

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game"
)

// maxSource is the longest file of rules, in bytes.
const maxSource = 1 << 20

const stepsPerCall = 100_000_000

// Host is what the program that runs a file offers it.
type Host struct {
	// Print receives the output of print(). It may be nil.
	Print io.Writer
	// Abort ends the process, when a call that must stop is inside one built-in operation
	// and cannot. If it is nil, the process is not the rules' own: such a call is waited
	// for, and only the memory that is added during a call counts against it.
	Abort func(error)
}

// program is a file that has been run. Its calls take turns.
type program struct {
	name         string
	host         Host
	moves, start *starlark.Function // start may be nil

	shape game.Shape
	heaps int  // of a Row, or 0 for any number
	bare  bool // a Row whose one heap is passed as a number

	mutex  sync.Mutex
	thread *starlark.Thread
}

// Open loads a file of rules.
func (h Host) Open(work *budget.Work, path string) (game.Game, error) {
	source, err := text.ReadFile(path, maxSource)
	if err != nil {
		return nil, err
	}
	return h.run(work, path, source)
}

// Load is Open for the contents of such a file, which may have been pasted from anywhere.
func (h Host) Load(work *budget.Work, name, contents string) (game.Game, error) {
	source, err := text.ReadAll(strings.NewReader(contents), name, maxSource)
	if err != nil {
		return nil, err
	}
	return h.run(work, name, source)
}

func (h Host) run(work *budget.Work, name, source string) (game.Game, error) {
	if err := checkWhole(name, source); err != nil {
		return nil, err
	}
	p := &program{name: name, host: h, thread: h.newThread()}
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	predeclared := starlark.StringDict{"parts": starlark.NewBuiltin("parts", makeParts)}
	var globals starlark.StringDict
	err := p.guarded(work, stepsPerCall, nil, func() (err error) {
		globals, err = starlark.ExecFileOptions(dialect, p.thread, name, source, predeclared)
		return err
	})
	if err != nil {
		return nil, err
	}
	p.moves, _ = globals["moves"].(*starlark.Function)
	p.start, _ = globals["start"].(*starlark.Function)
	if p.moves == nil || p.moves.NumParams() == 0 {
		return nil, p.inWholeFile(fault.Invalid.Errorf("the file must define a function moves(position)"))
	}
	if err := p.settleShape(work, globals["heaps"]); err != nil {
		return nil, err
	}
	return game.FromOptions(name, p.shape, p.heaps, p.options), nil
}

func (h Host) newThread() *starlark.Thread {
	return &starlark.Thread{
		Print: func(_ *starlark.Thread, line string) {
			if h.Print != nil {
				fmt.Fprintln(h.Print, line)
			}
		},
		Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
			return nil, errors.New("rules cannot load other files")
		},
	}
}

func (p *program) call(function *starlark.Function, argument starlark.Value) (starlark.Value, error) {
	return starlark.Call(p.thread, function, starlark.Tuple{argument}, nil)
}

func (p *program) options(work *budget.Work, s game.State) (options [][]game.State, err error) {
	position := p.toValue(s)
	isOpening := p.start != nil && p.shape != game.Row && len(s) == 1
	err = p.guarded(work, stepsPerCall, position, func() (err error) {
		argument := position
		if isOpening {
			argument, err = p.call(p.start, position)
			if err != nil {
				return err
			}
		}
		result, err := p.call(p.moves, argument)
		if err == nil {
			options, err = p.toOptions(work, result)
		}
		return err
	})
	if len(s) > 1 && errors.Is(err, fault.Invalid) {
		err = p.withTupleHint(err)
	}
	return options, err
}

// withTupleHint adds the likely cause of a mistake that was met at a tuple.
func (p *program) withTupleHint(err error) error {
	switch {
	case p.bare:
		return fmt.Errorf("%w (if these are separate heaps, put heaps = 1 in the file)", err)
	case p.shape != game.Row && p.start == nil:
		return fmt.Errorf("%w (a tuple is one position; a move that leaves separate heaps is parts(a, b))", err)
	}
	return err
}
