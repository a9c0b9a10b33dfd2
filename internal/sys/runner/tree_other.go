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

func killTree(job *os.Process) {
	if runtime.GOOS == "windows" {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(job.Pid)).Run() // it may be gone already
	}
	_ = job.Kill()
}
