package report

import (
	"fmt"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/solve"
)

// Guess is the patterns found in a game.
type Guess struct {
	Game   string   `json:"game"`
	Misere bool     `json:"misere"`
	Found  bool     `json:"found"`
	Losing *Finding `json:"losing,omitempty"`
	Values *Finding `json:"values,omitempty"`
}

// Finding is the search for one pattern. Without a Rule, nothing was found.
type Finding struct {
	Rule    string           `json:"rule,omitempty"`
	Kind    string           `json:"kind,omitempty"`
	Basis   claim.Basis      `json:"basis,omitzero"`
	Seen    int              `json:"seen"`
	Tested  int              `json:"tested"`
	Range   string           `json:"range"`
	Pattern *pattern.Pattern `json:"pattern,omitempty"`
}

// NewGuess renders findings.
func NewGuess(g game.Game, misere bool, findings []solve.Finding) Guess {
	r := Guess{Game: g.Name(), Misere: misere}
	for _, f := range findings {
		rendered := &Finding{Kind: f.Kind, Seen: f.Seen, Tested: f.Tested, Range: f.Range, Pattern: f.Pattern}
		if f.Pattern != nil {
			r.Found = true
			rendered.Rule, rendered.Basis = f.Pattern.Words(), f.Pattern.Basis
		}
		if f.Of == claim.Values {
			r.Values = rendered
		} else {
			r.Losing = rendered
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

func (f *Finding) text(subject string) string {
	switch {
	case f == nil:
		return ""
	case f.Rule == "":
		return fmt.Sprintf("%s: no pattern fits %s\n", subject, f.Range)
	}
	return fmt.Sprintf("%s: %s\n  %s: fitted to %d cases and tested on %d more, %s\n",
		subject, f.Rule, f.Basis, f.Seen, f.Tested, f.Range)
}
