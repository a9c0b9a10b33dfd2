// Package emit writes stand-alone solutions for contest judges. The problem gives the
// reading and the printing, and a pattern from the solver gives the mathematics.
package emit

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern/code"
)

// Solution returns the source of a program that solves a problem, in one of code.Languages.
func Solution(work *budget.Work, p *contest.Problem, language string) (string, error) {
	w := &writer{Problem: p, work: work}
	var err error
	if p.Twist.Program.Run != "" {
		err = w.ownProgram()
	} else {
		err = w.usualProgram()
	}
	if err != nil {
		return "", err
	}
	// Quoting keeps a user's title from ending the comment.
	heading := []string{strconv.QuoteToASCII(strings.TrimSpace(p.ID + ": " + p.Title)), "Written by takeaway emit."}
	if w.basis.Check() == nil {
		heading[1] += fmt.Sprintf(" Its answers are %s.", w.basis)
	}
	return w.program.Source(language, heading...)
}

// ProblemOf returns a problem that asks about positions of a game, one after another.
func ProblemOf(g game.Game, misere bool) (*contest.Problem, error) {
	// A program from a proof reads just as many digits as the limit has, so that is the most that it can hold.
	anyHeap := "0..10^18"
	_, isUsers := g.(game.Provable)
	if isUsers {
		anyHeap = fmt.Sprint("0..", code.Largest)
	}
	spec := contest.Spec{
		ID: g.Name(), Game: g.Name(), Misere: misere, Cases: contest.UntilEOF,
		Title: "Reads heaps, and says for each who wins",
		Input: []string{"n"}, Heaps: "n", Limits: map[string]string{"n": anyHeap},
		First: "first", Second: "second",
	}
	form := g.Form()
	saysValue := form.Shape == game.Heaps
	switch {
	case form.Heaps == 2:
		spec.Title = "Reads pairs, and says for each who wins"
		readHeaps(&spec, []string{"a", "b"}, anyHeap)
	case form.Heaps > 2:
		spec.Title = fmt.Sprintf("Reads %d heaps, again and again, and says who wins", form.Heaps)
		var names []string
		for i := range form.Heaps {
			names = append(names, fmt.Sprint("a", i+1))
		}
		readHeaps(&spec, names, anyHeap)
	case form.Shape == game.Row:
		spec.Title = "Reads a count and so many heaps, again and again, and says who wins"
		spec.Input, spec.Heaps = []string{"n a[n]"}, "a"
		spec.Limits = map[string]string{"n": "1..1000", "a": anyHeap}
		if theorist, ok := g.(game.Theorist); ok {
			_, saysValue = theorist.Theorem(claim.Values)
		}
	case form.Shape == game.Limited && !isUsers:
		spec.Limits["n"] = "0..10^15"
	}
	if saysValue && !misere {
		spec.Title += " and the nim value"
		spec.First, spec.Second = "first {value}", "second {value}"
	}
	return contest.Compile(spec, func(string) (game.Game, error) { return g, nil })
}

// readHeaps makes a case one line of heaps with these names.
func readHeaps(spec *contest.Spec, names []string, limit string) {
	spec.Heaps = strings.Join(names, " ")
	spec.Input, spec.Limits = []string{spec.Heaps}, map[string]string{}
	for _, name := range names {
		spec.Limits[name] = limit
	}
}
