package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// Solved is a Solution or a Ring.
type Solved interface {
	Report
	// Line is the answer as one line.
	Line() string
}

// NewSolved renders an answer. Unless whole is set, a long position is abbreviated.
func NewSolved(a *solve.Answer, whole bool) Solved {
	position := a.Position.Brief
	if whole {
		position = a.Position.String
	}
	if a.Starts != nil {
		return newRing(a, position())
	}
	return newSolution(a, position())
}

// Solution is the answer for one position.
type Solution struct {
	Position    string      `json:"position"`
	Misere      bool        `json:"misere"`
	Winner      string      `json:"winner"`
	Basis       claim.Basis `json:"basis"`
	Reason      string      `json:"reason"`
	Value       *nat.Nat    `json:"value,omitempty"`
	Length      *int        `json:"length,omitempty"`
	Drawing     *Move       `json:"drawing_move,omitempty"`
	Moves       []Move      `json:"moves"`
	Explanation []string    `json:"explanation,omitempty"`
	Truncated   bool        `json:"truncated,omitempty"`

	movesCut, explanationCut bool
}

func newSolution(a *solve.Answer, position string) Solution {
	s := Solution{
		Position:       position,
		Misere:         a.Misere,
		Winner:         words.Winner(a.FirstWins),
		Basis:          a.Basis,
		Reason:         a.Reason,
		Value:          a.Value,
		Length:         a.Length,
		Moves:          []Move{},
		Explanation:    a.Explanation.Steps,
		Truncated:      a.PlaysCut || a.Explanation.Cut,
		movesCut:       a.PlaysCut,
		explanationCut: a.Explanation.Cut,
	}
	heaps, _ := a.Position.Size()
	for _, play := range a.Plays {
		s.Moves = append(s.Moves, NewMove(a.Position, play, heaps <= solve.MostHeapsShown))
	}
	if a.Draw {
		s.Winner = draw
	}
	if a.Drawing != nil {
		s.Drawing = new(NewMove(a.Position, *a.Drawing, true))
	}
	return s
}

// draw is the winner of a game that nobody wins.
const draw = "draw"

func (s Solution) headline() string {
	if s.Winner == draw {
		return fmt.Sprintf("%s: a draw%s (%s)", s.Position, convention(s.Misere), s.Basis)
	}
	return fmt.Sprintf("%s: the %s player wins%s (%s)", s.Position, s.Winner, convention(s.Misere), s.Basis)
}

// Text is the answer as a few lines.
func (s Solution) Text() string {
	lines := []string{s.headline(), "Why: " + s.Reason}
	if s.Value != nil {
		lines = append(lines, "Nim value: "+s.Value.String())
	}
	if s.Length != nil {
		lines = append(lines, fmt.Sprintf("Length: %d, in moves of both players", *s.Length))
	}
	if s.Drawing != nil {
		lines = append(lines, "Drawing move: "+s.Drawing.sentence())
	}
	if len(s.Moves) == 1 {
		lines = append(lines, "Winning move: "+s.Moves[0].sentence())
	} else if len(s.Moves) > 1 {
		lines = append(lines, "Winning moves:")
		for _, move := range s.Moves {
			lines = append(lines, "  "+move.sentence())
		}
	}
	if s.movesCut {
		const cut = "The list is cut after %d: more moves win. Raise --max-moves to see them."
		lines = append(lines, fmt.Sprintf(cut, len(s.Moves)))
	}
	if len(s.Explanation) > 0 {
		lines = append(lines, "")
		lines = append(lines, s.Explanation...)
	}
	if s.explanationCut {
		lines = append(lines, "(The explanation is cut short.)")
	}
	return strings.Join(lines, "\n") + "\n"
}

// Line is the answer as one line.
func (s Solution) Line() string {
	fields := []string{s.headline()}
	if s.Value != nil {
		fields = append(fields, "value "+s.Value.String())
	}
	if s.Length != nil {
		fields = append(fields, fmt.Sprint("length ", *s.Length))
	}
	if s.Drawing != nil {
		fields = append(fields, s.Drawing.Text)
	}
	for _, move := range s.Moves {
		fields = append(fields, move.Text)
	}
	if s.movesCut {
		fields = append(fields, "and more (the list is cut)")
	}
	return strings.Join(fields, "; ") + "\n"
}

// Move is one move, with the position that it leaves.
type Move struct {
	Part  int       `json:"part"`
	Heap  int       `json:"heap"`
	Take  string    `json:"take"`
	Takes []nat.Nat `json:"takes,omitempty"`
	Left  []nat.Nat `json:"left,omitempty"`
	Text  string    `json:"text"`
	To    string    `json:"to,omitempty"`
}

// NewMove renders a play.
func NewMove(p game.Position, play game.Play, withResult bool) Move {
	m := Move{Part: play.Part, Heap: play.HeapInPart(), Take: play.Take.String(), Takes: play.Takes}
	if len(play.Left) > 1 {
		m.Left = slices.Concat(play.Left...)
	}
	m.Text = p.Describe(play, func(n nat.Nat) string {
		if n.Equal(play.Take) {
			return m.Take // a million digits are not converted twice
		}
		return n.String()
	})
	if withResult {
		m.To = p.After(play).String()
	}
	return m
}

func (m Move) sentence() string {
	if m.To == "" {
		return m.Text
	}
	return m.Text + ", leaving " + m.To
}
