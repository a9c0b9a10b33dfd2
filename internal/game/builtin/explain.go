package builtin

import (
	"fmt"
	"strconv"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
)

// alreadyWritten returns an explanation that needs no work.
func alreadyWritten(steps ...string) func() game.Explanation {
	return func() game.Explanation { return game.Explanation{Steps: steps} }
}

// binaryTable lines up heaps in binary over a last row, unless they would not fit a screen.
func binaryTable(heaps nat.Tuple, label string, lastRow func(column int) int) (rows []string, fits bool) {
	largest := heaps.Largest()
	if len(heaps) > words.MostListed || largest.BitLen() > 64 {
		return nil, false
	}
	labelWidth, digitWidth := max(len(label), len(largest.String())), len(strconv.Itoa(len(heaps)))
	addRow := func(label string, digit func(column int) int) {
		line := fmt.Sprintf("  %*s |", labelWidth, label)
		for column := max(largest.BitLen(), 1) - 1; column >= 0; column-- {
			line += fmt.Sprintf(" %*d", digitWidth, digit(column))
		}
		rows = append(rows, line)
	}
	for _, heap := range heaps {
		addRow(heap.String(), binaryDigits(heap))
	}
	addRow(label, lastRow)
	return rows, true
}

func binaryDigits(n nat.Nat) func(column int) int {
	return func(column int) int { return n.Rsh(column).And(nat.One).Clamp() }
}
