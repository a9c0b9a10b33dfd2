//go:build unix

package filelock

import (
	"errors"
	"os"
	"syscall"
)

// Try takes the lock, or fails at once. Linux passes it on to an NFS server.
func Try(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return ErrBusy
	}
	return err
}
