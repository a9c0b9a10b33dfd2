package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/engine/subtract"
	"example.com/takeaway/internal/survey"
)

// benchSurvey holds a survey of tiny games, on one core, against a bare loop that only finds their periods.
func benchSurvey(w *workshop) error {
	printHead("Sets within", "Bare loop", "Survey", "Time ratio", "Survey's peak")
	for _, bound := range []int{16, 20, 24} {
		bare, err := findPeriods(bound)
		if err != nil {
			return err
		}
		surveyed, err := surveySets(w, bound)
		if err != nil {
			return err
		}
		fmt.Printf("| 1..%d | %.2f s | %.2f s | %.2f× | %d KB |\n",
			bound, bare.seconds, surveyed.seconds, surveyed.timesAsLong(bare), surveyed.kilobytes)
	}
	return nil
}

// findPeriods times the search for the period of every set within 1..bound, in this process.
func findPeriods(bound int) (cost, error) {
	newWork := func() *budget.Work { return budget.Start(context.Background(), budget.Limits{}) }
	began := time.Now()
	for mask := uint64(1); mask < 1<<bound; mask++ {
		set, _ := survey.SetOf(mask)
		sequence, err := subtract.NewSequence(newWork(), set, claim.Values)
		if err != nil {
			return cost{}, err
		}
		if _, err := sequence.Cycle(newWork()); err != nil {
			return cost{}, err
		}
	}
	return cost{seconds: time.Since(began).Seconds()}, nil
}

// surveySets runs a survey of the same sets, and removes its folder for the next.
func surveySets(w *workshop, bound int) (cost, error) {
	family := fmt.Sprint("subsets:", bound)
	dir := w.path("survey")
	costs, err := w.race(1, []string{
		w.takeaway, "survey", "run", family, "--to", "2^20", "--threads", "1", "--dir", dir,
	})
	if err != nil {
		return cost{}, err
	}
	return costs[0], os.RemoveAll(dir)
}
