// Package learn finds what package proof checks: an automaton for a game's entries, and a measure
// that shows that it ends. Nothing here is trusted.
package learn

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
)

// mostLetters bounds the alphabet of a position. The check of a move has more tracks still.
const mostLetters = 256

// attempt is the work on one numeration.
type attempt struct {
	system  *numeral.System
	fold    fold
	repeats bool  // it looks for a period of single heaps
	share   int64 // of the steps
	learner *learner
	learn   func() *automaton.Automaton
	spent   int64
	needs   int64 // the largest number of a position that it is waiting for
	failure error
}

// attempts lists the numerations, the likeliest first. What a linear condition says can be read in any of them, and
// cheaply in binary. Two Ostrowski numerations of one quadratic field read the same sets, so one of each will do.
func attempts(rules *linear.Rules) (all []*attempt) {
	add := func(share int64, systems ...*numeral.System) {
		for _, system := range systems {
			isListed := slices.ContainsFunc(all, func(a *attempt) bool { return a.system.Name == system.Name })
			if !isListed && system.Letters(rules.Tracks) <= mostLetters {
				all = append(all, &attempt{system: system, share: share})
			}
		}
	}
	add(64, numeral.Binary)
	if rules.Tracks == 1 {
		all = append(all, &attempt{system: numeral.Binary, repeats: true, share: 256})
	}
	product := int64(1)
	for _, divisor := range rules.Divisors {
		if product = min(product*divisor, numeral.MostBase+1); divisor <= numeral.MostBase {
			add(32, numeral.InBase(int(divisor)))
		}
	}
	if 1 < product && product <= numeral.MostBase {
		add(8, numeral.InBase(int(product)))
	}
	add(16, numeral.Zeckendorf)
	add(8, numeral.Pell)
	add(4, numeral.InBase(3))
	if rules.Tracks > 3 {
		return all
	}
	add(2, numeral.Ostrowski(3, 3), numeral.Ostrowski(1, 2), numeral.InBase(5), numeral.InBase(6), numeral.InBase(7))
	add(1, numeral.Ostrowski(4, 4), numeral.Ostrowski(1, 3), numeral.Ostrowski(5, 5), numeral.Ostrowski(2, 3))
	add(1, numeral.Ostrowski(2, 4), numeral.Ostrowski(6, 6), numeral.Fraenkel(2, 2), numeral.InBase(10))
	return all
}

// Automaton finds one whose entries agree with the moves of a game that ends.
//
// It cannot know which numeration will do, and a wrong one never finishes. So they take turns, within two
// bounds: on the size of the positions that may be searched, whose cost they all share, and on the steps
// that each may take besides. Whichever has cost less so far is the next to be raised.
func Automaton(
	meter *automaton.Meter, g game.Provable, rules *linear.Rules, of claim.Subject,
) (*numeral.System, *automaton.Automaton, error) {
	shared, all := newOracle(meter, g, rules, of), attempts(rules)
	turn, learning, foldedAt := int64(1<<16), int64(0), int64(16)
	for meter.Steps > 0 {
		leastNeeded, anySpent := int64(math.MaxInt64), false
		for _, a := range all {
			before := a.spent
			found, err := a.run(shared, turn*a.share)
			learning, meter.Steps = learning+a.spent-before, meter.Steps-(a.spent-before)
			switch {
			case found != nil:
				return a.system, found, nil
			case meter.Work.Cancelled():
				return nil, nil, meter.Work.Stopped("with no proof: %s", summary(all))
			case err != nil:
				return nil, nil, err
			case a.failure != nil:
			case a.needs > shared.largest:
				leastNeeded = min(leastNeeded, a.needs)
			default:
				anySpent = true
			}
		}
		switch {
		case leastNeeded < math.MaxInt64 && (!anySpent || shared.spent <= learning):
			if shared.largest >= 2*foldedAt {
				foldedAt, all = shared.largest, withFold(all, shared)
			}
			shared.largest = max(leastNeeded, shared.largest+shared.largest/int64(1+rules.Tracks))
		case anySpent:
			turn *= 2
		default:
			meter.Steps = 0
		}
	}
	lacksMemory := func(a *attempt) bool { return fault.RemedyOf(a.failure) == fault.RaiseMemory }
	if slices.ContainsFunc(all, lacksMemory) {
		return nil, nil, fault.Undecided.Advisef(fault.RaiseMemory,
			"no proof was found within the memory: %s", summary(all))
	}
	return nil, nil, fault.Undecided.Errorf("no proof was found: %s", summary(all))
}

// withFold adds an attempt on a fold, if one shows and none is under way.
func withFold(all []*attempt, shared *oracle) []*attempt {
	isFolding := func(a *attempt) bool { return a.fold != nil && a.failure == nil }
	if shared.rules.Tracks == 1 || slices.ContainsFunc(all, isFolding) {
		return all
	}
	var f fold
	if shared.total.Run(func() { f = shared.findFold() }) != nil || f == nil {
		return all // the learners meet any failure again
	}
	share := all[0].share
	all = slices.Insert(all, 1, &attempt{system: numeral.Binary, fold: f, share: share})
	if base := f.base(); 2 < base && base <= numeral.MostBase && numeral.InBase(base).Letters(len(f)) <= mostLetters {
		all = slices.Insert(all, 1, &attempt{system: numeral.InBase(base), fold: f, share: share})
	}
	return all
}

// run goes on until it has spent so many steps in all, or needs a larger position. It
// returns an error only if no other numeration could do better.
func (a *attempt) run(shared *oracle, allowed int64) (found *automaton.Automaton, err error) {
	steps := min(shared.total.Steps, allowed-a.spent)
	if a.failure != nil || a.needs > shared.largest || steps <= 0 {
		return nil, nil
	}
	if a.learner == nil {
		a.learner = newLearner(shared, a.system, a.fold)
		a.learn = a.learner.learn
		if a.repeats {
			a.learn = (&repeater{learner: a.learner, length: shortestTable}).learn
		}
	}
	own := a.learner.meter
	own.Steps = steps
	err = own.Run(func() { found = a.learn() })
	a.spent += steps - own.Steps
	switch needed, needsMore := errors.AsType[tooLargeError](err); {
	case needsMore:
		a.needs = needed.largest
	case errors.Is(err, automaton.ErrSpent):
	case errors.Is(err, fault.Undecided) && !errors.Is(err, errUnbounded):
		a.failure = err
	default:
		return found, err
	}
	return nil, nil
}

func summary(all []*attempt) string {
	var names []string
	largest := &attempt{learner: &learner{}}
	for _, a := range all {
		if a.learner == nil || a.fold != nil || a.repeats {
			continue
		}
		names = append(names, a.system.Name)
		if len(a.learner.states) >= len(largest.learner.states) {
			largest = a
		}
	}
	if len(names) == 0 {
		return "no numeration was tried"
	}
	return fmt.Sprintf("the numerations tried were %s; the largest automaton had %d states, in %s, and was not right",
		strings.Join(names, ", "), len(largest.learner.states), largest.system.Name)
}
