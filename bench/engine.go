package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"strconv"
)

// engineCase is a game and how many of its heaps are computed.
type engineCase struct {
	game     string
	heaps    int
	periodic bool // so many heaps prove its period
}

var engineCases = []engineCase{
	{game: ".6", heaps: 1<<21 + 1},
	{game: "grundy", heaps: 1<<21 + 1},
	{game: ".16", heaps: 509_622, periodic: true},
	{game: ".56", heaps: 653_570, periodic: true},
	{game: ".127", heaps: 93_167, periodic: true},
	{game: ".376", heaps: 4_536_507, periodic: true},
	{game: ".354", heaps: 20_126_195, periodic: true},
	{game: ".007", heaps: 1<<17 + 1},
	{game: ".06", heaps: 1<<17 + 1},
	{game: ".04", heaps: 1<<17 + 1},
}

// rounds returns how often a case is run. A short run is noisy, so it is run more often.
func (c engineCase) rounds() int {
	const shortRun = 1 << 20
	if c.periodic && c.heaps < shortRun {
		return 21
	}
	return 3
}

// benchEngine races the scalar baseline, which is told how many heaps a proof
// needs and does not look for the period itself.
func benchEngine(w *workshop) error {
	baseline, err := w.buildCpp("sparse", "-march=native")
	if err != nil {
		return err
	}
	printHead("One core", "Heaps", "Baseline", "Takeaway", "Speed ratio")
	for _, c := range engineCases {
		if err := c.race(w, baseline); err != nil {
			return err
		}
	}
	return nil
}

// race prints a case's row, once it has seen that both sides have the same values.
func (c engineCase) race(w *workshop, baseline string) error {
	values := func(flags ...string) []string {
		command := []string{w.takeaway, "values", c.game, "--to", strconv.Itoa(c.heaps - 1), "--threads", "1"}
		return append(command, flags...)
	}
	timed := values("--summary")
	label := "`" + c.game + "`"
	if c.periodic {
		timed = []string{w.takeaway, "period", c.game, "--threads", "1"}
		label += " to its period"
	}
	costs, err := w.race(c.rounds(), []string{baseline, c.game, strconv.Itoa(c.heaps)}, timed)
	if err != nil {
		return err
	}
	if err := w.compareValues(values("--format", "bfile")); err != nil {
		return fmt.Errorf("%s: %w", c.game, err)
	}
	theirs, ours := costs[0], costs[1]
	fmt.Printf("| %s | %d | %.3f s | %.3f s | %.1f× |\n",
		label, c.heaps, theirs.seconds, ours.seconds, theirs.timesAsLong(ours))
	return nil
}

// compareValues holds the b-file that a command lists against the baseline's last
// output, which is its array of values as it lies in memory.
func (w *workshop) compareValues(command []string) error {
	const bytesPerValue = 2
	array, err := os.ReadFile(w.output(0))
	if err != nil {
		return err
	}
	if _, err := w.runOnce(command, w.output(1)); err != nil {
		return err
	}
	listing, err := os.ReadFile(w.output(1))
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(bytes.NewReader(listing))
	var want []byte
	for heap := range len(array) / bytesPerValue {
		value := binary.NativeEndian.Uint16(array[bytesPerValue*heap:])
		want = strconv.AppendInt(want[:0], int64(heap), 10)
		want = append(want, ' ')
		want = strconv.AppendInt(want, int64(value), 10)
		listed := lines.Scan()
		if !listed || !bytes.Equal(lines.Bytes(), want) {
			return fmt.Errorf("the baseline has %q, and takeaway %q", want, lines.Text())
		}
	}
	return nil
}

// benchThreads measures what a second core gains on one game.
func benchThreads(w *workshop) error {
	const rounds = 5
	onThreads := func(threads string) []string {
		return []string{w.takeaway, "values", ".6", "--to", "2^23", "--summary", "--threads", threads}
	}
	costs, err := w.race(rounds, onThreads("1"), onThreads("2"))
	if err != nil {
		return err
	}
	one, two := costs[0], costs[1]
	fmt.Printf("`.6` to 2^23: %.2f s on one core and %.2f s on two, %.2f× as fast.\n",
		one.seconds, two.seconds, one.timesAsLong(two))
	return w.agree(0, 1)
}
