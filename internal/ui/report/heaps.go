package report

import (
	"fmt"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Period is the period of one of a game's sequences.
type Period struct {
	Game      string      `json:"game"`
	Of        string      `json:"of"`
	Misere    bool        `json:"misere"`
	Preperiod nat.Nat     `json:"preperiod"`
	Period    nat.Nat     `json:"period"`
	Saltus    nat.Nat     `json:"saltus"`
	Basis     claim.Basis `json:"basis"`
	Proof     string      `json:"proof"`
	Rule      string      `json:"rule,omitempty"`
}

// NewPeriod renders a period.
func NewPeriod(g game.Game, of claim.Subject, p game.Period) Period {
	r := Period{g.Name(), "outcomes", of == claim.MisereOutcomes, p.Preperiod, p.Period, p.Saltus, p.Basis, p.Proof, p.Rule}
	if of == claim.Values {
		r.Of = "values"
	}
	return r
}

// Text is the period as a few lines.
func (p Period) Text() string {
	subject := "the nim values"
	if p.Of != "values" {
		subject = "the winners" + convention(p.Misere)
	}
	text := fmt.Sprintf("%s: %s have period %s from heap %s", p.Game, subject, p.Period, p.Preperiod)
	if !p.Saltus.IsZero() {
		text += fmt.Sprintf(", and each period adds %s", p.Saltus)
	}
	text += fmt.Sprintf(" (%s)\n", p.Basis)
	if p.Rule != "" {
		text += "To win one heap: " + p.Rule + "\n"
	}
	return text + "Why: " + p.Proof + "\n"
}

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

// Text is the totals as a few lines.
func (s Summary) Text() string {
	return fmt.Sprintf("%s, heaps %s to %s (%s)\nLargest value: %s, first at heap %s\nSum of values: %s\n",
		s.Game, s.From, s.To, s.Basis, s.Largest, s.LargestAt, s.Sum)
}
