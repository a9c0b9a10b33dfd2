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

func newRing(a *solve.Answer, position string) Ring {
	r := Ring{
		Position:    position,
		Misere:      a.Misere,
		Basis:       a.Basis,
		Starts:      make([]Start, len(a.Starts)),
		Explanation: a.Explanation.Steps,
	}
	for i, start := range a.Starts {
		r.Starts[i] = Start{Winner: words.Winner(start.FirstWins), Reason: start.Reason}
		if !start.Take.IsZero() {
			r.Starts[i].Take = &a.Starts[i].Take
		}
	}
	return r
}

// Text is the answer with a line for each start.
func (r Ring) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: the winner%s from each starting pile (%s)\n", r.Position, convention(r.Misere), r.Basis)
	for i, start := range r.Starts {
		fmt.Fprintf(&out, "  pile %d: %s", i+1, start.Winner)
		if start.Take != nil {
			out.WriteString(", take " + start.Take.String())
		}
		if start.Reason != "" {
			out.WriteString(" (" + start.Reason + ")")
		}
		out.WriteByte('\n')
	}
	if len(r.Explanation) > 0 {
		out.WriteString("\n" + strings.Join(r.Explanation, "\n") + "\n")
	}
	return out.String()
}

// Line is the winners on one line.
func (r Ring) Line() string {
	winners := make([]string, len(r.Starts))
	for i, start := range r.Starts {
		winners[i] = start.Winner
	}
	return fmt.Sprintf("%s: %s%s (%s)\n", r.Position, strings.Join(winners, " "), convention(r.Misere), r.Basis)
}
