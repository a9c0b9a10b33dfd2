package script

import (
	"errors"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/script/lower"
	"example.com/takeaway/internal/game/typed/eval"
)

// interpreted is the game of a file.
type interpreted struct {
	*game.Listed
	*program
}

// compiled is the game of a file that has been lowered. It asks the interpreter wherever the typed form gives up.
type compiled struct {
	interpreted
	code *eval.Code

	mutex   sync.Mutex
	inOrder *eval.Machine
	moves   packed.Moves
}

var (
	_ game.Debugger = interpreted{}
	_ game.Packer   = (*compiled)(nil)
)

// newGame compiles a file, unless its functions print: then each call must be made just once, as it is asked for.
func (p *program) newGame(work *budget.Work, globals starlark.StringDict) game.Game {
	c := &compiled{}
	options := p.options
	p.typed = lower.Lower(p.rules(work, globals))
	p.largestNumber = sync.OnceValue(func() nat.Nat {
		return nat.Max(nat.New(largestConstant(p.typed)), p.largestInText())
	})
	if !printsInAFunction(p.file) && !p.host.Interpret {
		c.code, options = eval.Assemble(p.typed), c.options
	}
	listed := game.FromOptions(p.name, p.shape, p.heaps, options)
	if globals["loopy"] == starlark.True {
		listed = listed.AsLoopy()
	}
	c.interpreted = interpreted{listed, p}
	if c.code == nil {
		return c.interpreted
	}
	c.inOrder = c.code.NewMachine()
	c.inOrder.InOrder = true
	return c
}

// rules says to the compiler what toValue and checkShape do.
func (p *program) rules(work *budget.Work, globals starlark.StringDict) lower.Rules {
	const bytesPerTableWord = 48 // with the global that it is a copy of, and room for the search
	rules := lower.Rules{File: p.file, Globals: globals, Moves: p.moves, MostWords: work.Memory / bytesPerTableWord}
	switch {
	case p.bare:
		rules.TakesNumbers, rules.LeavesNumbers = true, true
	case p.shape == game.Row:
		rules.ShortestTuple, rules.LongestTuple = int64(p.heaps), int64(p.heaps)
	default:
		rules.Start, rules.TakesNumbers, rules.LeavesNumbers, rules.ShortestTuple = p.start, true, p.start == nil, 2
	}
	return rules
}

func printsInAFunction(file *syntax.File) (prints bool) {
	findPrint := func(node syntax.Node) bool {
		if id, isName := node.(*syntax.Ident); isName && id.Name == "print" {
			binding, isVariable := id.Binding.(*resolve.Binding)
			prints = prints || isVariable && binding.Scope == resolve.Universal
		}
		return true
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			syntax.Walk(node, findPrint)
			return false
		}
		return true
	})
	return prints
}

// run returns errors.ErrUnsupported if the interpreter must be asked.
func (c *compiled) run(work *budget.Work, machine *eval.Machine, words []int64, out *packed.Moves) error {
	const longRun = 1 << 26
	before := out.Steps
	ending := machine.Moves(work, words, out)
	switch {
	case ending == eval.Listed:
		return nil
	case ending == eval.GaveUp, out.Steps-before > longRun && c.hasWhile(): // which the interpreter can point to
		out.Clear()
		return errors.ErrUnsupported
	case ending == eval.Overfull:
		return c.tooMany(game.StateOf(words), out.Count(mostCounted), true)
	}
	return c.failure(work.Stopped("inside the rules"), nil, c.toValue(game.StateOf(words)))
}

const mostCounted = 1 << 62

// list leaves the moves in c.moves. The mutex must be held.
func (c *compiled) list(work *budget.Work, s game.State) error {
	const mostKept = 1 << 16
	words, fits := game.AppendWords(nil, s)
	if !fits {
		return errors.ErrUnsupported
	}
	if cap(c.moves.Numbers) > mostKept {
		c.moves = packed.Moves{}
	}
	c.moves.Clear()
	err := c.run(work, c.inOrder, words, &c.moves)
	if err != nil {
		c.moves = packed.Moves{}
	}
	return err
}

func (c *compiled) CanMove(work *budget.Work, s game.State) (bool, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err := c.list(work, s)
	if errors.Is(err, errors.ErrUnsupported) {
		return game.AnyOption(c.program.options(work, s))
	}
	return len(c.moves.Batches) > 0, err
}

func (c *compiled) options(work *budget.Work, s game.State) ([][]game.State, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err := c.list(work, s)
	if errors.Is(err, errors.ErrUnsupported) {
		return c.program.options(work, s)
	}
	if err != nil {
		return nil, err
	}
	count := c.moves.Count(mostCounted)
	if !canHold(work, count) {
		return nil, c.tooMany(s, count, false)
	}
	list := newOptionList(int(count))
	for parts := range c.moves.All {
		for _, part := range parts {
			list.addWords(part)
		}
		list.endOption()
	}
	return list.options, nil
}
