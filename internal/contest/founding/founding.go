// Package founding judges Takeaway's two first problems, each by a loop of its own that
// keeps nothing. It needs neither the games nor the solver, so that a program of it
// alone fits the contest's memory limit.
package founding

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/text"
)

// Problem is a problem with a tuned loop.
type Problem struct {
	ID      string
	Aliases []string
	// OneCase says that the whole output is one answer, of which a part is worth nothing.
	OneCase bool
	loop    func(in *text.Reader, out *bufio.Writer) error
}

// The problems.
var (
	FibonacciNim = &Problem{ID: "fibonacci-nim", Aliases: []string{"joj-1063"}, loop: judgeFibonacci}
	RingOfPiles  = &Problem{ID: "ring-of-piles", OneCase: true, loop: judgeRing}
)

// Find returns the problem with an id or alias, in any letter case, or nil.
func Find(id string) *Problem {
	id = strings.ToLower(id)
	for _, p := range []*Problem{FibonacciNim, RingOfPiles} {
		if p.ID == id || slices.Contains(p.Aliases, id) {
			return p
		}
	}
	return nil
}

// Run reads an input and writes its output. The caller flushes out.
func (p *Problem) Run(source io.Reader, out *bufio.Writer) error {
	return p.loop(text.NewReader(source), out)
}
