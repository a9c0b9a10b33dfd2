// Package script makes a game of a Starlark file that defines moves(position).
// The file can reach no other file, no network and no clock.
package script

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/game/typed"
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
	// Interpret leaves the rules to the interpreter, which is their definition, for tests to compare with.
	Interpret bool
}

// program is a file that has been run. Its calls take turns.
type program struct {
	name         string // of the game
	path, source string
	parameters   map[string]any // those that have been set
	file         *syntax.File
	typed        *typed.Program
	// largestNumber returns the largest that the rules mention. A long search asks again and again.
	largestNumber func() nat.Nat
	host          Host
	moves, start  *starlark.Function // start may be nil

	shape game.Shape
	heaps int  // of a Row, or 0 for any number
	bare  bool // a Row whose one heap is passed as a number

	mutex  sync.Mutex
	thread *starlark.Thread
}

// Open loads a file of rules. Its name may set parameters, as in rules.star:K=3.
func (h Host) Open(work *budget.Work, name string) (game.Game, error) {
	path, _ := notation.SplitRulesName(name)
	source, err := text.ReadFile(path, maxSource)
	if err != nil {
		return nil, err
	}
	return h.run(work, name, source)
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
	path, settings := notation.SplitRulesName(name)
	if err := checkWhole(path, source); err != nil {
		return nil, err
	}
	given := parseParameters(settings)
	p := &program{path: path, source: source, host: h, thread: h.newThread()}
	var globals starlark.StringDict
	err := p.guarded(work, stepsPerCall, nil, func() (err error) {
		globals, err = p.runTop(given)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := given.check(); err != nil {
		return nil, p.inWholeFile(err)
	}
	p.name, p.parameters = path+given.suffix(), given.values()
	p.moves, _ = globals["moves"].(*starlark.Function)
	p.start, _ = globals["start"].(*starlark.Function)
	if p.moves == nil || p.moves.NumParams() == 0 {
		return nil, p.inWholeFile(fault.Invalid.Errorf("the file must define a function moves(position)"))
	}
	if err := p.settleShape(work, globals["heaps"]); err != nil {
		return nil, err
	}
	return p.newGame(work, globals), nil
}

// runTop runs the file itself, and returns its globals, frozen.
func (p *program) runTop(given *parameters) (globals starlark.StringDict, err error) {
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	p.file, err = dialect.Parse(p.path, p.source, 0)
	if err != nil {
		return nil, p.explainSyntax(err)
	}
	predeclared := maps.Clone(helpers)
	predeclared["parts"] = starlark.NewBuiltin("parts", makeParts)
	predeclared["copies"] = starlark.NewBuiltin("copies", makeCopies)
	predeclared["param"] = starlark.NewBuiltin("param", given.declare)
	top, err := starlark.FileProgram(p.file, predeclared.Has)
	if err != nil {
		return nil, err
	}
	globals, err = top.Init(p.thread, predeclared)
	globals.Freeze()
	given.closed = true
	return globals, err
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
	var abridged error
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
		if _, isAbridged := errors.AsType[search.AbridgedError](err); isAbridged {
			abridged, err = err, nil
		}
		return err
	})
	if many, areTooMany := errors.AsType[tooManyError](err); areTooMany {
		return nil, p.tooMany(s, int64(many.count), false)
	}
	if len(s) > 1 && errors.Is(err, fault.Invalid) {
		err = p.withTupleHint(err)
	}
	return options, cmp.Or(err, abridged)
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
