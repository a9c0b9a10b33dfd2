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
	return Period{
		Game:      g.Name(),
		Of:        of.String(),
		Misere:    of.Misere(),
		Preperiod: p.Preperiod,
		Period:    p.Period,
		Saltus:    p.Saltus,
		Basis:     p.Basis,
		Proof:     p.Proof,
		Rule:      p.Rule,
	}
}

// Text is the period as a few lines.
func (p Period) Text() string {
	subject := "the nim values"
	if p.Of != claim.Values.String() {
		subject = "the winners" + convention(p.Misere)
	}
	lines := fmt.Sprintf("%s: %s have period %s from heap %s", p.Game, subject, p.Period, p.Preperiod)
	if !p.Saltus.IsZero() {
		lines += fmt.Sprintf(", and each period adds %s", p.Saltus)
	}
	lines += fmt.Sprintf(" (%s)\n", p.Basis)
	if p.Rule != "" {
		lines += "To win one heap: " + p.Rule + "\n"
	}
	return lines + "Why: " + p.Proof + "\n"
}
