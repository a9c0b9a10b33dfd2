// Package play is a game against the solver: the player's moves as text, and a terminal to make them at.
package play

import (
	"errors"
	"fmt"
	"io"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game"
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
	played, hasStarts := solve.FirstStart(s.Position)
	s.Position = played
	if hasStarts {
		fmt.Fprintln(s.Out, "The ring is played from its first pile.")
	}
	s.showRules()
	// A position that cannot be solved is refused now, and not in the middle of the game.
	if _, err := s.solver.Solve(work, s.Position, solve.Options{Misere: s.Misere}); err != nil {
		return err
	}
	for solverToMove := solverFirst; ; solverToMove = !solverToMove {
		plays, _, err := s.Position.FirstPlays(work, 1)
		if err != nil {
			return err
		}
		if len(plays) == 0 {
			s.showWinner(solverToMove)
			return nil
		}
		quit := false
		if solverToMove {
			err = s.solversTurn(work)
		} else {
			quit, err = s.playersTurn(work)
		}
		if quit || err != nil {
			return err
		}
	}
}

func (s *Session) solversTurn(work *budget.Work) error {
	play, _, err := s.solver.Choose(work, s.Position, s.Misere)
	if err != nil {
		return err
	}
	fmt.Fprintln(s.Out, "Solver:", s.describe(play))
	s.Position = s.Position.After(play)
	return nil
}

// playersTurn obeys the player's commands until one is a legal move, or quit.
func (s *Session) playersTurn(work *budget.Work) (quit bool, err error) {
	if err := s.showPosition(work); err != nil {
		return false, err
	}
	for {
		command, err := s.readCommand()
		if err != nil {
			return false, err
		}
		switch command {
		case "":
		case "quit", "q", "exit":
			fmt.Fprintln(s.Out, "Stopped at", s.Position.Brief())
			return true, nil
		case "help", "?":
			fmt.Fprintln(s.Out, Help)
		case "hint", "h":
			err = s.hint(work)
		case "undo", "u":
			err = s.undo(work)
		default:
			if s.tryMove(work, command) {
				return false, nil
			}
		}
		if err != nil {
			return false, err
		}
	}
}

// readCommand prompts for a line. The end of the input means quit.
func (s *Session) readCommand() (string, error) {
	fmt.Fprint(s.Out, "> ")
	line, err := s.In.ReadLine()
	if errors.Is(err, io.EOF) {
		return "quit", nil
	}
	return plainLine(line), err
}

// tryMove makes the player's move and reports true, or says what is wrong with it.
func (s *Session) tryMove(work *budget.Work, line string) bool {
	play, err := Parse(work, s.Position, line)
	if err != nil {
		fmt.Fprintf(s.Out, "Sorry, %s\n", err)
		return false
	}
	fmt.Fprintln(s.Out, "You:", s.describe(play))
	s.history = append(s.history, s.Position)
	s.Position = s.Position.After(play)
	return true
}

// undo takes back the player's last move, and the solver's reply to it.
func (s *Session) undo(work *budget.Work) error {
	if len(s.history) == 0 {
		fmt.Fprintln(s.Out, "There is nothing to undo.")
		return nil
	}
	last := len(s.history) - 1
	s.Position = s.history[last]
	s.history = s.history[:last]
	return s.showPosition(work)
}

func (s *Session) hint(work *budget.Work) error {
	solved, err := s.solver.Solve(work, s.Position, solve.Options{Misere: s.Misere})
	if err != nil {
		return err
	}
	advice := "no move wins from here"
	if len(solved.Plays) > 0 {
		advice = s.describe(solved.Plays[0])
	} else if solved.Drawing != nil {
		advice += ", but this keeps the draw: " + s.describe(*solved.Drawing)
	}
	fmt.Fprintf(s.Out, "Hint: %s (%s)\n", advice, solved.Reason)
	return nil
}

func (s *Session) describe(play game.Play) string { return s.Position.Describe(play, nat.Nat.Brief) }
