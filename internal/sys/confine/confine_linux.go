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

// LimitMemory has the system refuse this process more than so many further bytes, where
// it can. It is a second line of defence, so a failure to set it is not reported.
func LimitMemory(bytes int64) {
	held, err := dataBytes()
	var limit syscall.Rlimit
	if err != nil || syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) != nil {
		return
	}
	limit.Cur = min(limit.Cur, held+uint64(bytes))
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
}

// dataBytes returns what counts against the limit already: the sixth field of statm.
func dataBytes() (uint64, error) {
	sizes, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var skipped, pages uint64
	_, err = fmt.Sscan(string(sizes), &skipped, &skipped, &skipped, &skipped, &skipped, &pages)
	return pages * uint64(os.Getpagesize()), err
}

func liftMemoryLimit() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil {
		limit.Cur = limit.Max
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
	}
}
