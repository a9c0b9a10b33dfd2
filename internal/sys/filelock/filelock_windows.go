package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// Try takes the lock, or fails at once.
func Try(file *os.File) error {
	const (
		flags    = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
		reserved = 0
		// Windows locks a range of bytes. The first byte stands for the file, even an empty one.
		lengthLow, lengthHigh = 1, 0
	)
	var fromStart windows.Overlapped
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, reserved, lengthLow, lengthHigh, &fromStart)
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrBusy
	}
	return err
}
