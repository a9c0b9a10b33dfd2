package report

import (
	"fmt"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// Summary is the totals of the nim values of a range.
type Summary struct {
	Game      string      `json:"game"`
	From      nat.Nat     `json:"from"`
	To        nat.Nat     `json:"to"`
	Largest   nat.Nat     `json:"largest"`
	LargestAt nat.Nat     `json:"largest_at"`
	Sum       nat.Nat     `json:"sum"`
	Basis     claim.Basis `json:"basis"`
}

// NewSummary renders the totals of a range.
func NewSummary(g game.Game, r solve.Range, t solve.Totals) Summary {
	return Summary{
		Game:      g.Name(),
		From:      r.From,
		To:        r.To,
		Largest:   t.Largest,
		LargestAt: t.LargestAt,
		Sum:       t.Sum,
		Basis:     t.Basis,
	}
}

// Text is the totals as a few lines.
func (s Summary) Text() string {
	return fmt.Sprintf("%s, heaps %s to %s (%s)\nLargest value: %s, first at heap %s\nSum of values: %s\n",
		s.Game, s.From, s.To, s.Basis, s.Largest, s.LargestAt, s.Sum)
}
