package confine

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// DieWithParent has a command killed when this process ends, where the system can.
func DieWithParent(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// LimitMemory has the system refuse this process so many more bytes, where it can.
// It is a second line of defence, so a failure to set it is not reported.
func LimitMemory(bytes int64) {
	var limit syscall.Rlimit
	var skipped, dataPages uint64
	sizes, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(sizes), &skipped, &skipped, &skipped, &skipped, &skipped, &dataPages); err == nil && syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil {
		limit.Cur = min(limit.Cur, dataPages*uint64(os.Getpagesize())+uint64(bytes))
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
	}
}

func liftMemoryLimit() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil {
		limit.Cur = limit.Max
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
	}
}
