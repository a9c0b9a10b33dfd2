package report

import (
	"fmt"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern/guess"
)

// Guess is the patterns found in a game.
type Guess struct {
	Game   string   `json:"game"`
	Misere bool     `json:"misere"`
	Found  bool     `json:"found"`
	Losing *Pattern `json:"losing,omitempty"`
	Values *Pattern `json:"values,omitempty"`
}

// Pattern is the search for one rule. Without a Rule, nothing was found.
type Pattern struct {
	Rule   string `json:"rule,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Basis  string `json:"basis,omitempty"`
	Seen   int    `json:"seen"`
	Tested int    `json:"tested"`
	Range  string `json:"range"`
}

// NewGuess renders findings.
func NewGuess(g game.Game, misere bool, findings []guess.Finding) Guess {
	r := Guess{Game: g.Name(), Misere: misere}
	for _, f := range findings {
		p := &Pattern{Seen: f.Seen, Tested: f.Tested, Range: f.Range}
		if f.Rule != nil {
			r.Found, p.Rule, p.Kind, p.Basis = true, f.Rule.Text, f.Rule.Kind, f.Basis.String()
		}
		if f.Of == claim.Values {
			r.Values = p
		} else {
			r.Losing = p
		}
	}
	return r
}

// Text is each rule with its basis and the range tested.
func (g Guess) Text() string {
	headline := g.Game + convention(g.Misere)
	if !g.Found {
		headline += ": found nothing"
	}
	return headline + "\n" + g.Losing.text("Who loses") + g.Values.text("Nim values")
}

func (p *Pattern) text(subject string) string {
	switch {
	case p == nil:
		return ""
	case p.Rule == "":
		return fmt.Sprintf("%s: no pattern fits %s\n", subject, p.Range)
	}
	return fmt.Sprintf("%s: %s\n  %s: fitted to %d cases and tested on %d more, %s\n", subject, p.Rule, p.Basis, p.Seen, p.Tested, p.Range)
}
