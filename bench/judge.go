package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
)

// inputNumbers is the length of a long input.
const inputNumbers = 10_000_000

// fibonacciInput writes random heaps within the contest's limits, each in the given format.
func fibonacciInput(format string) func(*bufio.Writer) {
	const smallest, largest = 2, 99_999
	return func(out *bufio.Writer) {
		random := rand.New(rand.NewPCG(1, 1))
		for range inputNumbers {
			fmt.Fprintf(out, format, smallest+random.IntN(largest-smallest+1))
		}
		fmt.Fprintln(out, 0)
	}
}

// ringInput writes one ring of random piles, of which so many in a hundred are made ones.
func ringInput(percentOnes int) func(*bufio.Writer) {
	const largest = 1_000_000_000
	return func(out *bufio.Writer) {
		random := rand.New(rand.NewPCG(2, 2))
		fmt.Fprintln(out, inputNumbers)
		for range inputNumbers {
			pile := 1 + random.IntN(largest)
			if random.IntN(100) < percentOnes {
				pile = 1
			}
			fmt.Fprint(out, pile, " ")
		}
		fmt.Fprintln(out)
	}
}

// benchJudge races the two problems that have loops of their own against plain C++.
func benchJudge(w *workshop) error {
	const rounds = 11
	printHead("10 million numbers", "C++", "`takeaway judge`", "Ratio", "`takeaway-judge`", "Ratio")
	for _, c := range []struct {
		problem, baseline, about string
		input                    func(*bufio.Writer)
	}{
		{"fibonacci-nim", "fibonacci", "random heaps", fibonacciInput("%d\n")},
		{"ring-of-piles", "ring", "random piles", ringInput(0)},
		{"ring-of-piles", "ring", "half of them ones", ringInput(50)},
	} {
		baseline, err := w.buildCpp(c.baseline)
		if err != nil {
			return err
		}
		if err := w.writeInput(c.input); err != nil {
			return err
		}
		whole, small := []string{w.takeaway, "judge", c.problem}, []string{w.judge, c.problem}
		costs, err := w.race(rounds, []string{baseline}, whole, small)
		if err != nil {
			return err
		}
		if err := errors.Join(w.agree(0, 1), w.agree(0, 2)); err != nil {
			return err
		}
		fmt.Printf("| `%s`, %s | %.3f s |", c.problem, c.about, costs[0].seconds)
		for _, ours := range costs[1:] {
			fmt.Printf(" %.3f s | %.1f× |", ours.seconds, costs[0].timesAsLong(ours))
		}
		fmt.Println()
	}
	return nil
}

// benchMemory fails if takeaway-judge needs half of the contest's 8192 KB.
func benchMemory(w *workshop) error {
	const limitKilobytes = 4096
	printHead("10 million numbers", "`takeaway-judge`", "`takeaway judge`")
	for _, c := range []struct {
		problem, about string
		input          func(*bufio.Writer)
	}{
		{"fibonacci-nim", "plain", fibonacciInput("%d\n")},
		{"fibonacci-nim", "no-break spaces and CRLF", fibonacciInput("%d\u00a0\r\n")},
		{"fibonacci-nim", "heaps above 2^64", fibonacciInput("%d0000000000000000000\n")},
		{"ring-of-piles", "half of them ones", ringInput(50)},
	} {
		if err := w.writeInput(c.input); err != nil {
			return err
		}
		costs, err := w.race(1, []string{w.judge, c.problem}, []string{w.takeaway, "judge", c.problem})
		if err != nil {
			return err
		}
		if err := w.agree(0, 1); err != nil {
			return err
		}
		fmt.Printf("| `%s`, %s | %d KB | %d KB |\n", c.problem, c.about, costs[0].kilobytes, costs[1].kilobytes)
		if costs[0].kilobytes >= limitKilobytes {
			return fmt.Errorf("takeaway-judge is not under %d KB", limitKilobytes)
		}
	}
	return nil
}

// benchStartup races one answer of judge against a Go program that does nothing.
func benchStartup(w *workshop) error {
	const rounds = 501
	emptyProgram, err := w.buildGo("./bench/empty")
	if err != nil {
		return err
	}
	oneHeap := func(out *bufio.Writer) { fmt.Fprintln(out, "4\n0") }
	if err := w.writeInput(oneHeap); err != nil {
		return err
	}
	whole, small := []string{w.takeaway, "judge", "fibonacci-nim"}, []string{w.judge, "fibonacci-nim"}
	costs, err := w.race(rounds, []string{emptyProgram}, whole, small)
	if err != nil {
		return err
	}
	printHead("Start-up to the first answer", "Time", "Ratio to an empty Go program")
	for i, name := range []string{"takeaway judge", "takeaway-judge"} {
		ours := costs[1+i]
		fmt.Printf("| `%s` | %.2f ms | %.2f× |\n", name, 1000*ours.seconds, ours.timesAsLong(costs[0]))
	}
	return nil
}
