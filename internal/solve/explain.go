package solve

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// mostSteps is how many like rows an explanation has before it is cut.
const mostSteps = 40

func (s *Solver) explain(work *budget.Work, a *Answer, d *decision) (err error) {
	if d.Explain != nil {
		if a.Explanation, err = d.Explain(); err != nil {
			return err
		}
	}
	if len(a.Steps) == 0 {
		a.Steps = []string{"A position is won if some move leaves a lost one, and lost if every move leaves a won one.",
			"With no move left, the player to move has " + map[bool]string{false: "lost.", true: "won."}[a.Misere]}
	}
	if a.FirstWins || a.HasReplies {
		return nil
	}
	return s.addReplies(work, a)
}

// addReplies gives the winning answer to each try from a lost position.
func (s *Solver) addReplies(work *budget.Work, a *Answer) error {
	const charactersInAll = 1 << 20
	_, characters := a.Position.Size()
	tries := 0
	for try, err := range a.Position.Plays(work) {
		if err != nil {
			return err
		}
		if tries == 0 {
			a.Steps = append(a.Steps, "Each try has an answer:")
		}
		if tries == mostSteps || tries*characters > charactersInAll {
			a.Truncated = true
			break
		}
		tries++
		next := a.Position.After(try)
		reply, err := s.Solve(work, next, Options{Misere: a.Misere})
		if err != nil {
			return err
		}
		answer := "the other player cannot move, and so wins"
		if len(reply.Plays) > 0 {
			answer = next.Describe(reply.Plays[0], nat.Nat.Brief) + ", leaving " + next.After(reply.Plays[0]).Brief()
		}
		a.Steps = append(a.Steps, fmt.Sprintf("  against %s: %s", a.Position.Describe(try, nat.Nat.Brief), answer))
	}
	return nil
}

func explainSum(units []unit, values []nat.Nat, sum nat.Nat) game.Explanation {
	e := game.Explanation{Truncated: len(units) > mostSteps}
	e.Steps = []string{"A nim value is the least number that is not the value of a position one move away."}
	for i, u := range units[:min(len(units), mostSteps)] {
		alone := game.Alone(u.game, u.state)
		e.Steps = append(e.Steps, fmt.Sprintf("  %s has value %s", alone.Brief(), values[i].Brief()))
	}
	if len(units) > 1 {
		e.Steps = append(e.Steps, "By the Sprague–Grundy theorem, the value of the whole is their XOR, "+sum.Brief()+".")
	}
	e.Steps = append(e.Steps, "Leave a value of 0. Every move from there changes it, and from any other value some move restores it.")
	return e
}
