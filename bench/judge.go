package main

import (
	"bufio"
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
	const rounds = 5
	printHead("10 million numbers", "C++", "Takeaway", "Speed ratio", "C++ peak", "Takeaway peak")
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
		costs, err := w.race(rounds, []string{baseline}, []string{w.takeaway, "judge", c.problem})
		if err != nil {
			return err
		}
		if err := w.agree(0, 1); err != nil {
			return err
		}
		theirs, ours := costs[0], costs[1]
		fmt.Printf("| `%s`, %s | %.3f s | %.3f s | %.1f× | %d KB | %d KB |\n", c.problem, c.about,
			theirs.seconds, ours.seconds, theirs.timesAsLong(ours), theirs.kilobytes, ours.kilobytes)
	}
	return nil
}

// benchMemory fails if fibonacci-nim passes its contest's memory limit.
func benchMemory(w *workshop) error {
	const limitKilobytes = 8192
	printHead("`fibonacci-nim`, 10 million lines", "Peak")
	for _, c := range []struct{ about, format string }{
		{"plain", "%d\n"},
		{"no-break spaces and CRLF", "%d\u00a0\r\n"},
		{"heaps above 2^64", "%d0000000000000000000\n"},
	} {
		if err := w.writeInput(fibonacciInput(c.format)); err != nil {
			return err
		}
		costs, err := w.race(1, []string{w.takeaway, "judge", "fibonacci-nim"})
		if err != nil {
			return err
		}
		peak := costs[0].kilobytes
		fmt.Printf("| %s | %d KB |\n", c.about, peak)
		if peak >= limitKilobytes {
			return fmt.Errorf("that is not under %d KB", limitKilobytes)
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
	costs, err := w.race(rounds, []string{emptyProgram}, []string{w.takeaway, "judge", "fibonacci-nim"})
	if err != nil {
		return err
	}
	empty, ours := costs[0], costs[1]
	fmt.Printf("Start-up to the first answer: %.2f ms, %.2f× an empty Go program.\n",
		1000*ours.seconds, ours.timesAsLong(empty))
	return nil
}
