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
)

// isolate makes the launcher adopt every orphan of the job, so that a process
// that leaves its group and its parent is still found.
func isolate(cmd *exec.Cmd) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it the group is still ended
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// process is a living process, as /proc shows it.
type process struct {
	pid, parent   int
	residentPages int64
}

// readProcess reads /proc/PID/stat. A process that has ended is not alive, even as a zombie.
func readProcess(pid int) (p process, alive bool) {
	// The fields, counted from the one after the command's name.
	const stateField, parentField, residentField = 0, 1, 21
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	nameEnd := bytes.LastIndexByte(stat, ')') // the name may itself hold spaces and brackets
	fields := strings.Fields(string(stat[nameEnd+1:]))
	if len(fields) <= residentField || fields[stateField] == "Z" {
		return process{}, false
	}
	p.pid = pid
	p.parent, _ = strconv.Atoi(fields[parentField])
	p.residentPages, _ = strconv.ParseInt(fields[residentField], 10, 64)
	return p, true
}

// descendants returns the living processes below the launcher. It reads a file for
// every process of the machine.
func descendants() []process {
	entries, _ := os.ReadDir("/proc")
	children := map[int][]process{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if p, alive := readProcess(pid); alive {
			children[p.parent] = append(children[p.parent], p)
		}
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
	}
	return found
}

// treeMemory returns the bytes that the job's processes have resident now.
func treeMemory() int64 {
	var pages int64
	for _, p := range descendants() {
		pages += p.residentPages
	}
	return pages * int64(os.Getpagesize())
}

// peakMemory returns the job's peak in bytes, or 0 if that is hidden under the launcher's own size.
func peakMemory(state *os.ProcessState) int64 {
	const kilobyte = 1 << 10
	const marginKilobytes = 1024 // the kernel's counts are not exact
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok || usage.Maxrss <= ownPeakKilobytes()+marginKilobytes {
		return 0
	}
	return usage.Maxrss * kilobyte
}

// ownPeakKilobytes returns the launcher's peak, or 0 if that cannot be read.
func ownPeakKilobytes() (peak int64) {
	status, _ := os.ReadFile("/proc/self/status")
	_, after, _ := bytes.Cut(status, []byte("VmHWM:"))
	_, _ = fmt.Sscan(string(after), &peak)
	return peak
}

// killTree ends the job's group, and then whatever has left it. A process may fork
// between being listed and being killed, so it goes round until none is found.
func killTree(job *os.Process) {
	const mostRounds = 2000
	_ = syscall.Kill(-job.Pid, syscall.SIGKILL) // the group may be gone already
	for range mostRounds {
		living := descendants()
		if len(living) == 0 {
			return
		}
		for _, p := range living {
			_ = syscall.Kill(p.pid, syscall.SIGKILL)
		}
	}
}
