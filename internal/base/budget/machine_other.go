//go:build !linux

package budget

func machineMemory() float64 { return beyondAnyMachine }
