package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
)

// benchDigits shows how the time for one heap grows with its length. Were it quadratic,
// ten times the digits would take a hundred times as long.
func benchDigits(w *workshop) error {
	random := rand.New(rand.NewPCG(3, 3))
	short, err := solveRandomHeap(w, random, 100_000)
	if err != nil {
		return err
	}
	long, err := solveRandomHeap(w, random, 1_000_000)
	if err != nil {
		return err
	}
	fmt.Printf("A random Fibonacci heap of a million digits: %.2f s, %.1f× the time for 100,000 digits.\n",
		long.seconds, long.timesAsLong(short))
	return nil
}

func solveRandomHeap(w *workshop, random *rand.Rand, digits int) (cost, error) {
	const rounds = 5
	err := w.writeInput(func(out *bufio.Writer) {
		fmt.Fprint(out, 1+random.IntN(9))
		for range digits - 1 {
			fmt.Fprint(out, random.IntN(10))
		}
	})
	if err != nil {
		return cost{}, err
	}
	costs, err := w.race(rounds, []string{w.takeaway, "solve", "fibonacci", "-", "--json"})
	if err != nil {
		return cost{}, err
	}
	return costs[0], nil
}
