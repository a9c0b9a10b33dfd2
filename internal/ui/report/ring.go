package report

import (
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/solve"
)

// Ring is the answer for every start of a ring.
type Ring struct {
	Position    string      `json:"position"`
	Misere      bool        `json:"misere"`
	Basis       claim.Basis `json:"basis"`
	Starts      []Start     `json:"starts"`
	Explanation []string    `json:"explanation,omitempty"`
}

// Start is the answer for one starting pile.
type Start struct {
	Winner string   `json:"winner"`
	Reason string   `json:"reason,omitempty"`
	Take   *nat.Nat `json:"take,omitempty"` // the winning move, which is the only one
}

// NewRing renders a ring's answer. Unless whole is set, a long position is abbreviated.
func NewRing(a *solve.RingAnswer, whole bool) Ring {
	r := Ring{Basis: claim.Proven, Position: positionText(a.Position, whole), Misere: a.Misere, Starts: make([]Start, len(a.Starts)), Explanation: a.Steps}
	for i := range a.Starts {
		start := &a.Starts[i]
		r.Starts[i].Winner = words.Winner(start.FirstWins)
		if !start.Take.IsZero() {
			r.Starts[i].Take = &start.Take
		}
		if len(a.Steps) > 0 {
			r.Starts[i].Reason = start.Reason()
		}
	}
	return r
}

// Text is the answer with a line for each start.
func (r Ring) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: the winner%s from each starting pile (%s)\n", r.Position, convention(r.Misere), r.Basis)
	for i, start := range r.Starts {
		fmt.Fprintf(&text, "  pile %d: %s", i+1, start.Winner)
		if start.Take != nil {
			text.WriteString(", take " + start.Take.String())
		}
		if start.Reason != "" {
			text.WriteString(" (" + start.Reason + ")")
		}
		text.WriteByte('\n')
	}
	if len(r.Explanation) > 0 {
		text.WriteString("\n" + strings.Join(r.Explanation, "\n") + "\n")
	}
	return text.String()
}

// Line is the winners on one line.
func (r Ring) Line() string {
	winners := make([]string, len(r.Starts))
	for i, start := range r.Starts {
		winners[i] = start.Winner
	}
	return fmt.Sprintf("%s: %s%s (%s)\n", r.Position, strings.Join(winners, " "), convention(r.Misere), r.Basis)
}
