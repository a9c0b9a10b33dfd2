// Package confine runs a job in a second copy of this program. Go cannot recover
// from an allocation that the system refuses, so when a user's rules ask for too
// much at once, only the copy dies and the first can say why.
//
// Copy.Run is the one way in, and the copy does its job under Host.
package confine

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
)

// The variable tells the copy its role, and whether its messages reach a terminal.
const (
	variable            = "TAKEAWAY_CONFINED"
	toPlain, toTerminal = "plain", "terminal"
)

// inside reports whether this process is the copy.
func inside() bool { return os.Getenv(variable) != "" }

// OnTerminal reports whether the copy's messages are passed on to a terminal.
func OnTerminal() bool { return os.Getenv(variable) == toTerminal }

// ErrOutside asks the caller to start its job afresh in a Copy.
var ErrOutside = errors.New("this must be done in the second process")

// Require returns ErrOutside unless this process is the copy. It must be called before
// the job has written anything, or read what cannot be read again.
func Require() error {
	if inside() {
		return nil
	}
	return ErrOutside
}

// Release frees the programs that the copy starts from now on: they inherit neither
// its role nor its memory limit.
func Release() {
	if inside() {
		liftMemoryLimit()
		_ = os.Unsetenv(variable) // the name is valid
	}
}

// hosted is where the copy's messages go, once Host has begun.
var hosted *frameWriter

// Host runs a job and returns its exit code. In the copy it gives the job a standard
// error whose messages the first process can tell from the runtime's last words.
func Host(stderr io.Writer, job func(stderr io.Writer) int) (code int) {
	if !inside() {
		return job(stderr)
	}
	hosted = &frameWriter{stderr}
	defer func() {
		if cause := recover(); cause != nil { // a defect of ours, and no want of memory
			fmt.Fprintf(hosted, "panic: %v\n\n%s", cause, debug.Stack())
			code = 2
		}
		hosted.sayFinished()
	}()
	return job(hosted)
}

// suspected has the names that Suspect has passed on.
var suspected sync.Map

// Suspect tells the first process of a file of rules that is about to run, to be named if the copy dies.
func Suspect(file string) {
	if _, known := suspected.LoadOrStore(file, true); !known && hosted != nil {
		_ = hosted.frame([]byte(file), namesSuspect) // the first process may have gone
	}
}

// Exit ends the process from within a job, on any goroutine.
func Exit(code int) {
	if hosted != nil {
		hosted.sayFinished()
	}
	os.Exit(code)
}
