//go:build unix

package cli

import (
	"os"
	"syscall"
)

// stopSignals make a survey save and end. Slurm sends USR1 before a time limit, and TERM to cancel or requeue.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGUSR1}
