package learn

import (
	"errors"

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
	errTooFar        = fault.Undecided.Errorf("the positions that would have to be searched are too large")
	errUnbounded     = fault.Undecided.Errorf("the nim values pass %d, and only bounded ones can be proven", proof.MostValue)
	errMistranslated = errors.New("the formulas do not agree with the rules, which is a defect of Takeaway")
)

// oracle gives true entries, by a search that all the learners share.
type oracle struct {
	meter  *automaton.Meter
	game   game.Provable
	rules  *linear.Rules
	of     claim.Subject
	search *packed.Search
}

func (o *oracle) forget() {
	question := packed.Winners
	if o.of == claim.Values {
		question = packed.Values
	}
	// The automata get the other half of the memory.
	o.search = packed.New(o.game.Packed(), question, o.of.Misere(), func() int64 { return 2 * o.search.Bytes() })
}

func (o *oracle) entry(position []int64) int32 {
	const stepsPerMove = 4
	before := o.search.Steps()
	entry, err := o.search.CheapEntry(o.meter.Work, position, o.meter.Steps/stepsPerMove)
	limit, reached := errors.AsType[search.LimitError](err)
	o.meter.Steps -= o.search.Steps() - before
	switch {
	case reached && !limit.Full:
		err = automaton.ErrSpent
	case reached:
		o.forget()
		err = errTooFar
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, fault.Undecided) && !o.meter.Work.Cancelled():
		err = errTooFar
	case entry > proof.MostValue:
		err = errUnbounded
	}
	o.meter.Check(err)
	return int32(entry)
}

func (o *oracle) movesFrom(position []int64) *packed.Moves {
	var moves packed.Moves
	o.meter.Check(o.game.Packed().Moves(o.meter.Work, position, &moves))
	return &moves
}
