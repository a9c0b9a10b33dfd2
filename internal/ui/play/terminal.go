package play

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
)

// Session is one game at a terminal, or through a pipe.
type Session struct {
	Position game.Position
	Misere   bool
	In       *text.Reader
	Out      io.Writer // buffered; a failed write shows when In next waits

	solver  solve.Solver
	history []game.Position // at the player's earlier turns
}

// Run plays until the game ends, the player quits or the input does.
func (s *Session) Run(work *budget.Work, solverFirst bool) error {
	if solve.IsRing(s.Position) {
		s.Position = game.Alone(builtin.Ordered, s.Position[0].States[0])
		fmt.Fprintln(s.Out, "The ring is played from its first pile.")
	}
	for _, part := range s.Position {
		fmt.Fprintf(s.Out, "%s: %s\n", part.Game.Name(), builtin.RulesOf(part.Game))
	}
	fmt.Fprintf(s.Out, "Whoever cannot move %s. Type a move, or help, hint, undo or quit.\n", map[bool]string{false: "loses", true: "wins"}[s.Misere])
	if s.In.BeforeWait != nil {
		_ = s.In.BeforeWait() // show the rules while a long search runs; a failure shows again later
	}
	if _, err := s.solver.Solve(work, s.Position, solve.Options{Misere: s.Misere}); err != nil {
		return err
	}
	for solversTurn := solverFirst; ; solversTurn = !solversTurn {
		plays, _, err := Legal(work, s.Position, 1)
		switch {
		case err != nil:
			return err
		case len(plays) == 0:
			fmt.Fprintln(s.Out, map[bool]string{true: "No move is left. You win!", false: "No move is left. The solver wins."}[solversTurn != s.Misere])
			return nil
		case solversTurn:
			play, _, err := Choose(work, &s.solver, s.Position, s.Misere)
			if err != nil {
				return err
			}
			fmt.Fprintln(s.Out, "Solver:", s.Position.Describe(play, nat.Nat.Brief))
			s.Position = s.Position.After(play)
		default:
			if moved, err := s.playersTurn(work); !moved {
				return err
			}
		}
	}
}

func (s *Session) playersTurn(work *budget.Work) (moved bool, err error) {
	for err = s.draw(work); err == nil; {
		fmt.Fprint(s.Out, "> ")
		var line string
		if line, err = s.In.ReadLine(); errors.Is(err, io.EOF) {
			line, err = "quit", nil
		}
		switch word := strings.ToLower(strings.Join(text.Fields(line), " ")); {
		case err != nil || word == "":
		case word == "quit" || word == "q" || word == "exit":
			fmt.Fprintln(s.Out, "Stopped at", s.Position.Brief())
			return false, nil
		case word == "help" || word == "?":
			fmt.Fprintln(s.Out, Help)
		case word == "hint" || word == "h":
			err = s.hint(work)
		case (word == "undo" || word == "u") && len(s.history) == 0:
			fmt.Fprintln(s.Out, "There is nothing to undo.")
		case word == "undo" || word == "u":
			s.Position, s.history = s.history[len(s.history)-1], s.history[:len(s.history)-1]
			err = s.draw(work)
		default:
			play, illegal := Parse(work, s.Position, word)
			if illegal == nil {
				fmt.Fprintln(s.Out, "You:", s.Position.Describe(play, nat.Nat.Brief))
				s.Position, s.history = s.Position.After(play), append(s.history, s.Position)
				return true, nil
			}
			fmt.Fprintf(s.Out, "Sorry, %s\n", illegal)
		}
	}
	return false, err
}

func (s *Session) hint(work *budget.Work) error {
	a, err := s.solver.Solve(work, s.Position, solve.Options{Misere: s.Misere})
	if err == nil && len(a.Plays) > 0 {
		fmt.Fprintf(s.Out, "Hint: %s (%s)\n", s.Position.Describe(a.Plays[0], nat.Nat.Brief), a.Reason)
	} else if err == nil {
		fmt.Fprintf(s.Out, "Hint: no move wins from here (%s)\n", a.Reason)
	}
	return err
}

func (s *Session) draw(work *budget.Work) error {
	const mostHeaps, mostChips, mostMoves = 30, 50, 10
	fmt.Fprintf(s.Out, "\n%s\n", s.Position.Brief())
	heaps := Heaps(s.Position)
	for i, heap := range heaps[:min(len(heaps), mostHeaps)] {
		count := min(heap.Size.Clamp(), mostChips)
		chips := strings.Repeat("||||| ", count/5) + strings.Repeat("|", count%5)
		if count < heap.Size.Clamp() {
			chips += "…"
		}
		if chips = strings.TrimSpace(chips + " (" + heap.Size.Brief()); heap.Limit != nil {
			chips += ", take up to " + heap.Limit.Brief()
		}
		if len(s.Position) > 1 {
			chips += ", in the " + words.Ordinal(heap.Part) + " part, " + s.Position[heap.Part].Game.Name()
		}
		fmt.Fprintf(s.Out, "  heap %d: %s)\n", i+1, strings.ReplaceAll(chips, "  ", " "))
	}
	plays, more, err := Legal(work, s.Position, mostMoves)
	var texts []string
	for i, play := range plays {
		texts = append(texts, fmt.Sprintf("#%d %s", i+1, s.Position.Describe(play, nat.Nat.Brief)))
	}
	if more {
		texts = append(texts, "and more")
	}
	gap := ", "
	if len(strings.Join(texts, gap)) > 66 {
		gap = "\n             "
	}
	fmt.Fprintln(s.Out, "Legal moves:", strings.Join(texts, gap))
	return err
}
