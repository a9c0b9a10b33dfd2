// Package emit writes stand-alone solutions for contest judges.
package emit

import (
	_ "embed" // for the library
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// library holds the functions that solutions share, each after those that it calls.
//
//go:embed library.txt
var library string

// ProblemOf returns a problem that asks about positions of a game, one after another.
func ProblemOf(g game.Game, misere bool) (*contest.Problem, error) {
	spec := contest.Spec{ID: g.Name(), Title: "Reads heaps, and says for each who wins", Game: g.Name(), Misere: misere, Heaps: "n", Cases: contest.UntilEOF,
		Input: []string{"n"}, Limits: map[string]string{"n": "0..10^18"}, First: "first", Second: "second"}
	switch {
	case game.IsCustom(g):
		return nil, fault.Undecided.Errorf("no rule of %s is proven; in a problem file with small limits, its answers can be emitted as a table", g.Name())
	case game.SizeOf(g) == 2:
		spec.Title, spec.Heaps, spec.Input, spec.Limits = "Reads pairs, and says for each who wins", "a b", []string{"a b"}, map[string]string{"a": "0..10^18", "b": "0..10^18"}
	case g.Shape() == game.Row:
		spec.Title, spec.Heaps, spec.Input = "Reads a count and so many heaps, again and again, and says who wins", "a", []string{"n a[n]"}
		if spec.Limits = map[string]string{"n": "1..1000", "a": "0..10^18"}; g == builtin.Ring {
			spec.Limits["a"] = "1..10^18"
		}
	case g.Shape() == game.Limited:
		spec.Limits["n"] = "0..10^15"
	}
	if !misere && (g.Shape() == game.Heaps || g == builtin.Ordered || g == builtin.Staircase) {
		spec.Title, spec.First, spec.Second = spec.Title+" and the nim value", "first {value}", "second {value}"
	}
	return contest.Compile(spec, nil)
}

// Solution returns the source of a program that solves a problem.
func Solution(work *budget.Work, p *contest.Problem, language string) (string, error) {
	w := &writer{Problem: p}
	if err := w.program(work); err != nil {
		return "", err
	}
	source := w.main.String()
	source = w.functions.String() + source
	for _, function := range slices.Backward(strings.Split(library, "\n\n")) {
		_, header, _ := strings.Cut(function, "func ")
		if name, _, _ := strings.Cut(header, "("); strings.Contains(source, name+"(") {
			source = function + "\n\n" + source
		}
	}
	source = w.tables.String() + source
	d := dialectOf(language)
	body, err := translate(source, d)
	if err != nil {
		return "", err
	}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(d.helpers))) {
		if strings.Contains(source, name+"(") {
			body = "\n" + d.helpers[name] + "\n" + body
		}
	}
	// Quoting keeps a user's title from ending the comment.
	title := strconv.QuoteToASCII(strings.TrimSpace(p.ID + ": " + p.Title))
	text := fmt.Sprintf("%s %s\n%[1]s Written by takeaway emit.\n", d.comment, title) + d.head(body) + body + d.foot
	if language == "go" {
		formatted, err := format.Source([]byte(text))
		return string(formatted), err
	}
	return text, nil
}

// literal writes text as a string that all three languages read alike. In C++, ?? could start a trigraph.
func literal(text string) string {
	return `"` + strings.NewReplacer("??", `\077\077`, `\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text) + `"`
}
