package main

import (
	"cmp"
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
	fmt.Println("| Sets within | Bare loop | Survey | Time ratio | Survey's peak |\n|---|---|---|---|---|")
	for _, bound := range []int{16, 20, 24} {
		began := time.Now()
		for takes := uint64(1); takes < 1<<bound; takes++ {
			set, _ := survey.SetOf(takes)
			sequence, err := subtract.NewSequence(budget.Start(context.Background(), budget.Limits{}), set, claim.Values)
			if err == nil {
				_, err = sequence.Cycle(budget.Start(context.Background(), budget.Limits{}))
			}
			if err != nil {
				return err
			}
		}
		bare := time.Since(began).Seconds()
		costs, err := w.race(1, []string{w.takeaway, "survey", "run", fmt.Sprint("subsets:", bound), "--to", "2^20", "--threads", "1", "--dir", w.path("survey")})
		if err = cmp.Or(err, os.RemoveAll(w.path("survey"))); err != nil {
			return err
		}
		fmt.Printf("| 1..%d | %.2f s | %.2f s | %.2f× | %d KB |\n", bound, bare, costs[0].seconds, costs[0].seconds/bare, costs[0].kilobytes)
	}
	return nil
}
