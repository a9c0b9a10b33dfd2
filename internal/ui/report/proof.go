package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// Proof is what has been proven of a game.
type Proof struct {
	Valid      bool        `json:"valid,omitempty"` // of one that was read from a file
	Game       string      `json:"game"`
	Misere     bool        `json:"misere"`
	Of         string      `json:"of"`
	Basis      claim.Basis `json:"basis"`
	Rule       string      `json:"rule"`
	Openings   string      `json:"openings,omitempty"`
	Numeration string      `json:"numeration"`
	States     int         `json:"states"`
	Tracks     int         `json:"tracks"` // the numbers of a position
	// takesAnyNumber says that the rules go beyond the proof, which is for that many heaps.
	takesAnyNumber bool
	// Automaton is the automaton in the format that was asked for, and File the proof file.
	Automaton string          `json:"automaton,omitempty"`
	File      json.RawMessage `json:"proof,omitempty"`
}

// NewProof renders a proof of the game with a name.
func NewProof(name string, p *solve.Proven) Proof {
	form := p.Game.Form()
	return Proof{
		Game:       name,
		Misere:     p.Subject.Misere(),
		Of:         p.Subject.String(),
		Basis:      claim.Proven,
		Rule:       p.Rule,
		Openings:   p.Statement.Openings,
		Numeration: p.System.Name,
		States:     p.Automaton.States(),
		Tracks:     p.Rules.Tracks,

		takesAnyNumber: form.Shape == game.Row && form.Heaps == 0,
	}
}

// Text is the rule, and what follows from it. If the automaton was asked for, it is only that.
func (p Proof) Text() string {
	if p.Automaton != "" {
		return p.Automaton
	}
	rule := p.Rule
	if p.takesAnyNumber {
		rule = fmt.Sprintf("with %s, %s", words.Count(p.Tracks, "heap"), rule)
	}
	if p.Misere {
		rule = "in misère play, " + rule
	}
	lines := fmt.Sprintf("%s (%s)\n", asSentence(rule), p.Basis)
	if p.Openings != "" {
		lines += asSentence(p.Openings) + "\n"
	}
	if p.Valid {
		return "The proof is valid for the rules that it holds.\n" + lines
	}
	return lines
}

func asSentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] }
