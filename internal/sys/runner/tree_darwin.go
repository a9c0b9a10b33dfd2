package runner

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the job a process group of its own, for killTree to end.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// treeMemory returns 0: memory is known only once the job has ended.
func treeMemory() int64 { return 0 }

// peakMemory returns the job's peak, which macOS counts in bytes.
func peakMemory(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return usage.Maxrss
	}
	return 0
}

// killTree ends the job's group. A process that has left the group is not found.
func killTree(job *os.Process) { _ = syscall.Kill(-job.Pid, syscall.SIGKILL) }
