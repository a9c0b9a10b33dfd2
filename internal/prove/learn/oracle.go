package learn

import (
	"errors"
	"slices"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
	"example.com/takeaway/internal/prove/proof"
)

var (
	errTooFar    = fault.Undecided.Errorf("the positions that would have to be searched are too large")
	errFull      = fault.Undecided.Advisef(fault.RaiseMemory, "the positions that were searched outgrew the memory")
	errUnbounded = fault.Undecided.Errorf("the nim values pass %d, and only bounded ones can be proven",
		proof.MostValue)
	errWrongFold     = fault.Undecided.Errorf("the entries do not go on repeating")
	errMistranslated = errors.New("the formulas do not agree with the rules, which is a defect of Takeaway")
)

// farthest bounds the numbers of a position that is searched, so that no bound of a nest overflows.
const farthest = 1 << 36

// tooLargeError is for a position that may not be searched yet.
type tooLargeError struct{ largest int64 }

func (tooLargeError) Error() string { return "the position is too large for now" }

// oracle gives true entries, by a search that all the learners share.
type oracle struct {
	total  *automaton.Meter
	moves  packed.Rules
	rules  *linear.Rules
	of     claim.Subject
	search *packed.Search
	// largest bounds the numbers of a position that may be asked about.
	largest int64
	spent   int64
}

func newOracle(total *automaton.Meter, g game.Provable, rules *linear.Rules, of claim.Subject) *oracle {
	o := &oracle{total: total, moves: quickRules(total, g, rules), rules: rules, of: of, largest: 8}
	o.forget()
	return o
}

func (o *oracle) forget() {
	question := packed.Winners
	if o.of == claim.Values {
		question = packed.Values
	}
	// The automata get the other half of the memory.
	o.search = packed.New(o.moves, question, o.of.Misere(), func() int64 { return 2 * o.search.Bytes() })
}

func (o *oracle) entry(position []int64) int32 {
	// Rules often give no move to most positions, which stand for nothing. They would only fill the search's table.
	nested, isNested := o.moves.(*nestedRules)
	switch largest := slices.Max(position); {
	case isNested && nested.isEnd(position):
		if o.of.Misere() {
			return 1
		}
		return 0
	case largest > o.largest:
		o.total.Check(tooLargeError{largest})
	}
	work, before := o.total.Work, o.search.Steps()
	entry, err := o.search.EntryWithin(work, position, o.total.Steps)
	limit, reached := errors.AsType[search.LimitError](err)
	o.spent += o.search.Steps() - before
	o.total.Steps -= o.search.Steps() - before
	switch {
	case reached && !limit.Full, o.total.Steps <= 0:
		o.total.Steps, err = 0, automaton.ErrSpent
	case reached:
		o.forget()
		err = errFull
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, fault.Undecided) && !o.total.Work.Cancelled():
		err = errTooFar
	case entry > proof.MostValue:
		err = errUnbounded
	}
	o.total.Check(err)
	return int32(entry)
}

func (o *oracle) movesFrom(position []int64) *packed.Moves {
	var moves packed.Moves
	o.total.Check(o.moves.Moves(o.total.Work, position, &moves))
	return &moves
}
