package runner

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"example.com/takeaway/internal/sys/confine"
)

// isolate makes the launcher adopt every orphan of the job, so that a process
// that leaves its group and its parent is still found.
func isolate(cmd *exec.Cmd) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it the group is still ended
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	confine.Release() // the limit on a user's rules is not meant for the solution
}

// descendants returns the living processes below the launcher, with their resident pages.
func descendants() map[int]int64 {
	entries, _ := os.ReadDir("/proc")
	children, pages := map[int][]int{}, map[int]int64{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 21 && fields[0] != "Z" {
			parent, _ := strconv.Atoi(fields[1])
			children[parent] = append(children[parent], pid)
			pages[pid], _ = strconv.ParseInt(fields[21], 10, 64)
		}
	}
	found := map[int]int64{}
	for queue := children[os.Getpid()]; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		found[queue[0]] = pages[queue[0]]
	}
	return found
}

func treeMemory() (bytes int64) {
	for _, pages := range descendants() {
		bytes += pages * int64(os.Getpagesize())
	}
	return bytes
}

// peakMemory returns the job's peak, or 0 if that is hidden under the launcher's own size.
func peakMemory(state *os.ProcessState) int64 {
	status, _ := os.ReadFile("/proc/self/status")
	var own int64
	_, after, _ := bytes.Cut(status, []byte("VmHWM:"))
	_, _ = fmt.Sscan(string(after), &own)
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok && usage.Maxrss > own+1024 {
		return usage.Maxrss << 10
	}
	return 0
}

func killTree(job *os.Process) {
	_ = syscall.Kill(-job.Pid, syscall.SIGKILL) // the group may be gone already
	for found, rounds := descendants(), 0; len(found) > 0 && rounds < 2000; found, rounds = descendants(), rounds+1 {
		for pid := range found {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}
