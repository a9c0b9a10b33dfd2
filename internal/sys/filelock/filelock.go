// Package filelock locks an open file until it is closed or its process dies.
package filelock

import "example.com/takeaway/internal/base/fault"

// ErrBusy is the error of Try when another opening of the file holds the lock,
// in this process or any other.
var ErrBusy = fault.System.Errorf("another run is using it")
