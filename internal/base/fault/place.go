package fault

import (
	"errors"
	"fmt"
)

// Place is where in the user's text a fault lies. Numbers count from 1,
// and a zero field is not known.
type Place struct {
	File         string
	Line, Column int
	Case         int // of a contest's input
}

// String writes "rules.star:2:5" as a compiler would, and otherwise "problem.toml: line 2".
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "" && p.Column > 0:
		return fmt.Sprintf("line %d, column %d", p.Line, p.Column)
	case p.File == "" && p.Case > 0:
		return fmt.Sprintf("line %d, case %d", p.Line, p.Case)
	case p.File == "":
		return fmt.Sprintf("line %d", p.Line)
	case p.Column == 0:
		return fmt.Sprintf("%s: line %d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// At returns err with its place in front. The kind and the remedy stay.
func At(place Place, err error) error { return &placed{place, err} }

// AtLine is At for a line of standard input.
func AtLine(line int, err error) error { return At(Place{Line: line}, err) }

type placed struct {
	place Place
	cause error
}

func (e *placed) Error() string { return e.place.String() + ": " + e.cause.Error() }
func (e *placed) Unwrap() error { return e.cause }

// PlaceOf returns the innermost place of err, which is nearest to the fault, or the zero Place.
func PlaceOf(err error) (place Place) {
	for {
		outer, found := errors.AsType[*placed](err)
		if !found {
			return place
		}
		place, err = outer.place, outer.cause
	}
}
