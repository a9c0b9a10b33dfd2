package fault

import (
	"errors"
	"fmt"

	"example.com/takeaway/internal/base/nat"
)

// BadNumber classifies an error of nat.Parse.
func BadNumber(err error) error {
	if errors.Is(err, nat.ErrTooLong) {
		return TooLarge.Errorf("%w", err)
	}
	return Invalid.Errorf("%w", err)
}

// BadNumberIn is BadNumber with the name of what was being read, such as "the 2nd heap".
func BadNumberIn(what string, err error) error { return fmt.Errorf("%s: %w", what, BadNumber(err)) }

// MisspeltError is the cause of a name that is unknown, but near to a known one.
type MisspeltError struct {
	What           string // such as "game"
	Given, Nearest string
}

func (e MisspeltError) Error() string {
	return fmt.Sprintf("unknown %s %s: did you mean %s?", e.What, nat.Quote(e.Given), e.Nearest)
}

// Misspelt returns the error for such a name.
func Misspelt(what, given, nearest string) error {
	return Invalid.Errorf("%w", MisspeltError{what, given, nearest})
}

// NoPeriodError is the cause of a search for a period that looked as far as it was allowed.
type NoPeriodError struct{ LastHeap int }

func (e NoPeriodError) Error() string {
	return fmt.Sprintf("no period is proven by heaps 0 to %d", e.LastHeap)
}

// NoPeriod returns the error for such a search.
func NoPeriod(lastHeap int) error {
	return Undecided.Advisef(RaiseReach, "%w", NoPeriodError{lastHeap})
}
