package emit

import (
	"errors"
	"slices"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/pattern/code"
	"example.com/takeaway/internal/solve"
)

// mostEntries keeps a solution within the judges' usual limit on source.
const mostEntries = 20_000

var (
	errNoPattern = fault.Undecided.Errorf(
		"no proven rule or short table is known that answers this within its limits; " +
			"in a problem file with small limits, one fixed game of single heaps can be emitted as a table")
	errNoMoves = fault.Undecided.Errorf(
		"an emitted solution cannot give the move that this problem asks for in this game")
)

// method is a pattern as code.
type method struct {
	pattern.Code
	givesValues bool
}

// needs is what a problem asks of a pattern, beyond who wins a single heap.
type needs struct {
	values, sums  bool
	take, counted bool // the first winning move, and the number of them
}

func (w *writer) needs() needs {
	isRow := w.Rules != nil && w.Rules.Form().Shape == game.Row
	// The winner of a single heap plays in that one, unless the win is for want of a move.
	heapIsKnown := w.SingleHeap() && !w.Misere
	return needs{
		values:  w.Says("value"),
		sums:    !w.SingleHeap() && !isRow,
		take:    w.Says("take") || w.Says("heaps") || w.Says("heap") && !heapIsKnown,
		counted: w.Says("count"),
	}
}

// subjects lists what a pattern may be about. Who wins is cheaper than the values, and says less.
func (w *writer) subjects(n needs) []claim.Subject {
	switch {
	case w.Misere:
		return []claim.Subject{claim.MisereOutcomes}
	case n.values, n.sums && w.Rules != nil: // who wins each heap does not say who wins their sum
		return []claim.Subject{claim.Values}
	case n.sums || n.take || n.counted:
		return []claim.Subject{claim.Values, claim.Outcomes}
	}
	return []claim.Subject{claim.Outcomes, claim.Values}
}

// meets returns the reason why a method will not do, or nil.
func (m method) meets(n needs, singleHeap bool) error {
	findsTake := m.TakeTo != "" || m.Take != nil && singleHeap
	switch {
	case n.sums && !m.givesValues && !m.ReadsList:
		return errNoPattern
	case n.take && !findsTake, n.counted && !m.OneTake:
		return errNoMoves
	}
	return nil
}

// useMethod puts into the program the first of the solver's patterns that meets the needs.
func (w *writer) useMethod(n needs, subjects []claim.Subject, domain pattern.Domain) error {
	scope := solve.Scope{
		Subjects:    subjects,
		Sums:        n.sums,
		NoEmptyHeap: !slices.ContainsFunc(w.HeapFields, w.mayBeZero),
		Largest:     &domain.Largest,
		MostEntries: mostEntries,
		Reach:       4 * mostEntries, // a proof needs a few times the heaps of its period
		Takes:       n.take,
	}
	refusal := errNoPattern
	for found, err := range w.patterns(scope) {
		if err != nil {
			return err
		}
		var program code.Program
		compiled, err := found.Code(&program, domain)
		if errors.Is(err, pattern.ErrNoCode) {
			continue
		}
		if err != nil {
			return err
		}
		m := method{compiled, found.Of == claim.Values}
		refusal = m.meets(n, w.SingleHeap())
		if refusal == nil {
			w.program, w.method, w.basis = program, m, found.Basis
			return nil
		}
	}
	return refusal
}

func (w *writer) mayBeZero(field int) bool { return w.Fields[field].Lo.Value.IsZero() }

func (w *writer) patterns(scope solve.Scope) solve.PatternSeq {
	if w.Rules == nil { // the game comes with the input
		return solve.Theorems(w.Family(), scope)
	}
	return new(solve.Solver).Patterns(w.work, w.Rules, scope)
}

// domain describes the heaps of the input. One that is too long for a word is met later, as it is read.
func (w *writer) domain() (d pattern.Domain) {
	for _, field := range w.HeapFields {
		d.Largest = nat.Max(d.Largest, w.Widest(w.Fields[field].Hi))
	}
	d.Largest = nat.Min(d.Largest, nat.New(code.Largest))
	if w.SingleHeap() && !w.HeapsInRow() {
		d.CaseBound = w.variable(w.HeapFields[0])
	}
	return d
}
