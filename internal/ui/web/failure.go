package web

import (
	"errors"
	"io"
	"net/http"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/ui/report"
)

// advice words each remedy for a visitor, who cannot raise the server's limits.
var advice = fault.Wording{
	fault.RaiseTime:   "try smaller heaps, or the takeaway command, which has no such limit",
	fault.RaiseMemory: "try smaller heaps, or the takeaway command, which can be given more",
	fault.RaiseSteps:  "try smaller heaps, or the takeaway command, which can search further",
	fault.RaiseReach:  "try smaller heaps, or the takeaway command, which can look further",
	fault.SeeGames:    "the page's menu lists them",
	fault.GiveHeaps:   "put them after the game",
	fault.NarrowRange: "ask for fewer",
	fault.ListLosing:  "ask for its losing positions instead",
	fault.CountHeaps:  "say how many, in the field heaps or in the rules",
	fault.TryGuess:    "the pattern finder states that as a conjecture",
	fault.SolveStarts: "play a position such as ring 2 1 3",
}

func statusOf(kind fault.Kind) int {
	switch kind {
	case fault.Invalid:
		return http.StatusBadRequest
	case fault.TooLarge:
		return http.StatusRequestEntityTooLarge
	case fault.Undecided:
		return http.StatusUnprocessableEntity
	}
	return http.StatusInternalServerError
}

func fail(w http.ResponseWriter, err error) {
	if errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "5")
		failWith(w, http.StatusTooManyRequests, err)
		return
	}
	failWith(w, statusOf(fault.KindOf(err)), err)
}

func failWith(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	writeFailure(w, err)
}

func writeFailure(to io.Writer, err error) {
	_ = report.WriteJSON(to, report.NewFailure(err, advice), true) // whoever asked may have left
}
