// Package words puts numbers and names into the sentences that users read.
package words

import (
	"fmt"
	"strconv"
)

// Ordinal returns "1st" for index 0, "2nd" for index 1, and so on.
func Ordinal(index int) string {
	n := index + 1
	last, inTeens := n%10, n/10%10 == 1
	if inTeens || last == 0 || last > 3 {
		return strconv.Itoa(n) + "th"
	}
	return strconv.Itoa(n) + [...]string{1: "st", 2: "nd", 3: "rd"}[last]
}

// Count writes a number and a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Winner returns the word for who wins: "first" is the player to move.
func Winner(firstWins bool) string {
	if firstWins {
		return "first"
	}
	return "second"
}

// Parity returns "even" or "odd".
func Parity(n int) string {
	if n%2 == 0 {
		return "even"
	}
	return "odd"
}

// ByteSize writes an amount of memory in powers of 1024, such as "1.5GiB".
func ByteSize(bytes float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for bytes >= 1024 && len(units) > 1 {
		bytes /= 1024
		units = units[1:]
	}
	return fmt.Sprintf("%.4g%s", bytes, units[0])
}
