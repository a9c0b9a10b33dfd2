package report

import (
	"errors"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
)

// Failure is an error as JSON.
type Failure struct {
	Error struct {
		Kind    fault.Kind   `json:"kind"`
		Message string       `json:"message"`
		Remedy  fault.Remedy `json:"remedy,omitempty"`
		File    string       `json:"file,omitempty"`
		Line    int          `json:"line,omitempty"`
		Heaps   int          `json:"heaps,omitempty"` // how many the game is played on
	} `json:"error"`
}

// NewFailure returns the JSON form of err, with its remedy in a front end's words.
func NewFailure(err error, advice fault.Wording) (f Failure) {
	f.Error.Kind = fault.KindOf(err)
	f.Error.Message = advice.Message(err)
	f.Error.Remedy = fault.RemedyOf(err)
	place := fault.PlaceOf(err)
	f.Error.File, f.Error.Line = place.File, place.Line
	if cause, ok := errors.AsType[game.HeapCountError](err); ok {
		f.Error.Heaps = cause.Heaps
	}
	return f
}

// Reported wraps an error that the user has been told of already.
type Reported struct{ Err error }

func (r Reported) Error() string { return r.Err.Error() }
func (r Reported) Unwrap() error { return r.Err }
