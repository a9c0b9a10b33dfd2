package pattern

import (
	"fmt"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern/code"
)

// Takes is the amounts that a move may take from one heap. One field is set.
type Takes struct {
	Any bool `json:"any,omitempty"`
	// UpTo is for takes of 1 to this, and of any others that do not change the values.
	UpTo *Number `json:"up_to,omitempty"`
	// Listed is, in rising order, the takes up to the largest heap that code will meet.
	Listed []nat.Nat `json:"listed,omitempty"`
}

// addTo gives the code of the nim values a way to find a move.
func (t *Takes) addTo(c *Code, program *code.Program) {
	switch {
	case t.Any: // a heap's value is its size
		c.TakeTo, c.OneTake = "if wanted < heap {\ntake = heap - wanted\n}", true
	case t.UpTo != nil: // a heap's value is its remainder
		c.TakeTo = fmt.Sprintf(
			"if wanted < %[1]s && heap >= (heap+%[1]s-wanted)%%%[1]s {\ntake = (heap + %[1]s - wanted) %% %[1]s\n}",
			sumCode(*t.UpTo, Fixed(nat.One)))
	default:
		c.TakeTo = tryEachTake(code.Table(program, "TAKES", "The takes, in rising order.", t.Listed), c.Entry)
	}
}

func tryEachTake(takes string, value func(heap string) string) string {
	return fmt.Sprintf("for _, option := range %s {\nif option <= heap && %s == wanted {\ntake = option\nbreak\n}\n}",
		takes, value("(heap - option)"))
}
