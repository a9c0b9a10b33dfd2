package proof

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// The formulas are a translation of the rules, and nothing above would notice a mistake in it. So the
// entries of small positions are also held against the moves that the interpreter gives.

// largestSmall is the largest number of a small position, by how many numbers it has.
var largestSmall = []uint64{1: 150, 2: 24, 3: 8, 4: 4, 5: 3}

func (p *Proof) checkSmallPositions(work *budget.Work) error {
	position, last := make(game.State, p.Rules.Tracks), nat.New(largestSmall[p.Rules.Tracks])
	for more := true; more; more = position.Advance(nat.Zero, last) {
		if err := p.checkPosition(work, slices.Clone(position)); err != nil {
			return err
		}
	}
	return nil
}

func (p *Proof) checkSmallOpenings(work *budget.Work) error {
	for heap := range largestSmall[1] + 1 {
		if err := p.checkPosition(work, game.State{nat.New(heap)}); err != nil {
			return err
		}
	}
	return nil
}

func (p *Proof) checkPosition(work *budget.Work, position game.State) error {
	options, err := p.Game.Interpreted(work, position)
	if err != nil {
		return err
	}
	reached := map[int32]bool{0: p.Of.Misere() && len(options) == 0}
	for _, parts := range options {
		var sum int32
		for _, part := range parts {
			if len(part) != p.Rules.Tracks {
				return fault.Rejected.Errorf("a move from the position %s leaves %d numbers", Format(position), len(part))
			}
			entry, err := p.Entry(work, part)
			if err != nil {
				return err
			}
			sum ^= entry
		}
		reached[sum] = true
	}
	var due int32
	for reached[due] && (p.Of == claim.Values || due == 0) {
		due++
	}
	given, err := p.Entry(work, position)
	if err != nil || given == due {
		return err
	}
	return fault.Rejected.Errorf("%w", Flaw{position, p.Of, min(given, due), given < due})
}
