package cli

import (
	"context"
	"os"
	"sync"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/sys/confine"
)

// A user's rules run only in the second process. A command finds that out when it opens
// them: it gets confine.ErrOutside, and run starts it afresh there. So a command opens
// its rules before it prints or reads standard input, or else asks to be confined first.

// runConfined does the whole job in the second process.
func (a *app) runConfined(args []string) int {
	second := confine.Copy{
		Args:     args,
		Stdin:    a.stdin,
		Stdout:   a.Stdout(),
		Stderr:   a.Stderr,
		Terminal: isTerminal(a.Stderr),
		Signals:  stopSignals,
	}
	exitCode, err := second.Run(context.Background())
	if err != nil {
		return a.finish(err)
	}
	return exitCode
}

// opener returns a function that loads each file of rules once, for any goroutine.
func (a *app) opener(work *budget.Work) notation.Opener {
	var opening sync.Mutex
	opened := map[string]game.Game{}
	return func(path string) (game.Game, error) {
		if err := confine.Require(); err != nil {
			return nil, err
		}
		opening.Lock()
		defer opening.Unlock()
		if g, found := opened[path]; found {
			return g, nil
		}
		if len(opened) == 0 {
			// Well above the point at which the rules are stopped with a better message.
			confine.LimitMemory(2*work.Memory + 256<<20)
		}
		g, err := script.Host{Print: a.Stderr, Abort: a.abort}.Open(work, path)
		if err == nil {
			opened[path] = g
		}
		return g, err
	}
}

func (a *app) parser(work *budget.Work) *notation.Parser {
	return &notation.Parser{Open: a.opener(work)}
}

// confineIfPipe comes before the reading of a file that may name rules, since a pipe cannot be read again.
func confineIfPipe(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return confine.Require()
	}
	return nil
}
