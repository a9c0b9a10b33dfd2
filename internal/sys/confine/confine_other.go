//go:build !linux

package confine

import "os/exec"

// DieWithParent has a command killed when this process ends, where the system can.
func DieWithParent(*exec.Cmd) {}

// LimitMemory has the system refuse this process so many more bytes, where it can.
func LimitMemory(int64) {}

func liftMemoryLimit() {}
