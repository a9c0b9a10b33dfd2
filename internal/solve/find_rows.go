package solve

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/pattern/guess"
)

// box is the small states of a game of several heaps.
type box struct {
	fewestHeaps, mostHeaps int
	smallest, largest      int // heap
}

func boxOf(g game.Game, reach int) (b box, err error) {
	// By default a box holds a few thousand states.
	defaultLargest := [...]int{2: 79, 3: 13, 4: 7, 5: 4, 6: 3, 7: 2, 8: 2}
	b = box{fewestHeaps: 1, mostHeaps: 4}
	if heaps := g.Form().Heaps; heaps > 0 {
		b = box{fewestHeaps: heaps, mostHeaps: heaps}
	}
	if b.mostHeaps >= len(defaultLargest) {
		return b, fault.TooLarge.Errorf("patterns are sought in games of up to %d heaps", len(defaultLargest)-1)
	}
	b.largest = cmp.Or(reach, defaultLargest[b.mostHeaps])
	if b.largestSeen() < 1 {
		return b, fault.Invalid.Advisef(fault.RaiseReach, "%s are too few to propose a rule and test it", b)
	}
	return b, nil
}

// largestSeen bounds the box within this one that holds at most one share of its states.
func (b box) largestSeen() int {
	return int((float64(b.largest)+1)/math.Pow(guess.Shares, 1/float64(b.mostHeaps))) - 1
}

func (b box) String() string {
	if b.fewestHeaps < b.mostHeaps {
		return fmt.Sprintf("%d to %d heaps of %d to %d", b.fewestHeaps, b.mostHeaps, b.smallest, b.largest)
	}
	return fmt.Sprintf("%d heaps of %d to %d", b.mostHeaps, b.smallest, b.largest)
}

func (s *Solver) examplesIn(
	work *budget.Work, g game.Game, of claim.Subject, b box,
) (examples []guess.Example, err error) {
	const bytesPerExample = 200
	states := math.Pow(float64(b.largest)+1, float64(b.mostHeaps))
	if err := work.Afford(bytesPerExample*states, b.String()); err != nil {
		return nil, err
	}
	for heaps := b.fewestHeaps; heaps <= b.mostHeaps; heaps++ {
		state := slices.Repeat(game.State{nat.FromInt(b.smallest)}, heaps)
		for more := true; more; more = state.Advance(nat.FromInt(b.smallest), nat.FromInt(b.largest)) {
			entry, err := s.entry(work, g, of, state)
			if err != nil {
				return nil, err
			}
			examples = append(examples, guess.Example{State: slices.Clone(state), Entry: entry})
		}
	}
	return examples, nil
}

// findForRows looks for a rule in the heaps of one state, among all the states of a box.
func (s *Solver) findForRows(work *budget.Work, g game.Game, of claim.Subject) (Finding, error) {
	cases, err := boxOf(g, work.Reach)
	if err != nil {
		return Finding{}, err
	}
	cases.smallest = firstHeap(work, g)
	examples, err := s.examplesIn(work, g, of, cases)
	if err != nil {
		return Finding{}, err
	}
	f, largestSeen := Finding{Of: of, Range: cases.String(), first: cases.smallest}, cases.largestSeen()
	for _, example := range examples {
		if example.State.Largest().Clamp() <= largestSeen {
			f.Seen++
		}
	}
	f.Tested = len(examples) - f.Seen
	f.conjecture(guess.ForRows(work, examples, g.Form().Heaps, of))
	// A pair of which no theory is known may be a heap and a limit.
	if f.Pattern != nil || g.Form().Heaps != 2 || of == claim.Values || hasValues(g) || cases.smallest > 0 {
		return f, needWholeLook(work, f)
	}
	openings, err := s.findAlong(work, g, of, pattern.Opening)
	if err != nil || openings.Pattern == nil || openings.isPeriod() { // any game of two heaps may show a period there
		return f, err
	}
	openings.conjecture(pattern.Openings{Rule: openings.Pattern.Rule})
	return openings, nil
}
