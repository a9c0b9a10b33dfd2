package runner

import (
	"os"
	"os/exec"
	"syscall"
)

func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// Memory is known only once the job has ended.
func treeMemory() int64 { return 0 }

func peakMemory(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return usage.Maxrss
	}
	return 0
}

func killTree(job *os.Process) { _ = syscall.Kill(-job.Pid, syscall.SIGKILL) }
