package row

import (
	"slices"

	"example.com/takeaway/internal/base/nat"
)

// Start is the game from one starting pile of a ring.
type Start struct {
	Lead
	FirstWins bool
	Take      nat.Nat // the one winning move, or 0 if there is none
}

// Ring decides every start of a ring of piles, from the last, in linear time.
//
// It walks backwards from the end, where the game goes on with the ring's leading
// piles. An empty pile starts the same game as the next pile, so a first lap finds
// that game for the last piles, and a second gives the answers.
func Ring(piles nat.Tuple, misere bool, visit func(pile int, start Start)) {
	largePiles, unitPiles := 0, 0
	for _, pile := range piles {
		if pile.Is(1) {
			unitPiles++
		} else if !pile.IsZero() {
			largePiles++
		}
	}
	lead := LeadOf(piles) // of the start after the pile at hand
	var take nat.Nat      // from that start, if it is won
	for lap := range 2 {
		for i, pile := range slices.Backward(piles) {
			switch {
			case nat.One.Less(pile):
				rest := lead
				if largePiles == 1 {
					rest = Lead{Ones: unitPiles} // the rest does not come round to this pile
				}
				take = pile
				if rest.Wins(misere) {
					take = pile.Dec()
				}
				lead.Ones = 0
			case pile.Is(1):
				take = nat.One
				if lead.LargerFollows { // otherwise every start has all the ones
					lead.Ones++
				}
			}
			switch {
			case lap == 0:
			case lead.Wins(misere):
				visit(i, Start{Lead: lead, FirstWins: true, Take: take})
			default:
				visit(i, Start{Lead: lead})
			}
		}
	}
}
