// Package fault makes errors data: a kind, a place, a cause and a remedy. The text
// of an error gives only its place and cause. Each front end words the remedy in
// its own terms, such as a flag or a field of Limits.
package fault

import (
	"errors"
	"fmt"
)

// Kind classifies a failure. Its text is the "kind" of a JSON error. A Kind is
// also an error, so that errors.Is can ask for it.
type Kind string

// The kinds of failure.
const (
	Rejected  Kind = "rejected"  // check, validate or verify found a fault
	Invalid   Kind = "input"     // bad usage or bad input
	TooLarge  Kind = "limit"     // input past a stated limit
	Undecided Kind = "undecided" // out of time, memory or range
	System    Kind = "system"    // a call to the system failed
)

func (k Kind) Error() string { return string(k) }

// Errorf returns an error of this kind. The format may wrap another with %w.
func (k Kind) Errorf(format string, args ...any) error {
	return &classified{kind: k, cause: fmt.Errorf(format, args...)}
}

// Advisef is Errorf for a failure that the user can do something about.
func (k Kind) Advisef(remedy Remedy, format string, args ...any) error {
	return &classified{kind: k, cause: fmt.Errorf(format, args...), remedy: remedy}
}

type classified struct {
	kind   Kind
	cause  error
	remedy Remedy
}

func (e *classified) Error() string   { return e.cause.Error() }
func (e *classified) Unwrap() []error { return []error{e.kind, e.cause} }

// KindOf returns the outermost kind of err. An error that nobody classified came from the system.
func KindOf(err error) Kind {
	if kind, ok := errors.AsType[Kind](err); ok {
		return kind
	}
	return System
}

// RemedyOf returns the outermost remedy of err, or "" if it has none.
func RemedyOf(err error) Remedy {
	for {
		outer, found := errors.AsType[*classified](err)
		if !found {
			return ""
		}
		if outer.remedy != "" {
			return outer.remedy
		}
		err = outer.cause
	}
}
