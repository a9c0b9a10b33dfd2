package play

import (
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
)

// How much of a position a terminal shows.
const (
	mostHeapsShown = 30
	mostChipsShown = 50
	mostMovesShown = 10
	lineWidth      = 79
)

func (s *Session) showRules() {
	for _, part := range s.Position {
		fmt.Fprintf(s.Out, "%s: %s\n", part.Game.Name(), part.Game.Rules())
	}
	fate := "loses"
	if s.Misere {
		fate = "wins"
	}
	fmt.Fprintf(s.Out, "Whoever cannot move %s. Type a move, or help, hint, undo or quit.\n", fate)
	if s.In.BeforeWait != nil {
		_ = s.In.BeforeWait() // a long search may follow; a failure shows again later
	}
}

func (s *Session) showWinner(solverIsStuck bool) {
	playerWins := solverIsStuck != s.Misere
	if playerWins {
		fmt.Fprintln(s.Out, "No move is left. You win!")
	} else {
		fmt.Fprintln(s.Out, "No move is left. The solver wins.")
	}
}

func (s *Session) showPosition(work *budget.Work) error {
	fmt.Fprintf(s.Out, "\n%s\n", s.Position.Brief())
	heaps := Heaps(s.Position)
	for i, heap := range heaps[:min(len(heaps), mostHeapsShown)] {
		fmt.Fprintf(s.Out, "  heap %d: %s\n", i+1, s.heapText(heap))
	}
	return s.showLegalMoves(work)
}

// heapText draws a heap, as in "||||| || (7, take up to 4)".
func (s *Session) heapText(heap Heap) string {
	notes := heap.Size.Brief()
	if heap.Limit != nil {
		notes += ", take up to " + heap.Limit.Brief()
	}
	if len(s.Position) > 1 {
		notes += ", in the " + words.Ordinal(heap.Part) + " part, " + s.Position[heap.Part].Game.Name()
	}
	// A tally may be empty, or end in a space.
	spaced := tally(heap.Size) + " (" + notes + ")"
	return strings.TrimSpace(strings.ReplaceAll(spaced, "  ", " "))
}

// tally draws chips in fives, each with a space after it.
func tally(size nat.Nat) string {
	shown := min(size.Clamp(), mostChipsShown)
	strokes := strings.Repeat("||||| ", shown/5) + strings.Repeat("|", shown%5)
	if shown < size.Clamp() {
		return strokes + "…"
	}
	return strokes
}

// showLegalMoves lists the first moves on one line if they fit, and otherwise in a column.
func (s *Session) showLegalMoves(work *budget.Work) error {
	const heading = "Legal moves: "
	plays, more, err := s.Position.FirstPlays(work, mostMovesShown)
	var items []string
	for i, play := range plays {
		items = append(items, fmt.Sprintf("#%d %s", i+1, s.describe(play)))
	}
	if more {
		items = append(items, "and more")
	}
	list := strings.Join(items, ", ")
	if len(heading)+len(list) > lineWidth {
		list = strings.Join(items, "\n"+strings.Repeat(" ", len(heading)))
	}
	fmt.Fprintln(s.Out, heading+list)
	return err
}
