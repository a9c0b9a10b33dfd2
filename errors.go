package takeaway

import "example.com/takeaway/internal/base/fault"

// The kinds of error, for errors.Is.
var (
	// ErrInvalid is bad input, or a question that does not apply to the game.
	ErrInvalid error = fault.Invalid
	// ErrTooLarge is input past a stated limit.
	ErrTooLarge error = fault.TooLarge
	// ErrUndecided is work that ran out of time, memory or range. If the context
	// ended it, the error matches the context's error too.
	ErrUndecided error = fault.Undecided
	// ErrSystem is a file that could not be read or written, such as a checkpoint on a full disk.
	ErrSystem error = fault.System
)

// Error is what every error of this package is, for errors.As. Its text is for people,
// and may change.
type Error struct {
	// Limit is the field of Limits that may be raised to get an answer: "Memory", "Reach" or "".
	Limit string
	// File and Line are the place of a mistake in a file of rules, where it is known.
	File string
	Line int

	cause error
}

func (e *Error) Error() string {
	if e.cause == nil {
		return ""
	}
	return advice.Message(e.cause)
}

// Unwrap lets errors.Is find the kind.
func (e *Error) Unwrap() error { return e.cause }

// advice words each remedy for a Go programmer.
var advice = fault.Wording{
	fault.RaiseTime:   "give the context a later deadline",
	fault.RaiseMemory: "raise Limits.Memory",
	fault.RaiseSteps:  "raise Limits.Memory, which also allows more steps, unless the heaps are far too large",
	fault.RaiseReach:  "raise Limits.Reach",
	fault.SeeGames:    "docs/games.md lists them",
	fault.GiveHeaps:   "give at least one",
	fault.NarrowRange: "narrow the range, or call Solve with Options.Value for one heap",
	fault.ListLosing:  "Losing lists the losing positions",
	fault.CountHeaps:  "set the option Heaps",
	fault.TryGuess:    "Guess may find a conjecture",
	fault.SolveStarts: "SolveRing answers a ring",
}

// public returns an error as this package gives it, or nil for nil.
func public(err error) error {
	if err == nil {
		return nil
	}
	place := fault.PlaceOf(err)
	e := &Error{File: place.File, Line: place.Line, cause: err}
	switch fault.RemedyOf(err) {
	case fault.RaiseMemory, fault.RaiseSteps:
		e.Limit = "Memory"
	case fault.RaiseReach:
		e.Limit = "Reach"
	}
	return e
}
