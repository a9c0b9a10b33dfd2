//go:build !linux && !darwin

package runner

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
)

func isolate(*exec.Cmd) {}

// Memory is not measured here.
func treeMemory() int64                 { return 0 }
func peakMemory(*os.ProcessState) int64 { return 0 }

// killTree ends the job, and on Windows the processes below it.
func killTree(job *os.Process) {
	if runtime.GOOS == "windows" {
		taskkill := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(job.Pid))
		_ = taskkill.Run() // the job may be gone already
	}
	_ = job.Kill()
}
