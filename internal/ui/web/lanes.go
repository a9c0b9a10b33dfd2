package web

import (
	"bytes"
	"context"
	"errors"
	"os"
	"regexp"
	"runtime"
	"time"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/confine"
)

// lane is a number of places for workers, each held for a limited time.
type lane struct {
	places     chan struct{}
	wait, turn time.Duration
}

// lanes keep heavy requests out of the way of light ones. A request first gets a
// short turn, and only if that is not enough does it need one of the few long ones.
type lanes struct{ small, unknown, heavy lane }

var errBusy = fault.Undecided.Errorf("the server is busy with other long requests: try again shortly")

func newLanes() *lanes {
	cores := runtime.GOMAXPROCS(0)
	return &lanes{
		small:   lane{places: make(chan struct{}, 2*cores), wait: 20 * time.Second, turn: time.Second},
		unknown: lane{places: make(chan struct{}, cores), wait: 3 * time.Second, turn: 300 * time.Millisecond},
		heavy:   lane{places: make(chan struct{}, cores), wait: time.Second, turn: 30 * time.Second},
	}
}

// mayBeLarge finds five digits in a row, a power, a product, or what may be folded into one.
var mayBeLarge = regexp.MustCompile(`\d{5}|\d[eE]|[*^_[:^ascii:]]`)

// looksSmall reports whether a request is of the kind that the page makes in play.
func (q request) looksSmall() bool {
	const longest = 200
	typed := q.Position + " " + q.Game + " " + string(q.To) + " " + q.Move
	return q.Rules == "" && len(typed) < longest && !mayBeLarge.MatchString(typed)
}

func (l *lanes) run(ctx context.Context, name string, q request, body []byte) ([]byte, error) {
	first := l.unknown
	if q.looksSmall() && name != "guess" && name != "period" && name != "prove" {
		first = l.small
	}
	output, err := first.run(ctx, name, body)
	if errors.Is(err, context.DeadlineExceeded) {
		output, err = l.heavy.run(ctx, name, body)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		err = fault.Undecided.Advisef(fault.RaiseTime, "the server allows %s for a request", l.heavy.turn)
	case errors.Is(err, confine.ErrDied):
		err = fault.Undecided.Advisef(fault.RaiseMemory, "the request needs more memory than the server allows")
	}
	return output, err
}

// run does the work in a process of its own, which is killed when the turn is over or the client leaves.
func (l lane) run(ctx context.Context, name string, body []byte) ([]byte, error) {
	select {
	case l.places <- struct{}{}:
		defer func() { <-l.places }()
	case <-time.After(l.wait):
		return nil, errBusy
	case <-ctx.Done():
		return nil, errBusy
	}
	ctx, cancel := context.WithTimeout(ctx, l.turn)
	defer cancel()
	var output bytes.Buffer
	worker := confine.Copy{
		Args:   []string{workerArgument, name},
		Stdin:  bytes.NewReader(body),
		Stdout: &output,
		Stderr: os.Stderr,
	}
	exitCode, err := worker.Run(ctx)
	if err == nil && exitCode != 0 {
		err = fault.System.Errorf("the worker ended with exit code %d", exitCode)
	}
	return output.Bytes(), err
}
