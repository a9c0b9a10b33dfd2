package cli

import (
	"context"
	"os"
	"runtime/debug"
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
	const mostKept = 1000 // a problem may give its rules new parameters in every case
	var opening sync.Mutex
	var limiting sync.Once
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
		limiting.Do(func() { holdToMemory(work.Memory) })
		if len(opened) == mostKept {
			clear(opened)
		}
		file, _ := notation.SplitRulesName(path)
		confine.Suspect(file)
		g, err := script.Host{Print: a.Stderr, Abort: a.abort}.Open(work, path)
		if err == nil {
			opened[path] = g
		}
		return g, err
	}
}

// holdToMemory has the collector keep this process within the limit. What the system then refuses
// is a single allocation that is too large to be stopped with a better message.
func holdToMemory(bytes int64) {
	const leastUseful, allowance = 16 << 20, 128 << 20
	debug.SetMemoryLimit(max(bytes, leastUseful))
	confine.LimitMemory(bytes + bytes/2 + allowance)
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
