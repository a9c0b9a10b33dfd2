package script

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
)

// settleShape reads the file's `heaps`, or else finds what moves accepts by trying.
func (p *program) settleShape(work *budget.Work, heaps starlark.Value) error {
	const mostHeaps = 1000
	p.shape = game.Limited
	switch heaps {
	case nil:
		p.probeShape(work)
		if work.Cancelled() { // a call that was cut short says nothing of what moves accepts
			return work.Stopped("while trying the rules")
		}
		return nil
	case starlark.String("any"):
		p.shape = game.Row
		return nil
	}
	count, err := starlark.AsInt32(heaps)
	if err != nil || count < 1 || count > mostHeaps {
		return p.inWholeFile(
			fault.Invalid.Errorf(`heaps must be a number from 1 to %d, or "any", not %s`, mostHeaps, brief(heaps)))
	}
	if count > 1 {
		p.shape, p.heaps = game.Row, count
	}
	return nil
}

// probeShape tries small numbers, and then tuples of each length. If nothing is
// accepted, the user's own position will show the mistake.
func (p *program) probeShape(work *budget.Work) {
	const longestTried = 8
	acceptsNumber := func(n int) bool { return p.accepts(work, starlark.MakeInt(n)) }
	if p.start != nil || slices.ContainsFunc([]int{3, 2, 1, 0}, acceptsNumber) {
		return
	}
	var lengths []int
	for length := 2; length <= longestTried; length++ {
		if p.accepts(work, slices.Repeat(starlark.Tuple{starlark.MakeInt(1)}, length)) {
			lengths = append(lengths, length)
		}
	}
	p.shape, p.bare = game.Row, len(lengths) == 0
	if len(lengths) == 1 {
		p.heaps = lengths[0]
	}
}

// accepts reports whether moves makes no mistake on a position, as far as a short run shows.
func (p *program) accepts(work *budget.Work, position starlark.Value) bool {
	const stepsToProbe = 1_000_000
	usualPrint := p.thread.Print
	p.thread.Print = func(*starlark.Thread, string) {}
	defer func() { p.thread.Print = usualPrint }()
	err := p.guarded(work, stepsToProbe, nil, func() error {
		_, err := p.call(p.moves, position)
		return err
	})
	return err == nil || errors.Is(err, fault.Undecided)
}
