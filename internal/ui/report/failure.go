package report

import "example.com/takeaway/internal/base/fault"

// Failure is an error as JSON.
type Failure struct {
	Error struct {
		Kind    fault.Kind `json:"kind"`
		Message string     `json:"message"`
	} `json:"error"`
}

// Advice words each remedy for the command line.
var Advice = fault.Wording{
	fault.RaiseTime:   "raise --timeout",
	fault.RaiseMemory: "raise --memory",
	fault.RaiseReach:  "raise --to",
}

// NewFailure returns the JSON form of err.
func NewFailure(err error) (f Failure) {
	f.Error.Kind, f.Error.Message = fault.KindOf(err), Advice.Message(err)
	return f
}
