package cli

import (
	"bytes"
	"fmt"
	"os"
	"syscall"
)

// shedCode gives back the pages of this program that start-up has touched. Each
// package's initialisation maps 64 KB or more, megabytes in all, which count
// against judge's memory limit. Whatever is needed again comes back from the file.
func shedCode() {
	maps, _ := os.ReadFile("/proc/self/maps") // without it, nothing is shed
	afterCode := false
	for line := range bytes.Lines(maps) {
		var from, to uintptr
		var mode string
		// Only a program at a fixed, low address has no relocations that would be lost.
		if _, err := fmt.Sscanf(string(line), "%x-%x %s", &from, &to, &mode); err != nil || uint64(to) > 1<<31 {
			return
		}
		if mode == "r-xp" || afterCode && mode == "r--p" {
			_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_DONTNEED)
		}
		if afterCode {
			return
		}
		afterCode = mode == "r-xp"
	}
}
