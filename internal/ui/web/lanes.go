package web

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/confine"
)

// lane is a number of places for workers, each held for a limited time.
type lane struct {
	places     chan struct{}
	wait, work time.Duration
}

// lanes keep heavy requests out of the way of light ones. A request first gets a
// short turn, and only if that is not enough does it need one of the few long ones.
type lanes struct{ small, unknown, heavy lane }

var errBusy = fault.Undecided.Errorf("the server is busy with other long requests: try again shortly")

var errSlow = errors.New("out of time")

func newLanes() *lanes {
	cores := runtime.GOMAXPROCS(0)
	return &lanes{
		small:   lane{make(chan struct{}, 2*cores), 20 * time.Second, time.Second},
		unknown: lane{make(chan struct{}, cores), 3 * time.Second, 300 * time.Millisecond},
		heavy:   lane{make(chan struct{}, cores), time.Second, 30 * time.Second},
	}
}

// looksSmall reports whether a request is of the kind that the page makes in play.
func (q request) looksSmall() bool {
	text, digits := q.Position+" "+q.Game+" "+string(q.To)+" "+q.Move, 0
	for i, c := range []byte(text) {
		if digits++; c < '0' || c > '9' {
			digits = 0
		}
		if digits > 4 || c == '^' || c == '*' || c == '_' || c > 127 || c|0x20 == 'e' && i > 0 && text[i-1]-'0' <= 9 {
			return false
		}
	}
	return q.Rules == "" && len(text) < 200
}

func (l *lanes) run(ctx context.Context, name string, q request, body []byte) ([]byte, error) {
	first := l.unknown
	if q.looksSmall() && name != "guess" && name != "period" {
		first = l.small
	}
	output, err := first.run(ctx, name, body)
	if errors.Is(err, errSlow) {
		output, err = l.heavy.run(ctx, name, body)
	}
	if errors.Is(err, errSlow) {
		err = fault.Undecided.Errorf("the server allows %s for a request; the takeaway command has no such limit", l.heavy.work)
	}
	return output, err
}

// run does the work in a process of its own, which is killed when the time is up or the client leaves.
func (l lane) run(ctx context.Context, name string, body []byte) ([]byte, error) {
	select {
	case l.places <- struct{}{}:
		defer func() { <-l.places }()
	case <-time.After(l.wait):
		return nil, errBusy
	case <-ctx.Done():
		return nil, errBusy
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, l.work)
	defer cancel()
	worker := exec.CommandContext(ctx, self, workerArgument, name)
	worker.Stdin = bytes.NewReader(body)
	confine.DieWithParent(worker)
	output, err := worker.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, errSlow
	case failed && strings.Contains(string(exit.Stderr), " memory"):
		return nil, fault.Undecided.Errorf("the request needs more memory than the server allows")
	}
	return output, err
}
