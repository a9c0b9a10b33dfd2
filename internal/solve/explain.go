package solve

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// mostSteps is how many like rows an explanation has before it is cut.
const mostSteps = 40

func (s *Solver) explain(work *budget.Work, a *Answer, d *decision) error {
	if d.Explain != nil {
		a.Explanation = d.Explain()
	}
	if len(a.Explanation.Steps) == 0 {
		a.Explanation.Steps = definitionOfWinning(a.Misere)
	}
	if a.FirstWins || a.Explanation.HasReplies || s.standIns != nil { // a proof is for moves too many to list
		return nil
	}
	return s.addReplies(work, a)
}

func definitionOfWinning(misere bool) []string {
	end := "With no move left, the player to move has lost."
	if misere {
		end = "With no move left, the player to move has won."
	}
	return []string{"A position is won if some move leaves a lost one, and lost if every move leaves a won one.", end}
}

// addReplies gives the winning answer to each try from a lost position.
func (s *Solver) addReplies(work *budget.Work, a *Answer) error {
	const charactersInAll = 1 << 20
	e, tries := &a.Explanation, 0
	_, characters := a.Position.Size()
	for try, err := range a.Position.Plays(work) {
		if err != nil {
			return err
		}
		if tries == 0 {
			e.Steps = append(e.Steps, "Each try has an answer:")
		}
		if tries == mostSteps || tries*characters > charactersInAll {
			e.Cut = true
			break
		}
		tries++
		reply, err := s.describeReply(work, a.Position.After(try), a.Misere)
		if err != nil {
			return err
		}
		e.Steps = append(e.Steps, fmt.Sprintf("  against %s: %s", a.Position.Describe(try, nat.Nat.Brief), reply))
	}
	return nil
}

func (s *Solver) describeReply(work *budget.Work, won game.Position, misere bool) (string, error) {
	a, err := s.Solve(work, won, Options{Misere: misere})
	if err != nil {
		return "", err
	}
	if len(a.Plays) == 0 {
		return "the other player cannot move, and so wins", nil
	}
	return won.Describe(a.Plays[0], nat.Nat.Brief) + ", leaving " + won.After(a.Plays[0]).Brief(), nil
}

func explainSum(units []unit, values []nat.Nat, sum nat.Nat) game.Explanation {
	steps := []string{"A nim value is the least number that is not the value of a position one move away."}
	for i, u := range units[:min(len(units), mostSteps)] {
		steps = append(steps, fmt.Sprintf("  %s has value %s", game.Alone(u.game, u.state).Brief(), values[i].Brief()))
	}
	if len(units) > 1 {
		steps = append(steps, "By the Sprague–Grundy theorem, the value of the whole is their XOR, "+sum.Brief()+".")
	}
	steps = append(steps,
		"Leave a value of 0. Every move from there changes it, and from any other value some move restores it.")
	return game.Explanation{Steps: steps, Cut: len(units) > mostSteps}
}

// NimSumDecides reports whether the player to move loses just when the heaps XOR to 0.
// That needs nim heaps alone, and in misère play one above 1.
func NimSumDecides(p game.Position, misere bool) bool {
	anyAboveOne := false
	for _, part := range p {
		theorist, hasTheory := part.Game.(game.Theorist)
		if !hasTheory {
			return false
		}
		theorem, found := theorist.Theorem(claim.Values)
		if !found || !pattern.IsSize(theorem.Rule) {
			return false
		}
		anyAboveOne = anyAboveOne || nat.One.Less(nat.Tuple(part.Heaps()).Largest())
	}
	return !misere || anyAboveOne
}
