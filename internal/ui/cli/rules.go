package cli

import (
	"os"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/sys/confine"
)

// parser returns a reader of positions that opens each file of rules once.
func (a *app) parser(work *budget.Work) *notation.Parser {
	opened := map[string]game.Game{}
	return &notation.Parser{Open: func(path string) (rules game.Game, err error) {
		if rules = opened[path]; rules != nil {
			return rules, nil
		}
		if confine.Inside() && len(opened) == 0 {
			// Well above the point at which the rules are stopped with a better message.
			confine.LimitMemory(2*work.Memory + 256<<20)
		}
		if rules, err = (script.Host{Print: a.stderr, Abort: a.abort}).Open(work, path); err == nil {
			opened[path] = rules
		}
		return rules, err
	}}
}

// abort reports an error and ends the process, from any goroutine.
func (a *app) abort(err error) {
	late := newApp(nil, a.stdout.to, a.stderr)
	late.json = a.json
	os.Exit(late.finish(err))
}

// mayRunRules reports whether a command line may load a user's file of rules.
func mayRunRules(args []string) bool {
	if command := slices.IndexFunc(args, func(arg string) bool { return arg != "--json" }); command >= 0 && args[command] == "survey" {
		return false // it finds out for itself: see errSurveyHasRules
	}
	if end := slices.Index(args, "--"); end >= 0 && args[0] == "check" {
		args = args[:end]
	}
	return slices.ContainsFunc(args, func(arg string) bool {
		return arg == "--batch" || strings.Contains(strings.ToLower(arg), ".star") || strings.HasSuffix(arg, ".toml")
	})
}

// runConfined does the job in a second process, which may die of a want of memory.
func (a *app) runConfined(args []string, passed []os.Signal) int {
	code, err := confine.Run(args, a.stdin, a.stdout.to, a.stderr, isTerminal(a.stderr), passed)
	if err != nil {
		a.json = slices.Contains(args, "--json")
		return a.finish(err)
	}
	return code
}
