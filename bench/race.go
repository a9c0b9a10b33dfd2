package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// cost is the median time and the greatest peak memory of a command's runs.
type cost struct {
	seconds   float64
	kilobytes int
}

// timesAsLong returns how many times as long c took as another.
func (c cost) timesAsLong(other cost) float64 { return c.seconds / other.seconds }

// race runs the commands in turn, so that a change in the machine's load falls on all
// alike. Each reads the input file and writes a file of its own.
func (w *workshop) race(rounds int, commands ...[]string) ([]cost, error) {
	costs := make([]cost, len(commands))
	times := make([][]float64, len(commands))
	for range rounds {
		for i, command := range commands {
			c, err := w.runOnce(command, w.output(i))
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], c.seconds)
			costs[i].kilobytes = max(costs[i].kilobytes, c.kilobytes)
		}
	}
	for i := range costs {
		slices.Sort(times[i])
		costs[i].seconds = times[i][rounds/2]
	}
	return costs, nil
}

// output returns the file that a race's command writes, by its place among them.
func (w *workshop) output(command int) string { return w.path(fmt.Sprint("output", command)) }

// runOnce runs a command through the launcher. Its input is empty if none has been written.
func (w *workshop) runOnce(command []string, output string) (c cost, err error) {
	in, err := os.OpenFile(w.path("input"), os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return c, err
	}
	defer func() { _ = in.Close() }()
	_ = os.Remove(output) // some file systems write a truncated file through to disk
	out, err := os.Create(output)
	if err != nil {
		return c, err
	}
	defer func() { _ = out.Close() }()
	var stderr bytes.Buffer
	cmd := exec.Command(w.launcher, command...)
	cmd.Stdin = in
	cmd.Stdout = out
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return c, fmt.Errorf("%v: %w\n%s", command, err, &stderr)
	}
	_, err = fmt.Fscan(&stderr, &c.seconds, &c.kilobytes)
	return c, err
}

// agree checks that two commands of the last race wrote the same.
func (w *workshop) agree(first, second int) error {
	a, errA := os.ReadFile(w.output(first))
	b, errB := os.ReadFile(w.output(second))
	if errA != nil || errB != nil || len(a) == 0 || !bytes.Equal(a, b) {
		return errors.Join(errors.New("the outputs differ"), errA, errB)
	}
	return nil
}
