package proof

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game"
)

// The formulas are a translation of the rules, and nothing above would notice a mistake in it. So the
// entries of small positions are also held against the moves that the interpreter gives.

// largestSmall is the largest number of a small position, by how many numbers it has.
var largestSmall = []uint64{1: 150, 2: 24, 3: 8, 4: 4, 5: 3}

// checkSmall takes the positions of so many numbers by their largest. It stops early, past 2, if the rules are slow.
func (p *Proof) checkSmall(work *budget.Work, tracks int) error {
	const alwaysChecked, mostSteps = 2, 10e6 // of the compiled rules, which are about fifty times as fast
	compiled, steps := p.Game.Packed(), int64(0)
	for largest := uint64(0); largest <= largestSmall[tracks]; largest++ {
		if largest > alwaysChecked && steps >= mostSteps {
			break
		}
		position, last := make(game.State, tracks), nat.New(largest)
		for more := true; more; more = position.Advance(nat.Zero, last) {
			if !position.Largest().Equal(last) || !p.Covers(work, position) {
				continue
			}
			if err := p.checkPosition(work, slices.Clone(position)); err != nil {
				return err
			}
			var moves packed.Moves
			words, _ := game.AppendWords(nil, position)
			_ = compiled.Moves(work, words, &moves) // only for its cost
			steps += moves.Steps + moves.Count(mostSteps)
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
				return fault.Rejected.Errorf("a move from the position %s leaves %d numbers",
					Format(position), len(part))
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
