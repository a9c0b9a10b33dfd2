package main

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/gen"
)

// benchCatalogue times judge on each problem's two largest generated tests.
func benchCatalogue(w *workshop) error {
	var times []string
	for _, spec := range contest.Catalogue() {
		seconds, err := slowestLargeTest(w, spec.ID)
		if err != nil {
			return err
		}
		times = append(times, fmt.Sprintf("`%s` %.2f", spec.ID, seconds))
	}
	fmt.Printf("Seconds: %s.\n", strings.Join(times, ", "))
	return nil
}

// slowestLargeTest returns the seconds that judge takes on the slower of two large tests.
// If the problem has lists, one has the most cases and the other the longest.
func slowestLargeTest(w *workshop, id string) (seconds float64, err error) {
	const seed = 1
	const heavyCases = 100 // in place of the few that gen allows where each is much work
	p, err := contest.Find(id, nil)
	if err != nil {
		return 0, err
	}
	if p.GenCases > 0 {
		p.GenCases = heavyCases
	}
	work := budget.Start(context.Background(), budget.Limits{})
	generator := gen.New(p, seed)
	for index := range 2 {
		test, err := generator.Make(work, index, "largest")
		if err != nil {
			return 0, err
		}
		writeTest := func(out *bufio.Writer) { _, _ = out.Write(p.Write(test.Cases)) }
		if err := w.writeInput(writeTest); err != nil {
			return 0, err
		}
		costs, err := w.race(1, []string{w.takeaway, "judge", id})
		if err != nil {
			return 0, err
		}
		seconds = max(seconds, costs[0].seconds)
	}
	return seconds, nil
}
