package main

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
)

const numbers = 10_000_000

func fibonacciInput(format string) func(*bufio.Writer) {
	return func(out *bufio.Writer) {
		random := rand.New(rand.NewPCG(1, 1))
		for range numbers {
			fmt.Fprintf(out, format, 2+random.IntN(99_998))
		}
		fmt.Fprintln(out, 0)
	}
}

func ringInput(percentOnes int) func(*bufio.Writer) {
	return func(out *bufio.Writer) {
		random := rand.New(rand.NewPCG(2, 2))
		fmt.Fprintln(out, numbers)
		for range numbers {
			pile := 1 + random.IntN(1_000_000_000)
			if random.IntN(100) < percentOnes {
				pile = 1
			}
			fmt.Fprint(out, pile, " ")
		}
		fmt.Fprintln(out)
	}
}

func benchJudge(w *workshop) error {
	fmt.Println("| 10 million numbers | C++ | Takeaway | Speed ratio | C++ peak | Takeaway peak |\n|---|---|---|---|---|---|")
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
		costs, err := w.race(5, []string{baseline}, []string{w.takeaway, "judge", c.problem})
		if err != nil {
			return err
		}
		if err := w.agree(0, 1); err != nil {
			return err
		}
		fmt.Printf("| `%s`, %s | %.3f s | %.3f s | %.1f× | %d KB | %d KB |\n", c.problem, c.about,
			costs[0].seconds, costs[1].seconds, costs[0].seconds/costs[1].seconds, costs[0].kilobytes, costs[1].kilobytes)
	}
	return nil
}

// benchMemory fails if fibonacci-nim passes its contest's memory limit.
func benchMemory(w *workshop) error {
	const limit = 8192
	fmt.Println("| `fibonacci-nim`, 10 million lines | Peak |\n|---|---|")
	for _, c := range [][2]string{{"plain", "%d\n"}, {"no-break spaces and CRLF", "%d\u00a0\r\n"}, {"heaps above 2^64", "%d0000000000000000000\n"}} {
		if err := w.writeInput(fibonacciInput(c[1])); err != nil {
			return err
		}
		costs, err := w.race(1, []string{w.takeaway, "judge", "fibonacci-nim"})
		if err != nil {
			return err
		}
		if fmt.Printf("| %s | %d KB |\n", c[0], costs[0].kilobytes); costs[0].kilobytes >= limit {
			return fmt.Errorf("that is not under %d KB", limit)
		}
	}
	return nil
}

func benchStartup(w *workshop) error {
	empty, err := w.buildGo("./bench/empty")
	if err != nil {
		return err
	}
	if err := w.writeInput(func(out *bufio.Writer) { fmt.Fprintln(out, "4\n0") }); err != nil {
		return err
	}
	costs, err := w.race(501, []string{empty}, []string{w.takeaway, "judge", "fibonacci-nim"})
	if err != nil {
		return err
	}
	fmt.Printf("Start-up to the first answer: %.2f ms, %.2f× an empty Go program.\n", 1000*costs[1].seconds, costs[1].seconds/costs[0].seconds)
	return nil
}

func benchDigits(w *workshop) error {
	random := rand.New(rand.NewPCG(3, 3))
	var seconds []float64
	for _, digits := range []int{100_000, 1_000_000} {
		err := w.writeInput(func(out *bufio.Writer) {
			fmt.Fprint(out, 1+random.IntN(9))
			for range digits - 1 {
				fmt.Fprint(out, random.IntN(10))
			}
		})
		if err != nil {
			return err
		}
		costs, err := w.race(5, []string{w.takeaway, "solve", "fibonacci", "-", "--json"})
		if err != nil {
			return err
		}
		seconds = append(seconds, costs[0].seconds)
	}
	fmt.Printf("A random Fibonacci heap of a million digits: %.2f s, %.1f× the time for 100,000 digits.\n", seconds[1], seconds[1]/seconds[0])
	return nil
}

// benchCatalogue times judge on each problem's two largest generated tests.
func benchCatalogue(w *workshop) error {
	var times []string
	for _, spec := range contest.Catalogue() {
		p, err := contest.Find(spec.ID, nil)
		if err != nil {
			return err
		}
		p.GenCases = map[bool]int{true: 100}[p.GenCases > 0]
		slowest, generator := 0.0, gen.New(p, 1)
		for index := range 2 {
			test, err := generator.Make(budget.Start(context.Background(), budget.Limits{}), index, "largest")
			if err != nil {
				return err
			}
			if err := w.writeInput(func(out *bufio.Writer) { _, _ = out.Write(p.Write(test.Cases)) }); err != nil {
				return err
			}
			costs, err := w.race(1, []string{w.takeaway, "judge", spec.ID})
			if err != nil {
				return err
			}
			slowest = max(slowest, costs[0].seconds)
		}
		times = append(times, fmt.Sprintf("`%s` %.2f", spec.ID, slowest))
	}
	fmt.Printf("Seconds: %s.\n", strings.Join(times, ", "))
	return nil
}
