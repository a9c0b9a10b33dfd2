//go:build !linux

package cli

func shedCode() {}
