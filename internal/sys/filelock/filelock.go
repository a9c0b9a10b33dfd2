// Package filelock locks an open file until it is closed or its process dies.
package filelock

import "example.com/takeaway/internal/base/fault"

// ErrBusy is the error of Try when another process holds the lock.
var ErrBusy = fault.System.Errorf("another run is using it")
