package solve

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
)

// Find lets a test look for one pattern, where Guess looks for two.
func (s *Solver) Find(work *budget.Work, g game.Game, of claim.Subject) (Finding, error) {
	return s.find(work, g, of)
}
