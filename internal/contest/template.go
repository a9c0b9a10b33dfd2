// A template is text with names in braces. A problem's game is one, and so is each
// of its two answers.

package contest

import (
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
)

// Pieces cuts a template at its braces: the odd pieces are names, and the rest text.
// It begins and ends with text, which may be empty.
func Pieces(template string) (pieces []string) {
	for {
		before, rest, _ := strings.Cut(template, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return append(pieces, template)
		}
		pieces = append(pieces, before, name)
		template = after
	}
}

// Names returns the names that a template holds.
func Names(template string) (names []string) {
	pieces := Pieces(template)
	for i := 1; i < len(pieces); i += 2 {
		names = append(names, pieces[i])
	}
	return names
}

// fill replaces each name of a template by its value.
func fill(template string, value func(name string) string) string {
	if !strings.Contains(template, "{") {
		return template // most answers are a bare word, and need no allocation
	}
	pieces := Pieces(template)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = value(pieces[i])
	}
	return strings.Join(pieces, "")
}

// Says reports whether an answer holds a placeholder.
func (p *Problem) Says(name string) bool { return strings.Contains(p.First+p.Second, "{"+name+"}") }

// saysMove reports whether an answer needs winning moves.
func (p *Problem) saysMove() bool {
	return p.Says("take") || p.Says("heap") || p.Says("heaps") || p.Says("count")
}

// checkAnswers checks the names in both answers. Only a winner has a move to describe.
func (p *Problem) checkAnswers() error {
	ofMove := []string{"take", "heap", "heaps"}
	ofPosition := []string{"case", "count", "value"}
	if err := checkPlaceholders(p.First, slices.Concat(ofMove, ofPosition)); err != nil {
		return err
	}
	if err := checkPlaceholders(p.Second, ofPosition); err != nil {
		return err
	}
	if p.AnyMove && (p.Joined || p.Each) {
		return fault.Invalid.Errorf("any_move cannot go with joined or each")
	}
	return nil
}

func checkPlaceholders(answer string, allowed []string) error {
	for _, name := range Names(answer) {
		if !slices.Contains(allowed, name) {
			return fault.Invalid.Errorf("the answer %q may hold only {%s}", answer, strings.Join(allowed, "}, {"))
		}
	}
	return nil
}
