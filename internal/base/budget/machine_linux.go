package budget

import "syscall"

// machineMemory returns the bytes of memory and swap that this machine has.
func machineMemory() float64 {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return beyondAnyMachine
	}
	return float64(info.Totalram+info.Totalswap) * float64(info.Unit)
}
